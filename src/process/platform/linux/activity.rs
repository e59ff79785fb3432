//! Tells a program that waits for input from one that works or sleeps, by the system call that
//! each of its threads is in.

use std::fs;
use std::os::fd::BorrowedFd;

use libc::c_long;

use super::proc::{Stat, numbered};
use crate::process::platform::{Activity, DISTANT_TIMER};

const EVENT_LOOPS: &[c_long] = &[
    libc::SYS_epoll_pwait,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_epoll_wait,
];

/// What one blocked thread waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wait {
    Input,
    /// Another thread or process, however long that takes.
    Peer,
    /// A timer, of the kind that runtimes keep for themselves.
    Timer,
    /// The end of a plain sleep.
    Sleep,
    /// Such as `poll`, whose descriptors lie in memory that we do not read.
    Unknown,
}

/// What the processes `members` are doing as a whole. `input` is our end of their input pipe.
pub fn of(members: &[i32], input: Option<BorrowedFd>) -> Activity {
    let mut blocked = Vec::new();
    for pid in members {
        for thread in numbered(&format!("/proc/{pid}/task")) {
            let folder = format!("/proc/{pid}/task/{thread}");
            match Stat::read(&folder).as_ref().map(Stat::state) {
                Some("R" | "D") => return Activity::Busy,
                Some("Z" | "X") | None => {}
                Some(_) => blocked.push(folder),
            }
        }
    }
    let Some(pipe) = input.and_then(|fd| rustix::fs::fstat(fd).ok()) else {
        return Activity::Sleeping;
    };
    let wait = |thread: &String| wait_of(thread, pipe.st_ino).unwrap_or(Wait::Unknown);
    let waits: Vec<_> = blocked.iter().map(wait).collect();
    let any = |wait| waits.contains(&wait);
    match (any(Wait::Input), any(Wait::Unknown)) {
        (false, false) => Activity::Sleeping,
        (false, true) => Activity::Quiet,
        (true, _) if any(Wait::Sleep) => Activity::Quiet,
        (true, unknown) if unknown || any(Wait::Timer) => Activity::ReadingWithTimers,
        (true, _) => Activity::Reading,
    }
}

/// `input` is the inode of the input pipe, which is the same under any descriptor.
fn wait_of(thread: &str, input: u64) -> Option<Wait> {
    let call = fs::read_to_string(format!("{thread}/syscall")).ok()?;
    let mut words = call.split_whitespace();
    let number: c_long = words.next()?.parse().ok()?;
    let arguments: Vec<_> =
        words.map_while(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok()).collect();
    let &[fd, _, _, timeout, ..] = arguments.as_slice() else { return None };
    Some(match number {
        libc::SYS_read | libc::SYS_readv | libc::SYS_splice => {
            let source = fs::read_link(format!("{thread}/fd/{fd}")).ok()?;
            let is_input = source.as_os_str() == format!("pipe:[{input}]").as_str();
            if is_input { Wait::Input } else { Wait::Peer }
        }
        _ if EVENT_LOOPS.contains(&number) => {
            let watched = fs::read_to_string(format!("{thread}/fdinfo/{fd}")).ok()?;
            let timed = (0..DISTANT_TIMER.as_millis() as i32).contains(&(timeout as i32));
            match (watched.contains(&format!(" ino:{input:x} ")), timed) {
                (true, false) => Wait::Input,
                (true, true) => Wait::Unknown,
                (false, false) => Wait::Peer,
                (false, true) => Wait::Timer,
            }
        }
        libc::SYS_futex if timeout == 0 => Wait::Peer,
        libc::SYS_futex | libc::SYS_restart_syscall => Wait::Timer,
        libc::SYS_wait4 | libc::SYS_waitid => Wait::Peer,
        libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Wait::Sleep,
        _ => Wait::Unknown,
    })
}
