//! Processes on Linux and macOS: one process group a run, watched with `poll`.

mod forked;
mod pipes;
mod process;
mod signals;

use std::{fs, io, os::unix::fs::PermissionsExt, path::Path};

pub(super) use process::Swarm;
pub use process::{Group, Process};
use rustix::process::{Resource, Rlimit};
pub use signals::on_interrupt;

#[cfg(target_os = "linux")]
use super::linux as os;
#[cfg(target_os = "macos")]
use super::macos as os;
use super::{Conventions, Spawn};

pub const CONVENTIONS: Conventions = Conventions {
    pythons: &["python3", "python"],
    essential_variables: &["PATH", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "SDKROOT"],
    forks: true,
};

/// Lets the owner read, write and run a file, or enter a folder.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

/// The limits that the kernel keeps on a new process, none of them above our own.
pub(super) fn resource_limits(spawn: &Spawn) -> [(Resource, Rlimit); 4] {
    [
        // One byte, because with 0 Linux still pipes the core to a slow crash reporter.
        (Resource::Core, 1),
        (Resource::Cpu, spawn.cpu_backstop.as_secs()),
        (Resource::Fsize, spawn.largest_file),
        (Resource::Stack, spawn.stack),
    ]
    .map(|(resource, wanted)| {
        let ours = rustix::process::getrlimit(resource).maximum;
        let current = Some(wanted.min(ours.unwrap_or(u64::MAX)));
        // Compilers enlarge their own stacks. The limit on memory still holds for them.
        let maximum = if resource == Resource::Stack { ours } else { current };
        (resource, Rlimit { current, maximum })
    })
}
