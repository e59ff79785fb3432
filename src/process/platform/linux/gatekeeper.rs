//! Decides on the calls that the filter refers to us: new processes, and calls aimed at a process.
//!
//! `RLIMIT_NPROC` cannot cap processes here: it does not hold for root, and it counts all of a
//! user's processes, so that one program could use up another's share.

use std::mem;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use rustix::event::PollFlags;
use rustix::process::Pid;

use super::usage;
use crate::process::platform::MOST_PROCESSES;
use crate::process::platform::sandbox::filter::AIMED;

pub struct Gatekeeper {
    listener: Option<OwnedFd>,
    /// How many more processes may start before they have to be counted again.
    room: usize,
}

impl Gatekeeper {
    pub fn new(listener: Option<OwnedFd>) -> Self {
        Self { listener, room: MOST_PROCESSES - 1 }
    }

    /// Readable when a call waits for [`Self::answer`].
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    /// Answers one waiting call, if `requests` says that there is one. Returns false if the call
    /// would start one process too many.
    pub fn answer(&mut self, requests: PollFlags, group: Pid) -> bool {
        if requests.contains(PollFlags::HUP) {
            self.listener = None;
        }
        let listener = self.requests().filter(|_| requests.contains(PollFlags::IN));
        let Some(listener) = listener.map(|fd| fd.as_raw_fd()) else { return true };
        // SAFETY: all zeros is a valid request, and the kernel insists on it.
        let mut request: libc::seccomp_notif = unsafe { mem::zeroed() };
        // SAFETY: this request code fills in a `seccomp_notif`.
        if unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) } < 0 {
            // The caller has died since it asked.
            return true;
        }
        let mut response = libc::seccomp_notif_resp {
            id: request.id,
            val: 0,
            error: 0,
            flags: libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
        };
        if !AIMED.contains(&request.data.nr.into()) {
            if self.room == 0 {
                self.room = MOST_PROCESSES.saturating_sub(usage::members(group).count());
            }
            let Some(room) = self.room.checked_sub(1) else { return false };
            self.room = room;
        } else if let Some(errno) = refusal(request.data.args[0] as i32, group) {
            (response.error, response.flags) = (-errno, 0);
        }
        // SAFETY: this request code reads a `seccomp_notif_resp`.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
        true
    }
}

/// Why a call may not be aimed at `target`: a process, or a group if it is negative.
fn refusal(target: i32, group: Pid) -> Option<i32> {
    let target_group = match target {
        ..0 => Some(target.wrapping_neg()),
        _ => usage::group_of(target),
    };
    match target_group {
        Some(theirs) if theirs == group.as_raw_pid() => None,
        Some(_) => Some(libc::EPERM),
        None => Some(libc::ESRCH),
    }
}
