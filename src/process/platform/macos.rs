//! What macOS does in place of the Linux calls.

use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, mem, ptr};

use rustix::event::PollFlags;
use rustix::process::{Pid, Resource, setrlimit, setsid};

use super::resource_limits::resource_limits;
use super::{Activity, MOST_PROCESSES, Spawn, Usage};

/// Without a sandbox, no call is referred to us.
pub struct Gatekeeper;

impl Gatekeeper {
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer(&mut self, _requests: PollFlags, _group: Pid) -> bool {
        true
    }
}

/// Starts the leader of a new session, with `streams` as its descriptors 0, 1 and 2.
pub fn start(spawn: &Spawn, streams: [OwnedFd; 3]) -> io::Result<(Pid, Gatekeeper)> {
    let [stdin, stdout, stderr] = streams;
    let limits = resource_limits(spawn);
    let mut command = Command::new(&spawn.launch.program);
    command.args(&spawn.launch.args).current_dir(spawn.folder);
    command.env_clear().envs(spawn.launch.env.iter().cloned());
    command.stdin(stdin).stdout(stdout).stderr(stderr);
    // SAFETY: the closure makes system calls only, which is allowed between fork and exec.
    unsafe {
        command.pre_exec(move || {
            setsid()?;
            for (resource, limit) in limits {
                // After a fork from any thread but the first, macOS may refuse a smaller stack.
                if let Err(error) = setrlimit(resource, limit)
                    && resource != Resource::Stack
                {
                    return Err(error.into());
                }
            }
            Ok(())
        });
    }
    Ok((Pid::from_child(&command.spawn()?), Gatekeeper))
}

/// The end of a process is found by asking, once its output has ended.
pub fn exit_notice(_process: Pid) -> Option<OwnedFd> {
    None
}

/// A child that has left the group is not looked for.
pub fn kill_strays(_leader: Pid, _mark: &[u8]) {}

/// Here `ru_maxrss` is in bytes already.
pub fn peak_memory(bytes: u64) -> u64 {
    bytes
}

/// What the group of `leader` uses. What it waits for cannot be seen.
pub fn usage(leader: Pid, _input: Option<BorrowedFd>) -> Usage {
    let mut members = [0; MOST_PROCESSES + 1];
    let size = size_of_val(&members) as i32;
    // SAFETY: the call writes at most `size` bytes of process ids.
    unsafe { libc::proc_listpgrppids(leader.as_raw_pid(), members.as_mut_ptr().cast(), size) };
    let mut usage = Usage { activity: Activity::Quiet, ..Usage::default() };
    for task in members.into_iter().filter(|&pid| pid != 0).filter_map(task) {
        usage.cpu += duration(task.pti_total_user + task.pti_total_system);
        usage.memory += task.pti_resident_size;
        usage.processes += 1;
        usage.threads += task.pti_threadnum as usize;
        if task.pti_numrunning > 0 {
            usage.activity = Activity::Busy;
        }
    }
    usage
}

fn task(pid: libc::pid_t) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes at most `size` bytes.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let buffer = ptr::from_mut(&mut task).cast();
        (libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, buffer, size) == size).then_some(task)
    }
}

/// Converts the kernel's ticks, which are nanoseconds only on Intel processors.
fn duration(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> libc::c_int;
    }
    let mut fraction = [1, 1];
    // SAFETY: the call fills in a numerator and a denominator of 32 bits each.
    unsafe { mach_timebase_info(&mut fraction) };
    Duration::from_nanos(ticks * u64::from(fraction[0]) / u64::from(fraction[1]))
}
