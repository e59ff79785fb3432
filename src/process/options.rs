//! The conditions under which a program is built and run.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use super::messages::ProcessError;
use super::parallel::all_cores;
use super::platform::Sandbox;
use crate::check::Limits;
use crate::interface::Interface;

/// Ends builds and runs in flight from another thread. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every build and run that holds a clone end with an error.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<(), ProcessError> {
        if self.is_cancelled() { Err(ProcessError::Cancelled) } else { Ok(()) }
    }
}

/// The conditions for building and running one program.
#[derive(Clone)]
pub struct Options {
    pub limits: Limits,
    pub interface: Interface,
    /// Confine builds and runs, where the platform can.
    pub confine: bool,
    /// Allow warm workers.
    pub warm: bool,
    /// Whether a worker may fork for each run. If not, it hosts all runs in one process.
    pub forks: bool,
    pub cancel: Cancel,
    /// Folders that stay unreadable even if they lie under a toolchain or system folder.
    pub hidden: Vec<PathBuf>,
    /// How many runs are made at once.
    pub jobs: usize,
    /// Decides the order of the items in a set, where a runtime lets us choose.
    pub hash_seed: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            interface: Interface::PLAIN,
            confine: true,
            warm: true,
            forks: cfg!(unix),
            cancel: Cancel::default(),
            hidden: Vec::new(),
            jobs: all_cores(),
            hash_seed: 0,
        }
    }
}

impl Options {
    /// Whether a sandbox really keeps programs away from the user's files.
    pub fn is_confined(&self) -> bool {
        self.confine && confinement().is_ok()
    }
}

/// Whether this platform can confine programs, or why not.
pub fn confinement() -> Result<(), String> {
    static ANSWER: LazyLock<Result<(), String>> = LazyLock::new(Sandbox::available);
    ANSWER.clone()
}
