//! Finds a run's processes in `/proc`, and adds up what they use.

use std::fs;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, kill_process};

use super::activity;
use super::proc::{Stat, numbered};
use crate::process::platform::Usage;

/// What the group of `leader` uses, and whether it waits on the pipe `input`.
pub fn usage(leader: Pid, input: Option<BorrowedFd>) -> Usage {
    let members: Vec<_> = members(leader).collect();
    let activity = activity::of(&members, input);
    let mut usage = Usage { processes: members.len(), activity, ..Usage::default() };
    for stat in members.iter().filter_map(|pid| Stat::read(&format!("/proc/{pid}"))) {
        // Its own user and system time, then that of the children it has waited for.
        let ticks: u64 = (14..=17).map(|field| stat.number(field)).sum();
        usage.cpu += Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        usage.threads += stat.number(20) as usize;
        usage.memory += stat.number(24) * page_size() as u64;
    }
    usage
}

/// The bytes that a child's `ru_maxrss` proves it used.
pub fn peak_memory(kibibytes: u64) -> u64 {
    const NEGLIGIBLE: u64 = 16 << 10;
    // Until it calls `execve`, a child is charged with our own peak.
    let proven = kibibytes > NEGLIGIBLE && own_peak().is_some_and(|ours| kibibytes > ours + 1024);
    if proven { kibibytes << 10 } else { 0 }
}

fn own_peak() -> Option<u64> {
    // SAFETY: all zeros is a valid `rusage`, which the call only fills in.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &mut usage) == 0).then_some(usage.ru_maxrss as u64)
    }
}

/// Kills the processes started since `leader` whose environment has the entry `mark`.
pub fn kill_strays(leader: Pid, mark: &[u8]) {
    const ROUNDS: usize = 8;
    let first = leader.as_raw_pid();
    let is_marked = |pid: &i32| {
        let environment = fs::read(format!("/proc/{pid}/environ")).unwrap_or_default();
        environment.split(|&byte| byte == 0).any(|entry| entry == mark)
    };
    // Repeated, because a stray may fork while we look.
    for _ in 0..ROUNDS {
        let ids_wrapped = newest_pid().is_none_or(|newest| newest < first);
        let killed = numbered("/proc")
            .filter(|&pid| pid > first || ids_wrapped)
            .filter(is_marked)
            .filter_map(Pid::from_raw)
            .filter(|&stray| kill_process(stray, Signal::KILL).is_ok());
        if killed.count() == 0 {
            break;
        }
    }
}

fn newest_pid() -> Option<i32> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.split_whitespace().last()?.parse().ok()
}

pub(super) fn members(group: Pid) -> impl Iterator<Item = i32> {
    numbered("/proc").filter(move |&pid| group_of(pid) == Some(group.as_raw_pid()))
}

pub(super) fn group_of(pid: i32) -> Option<i32> {
    // SAFETY: the call touches no memory. The safe wrapper rejects group 0, of kernel threads.
    Some(unsafe { libc::getpgid(pid) }).filter(|&group| group >= 0)
}
