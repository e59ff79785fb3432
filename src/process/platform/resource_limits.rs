//! The limits that a Unix kernel keeps on a new process.

use rustix::process::{Resource, Rlimit};

use super::Spawn;

/// None of them is above our own.
pub fn resource_limits(spawn: &Spawn) -> [(Resource, Rlimit); 4] {
    [
        // One byte, because with 0 Linux still pipes the core to a slow crash reporter.
        (Resource::Core, 1),
        (Resource::Cpu, spawn.cpu_backstop.as_secs()),
        (Resource::Fsize, spawn.largest_file),
        (Resource::Stack, spawn.launch.stack),
    ]
    .map(|(resource, wanted)| {
        let ours = rustix::process::getrlimit(resource).maximum;
        let current = Some(wanted.min(ours.unwrap_or(u64::MAX)));
        // Compilers enlarge their own stacks. The limit on memory still holds for them.
        let maximum = if resource == Resource::Stack { ours } else { current };
        (resource, Rlimit { current, maximum })
    })
}
