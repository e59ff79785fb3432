//! How Linux starts a process, vets its system calls, and sees what it waits for.

mod activity;
mod gatekeeper;
mod proc;
mod start;
mod usage;

use std::os::fd::OwnedFd;

pub use gatekeeper::Gatekeeper;
use rustix::process::{Pid, PidfdFlags, pidfd_open};
pub use start::start;
pub use usage::{kill_strays, peak_memory, usage};

/// A descriptor that becomes readable when the process ends. Old kernels have none.
pub fn exit_notice(process: Pid) -> Option<OwnedFd> {
    pidfd_open(process, PidfdFlags::empty()).ok()
}
