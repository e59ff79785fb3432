//! Everything that differs between Linux, macOS and Windows, and all the unsafe code.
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
mod spawn;
mod types;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::{Mutex, MutexGuard};

#[cfg(target_os = "linux")]
pub use linux::Sandbox;
#[cfg(not(target_os = "linux"))]
pub use no_sandbox::Sandbox;
pub use spawn::Spawn;
#[cfg(unix)]
use types::TooManyProcesses;
pub use types::{
    Activity, Conventions, Event, Exit, MOST_PROCESSES, Output, Role, Running, Status, Usage,
};
#[cfg(unix)]
pub use unix::{CONVENTIONS, Process, ascii_name, grant_owner_access, on_interrupt};
#[cfg(windows)]
pub use windows::{CONVENTIONS, Process, ascii_name, grant_owner_access, on_interrupt};

/// Whether a limit that we inherited, and cannot raise, keeps a stack from growing to `bytes`.
pub fn caps_stack_below(bytes: u64) -> bool {
    #[cfg(target_os = "linux")]
    let cap = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    #[cfg(not(target_os = "linux"))]
    let cap: Option<u64> = None;
    cap.is_some_and(|cap| cap < bytes)
}

/// To be held while pipes are made or a process is started. macOS takes two steps to make a pipe
/// that no child inherits, and a child that came between them would keep it open for good.
pub fn turn_to_start() -> Option<MutexGuard<'static, ()>> {
    static TURN: Mutex<()> = Mutex::new(());
    cfg!(target_os = "macos").then(|| super::parallel::lock(&TURN))
}
