//! All that is needed to start a process.

use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use super::Sandbox;
use crate::process::launch::Launch;
use crate::process::parallel::lock;

#[cfg_attr(windows, expect(dead_code, reason = "Windows has no sandbox or resource limits"))]
pub struct Spawn<'a> {
    pub launch: &'a Launch,
    pub folder: &'a Path,
    /// The kernel ends the process after this much, in case nobody is left to watch it.
    pub cpu_backstop: Duration,
    pub largest_file: u64,
    pub sandbox: Option<&'a Sandbox>,
}

/// To be held while pipes are made or a process is started. macOS takes two steps to make a pipe
/// that no child inherits, and a child that came between them would keep it open for good.
pub fn turn_to_start() -> Option<MutexGuard<'static, ()>> {
    static TURN: Mutex<()> = Mutex::new(());
    cfg!(target_os = "macos").then(|| lock(&TURN))
}
