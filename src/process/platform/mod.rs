//! The system calls that differ between Linux, macOS and Windows, and all the unsafe code.
//!
//! Each platform supplies the same names: a [`Process`] that owns a program and all that it
//! starts, a [`Sandbox`], and [`on_interrupt`].

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "linux"))]
mod no_sandbox;
#[cfg(unix)]
mod resource_limits;
#[cfg(target_os = "linux")]
mod sandbox;
mod spawn;
mod types;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(not(target_os = "linux"))]
pub use no_sandbox::Sandbox;
#[cfg(target_os = "linux")]
pub use sandbox::Sandbox;
pub use spawn::{Spawn, turn_to_start};
#[cfg(not(target_os = "macos"))]
use types::DISTANT_TIMER;
pub use types::{
    Activity, Event, Exit, LONGEST_STOP, MOST_PROCESSES, Output, Running, Status, Usage,
};
#[cfg(unix)]
pub use unix::{Process, ascii_name, grant_owner_access, on_interrupt};
#[cfg(windows)]
pub use windows::{Process, ascii_name, grant_owner_access, on_interrupt};

/// Whether a limit that we inherited, and cannot raise, keeps a stack from growing to `bytes`.
pub fn caps_stack_below(bytes: u64) -> bool {
    #[cfg(target_os = "linux")]
    let cap = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    #[cfg(not(target_os = "linux"))]
    let cap: Option<u64> = None;
    cap.is_some_and(|cap| cap < bytes)
}
