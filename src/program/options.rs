//! What to run, and under which conditions.

use std::{
    ffi::OsString,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

pub(super) const MIB: u64 = 1 << 20;

/// A program as the user names it.
#[derive(Clone, Debug)]
pub enum Target {
    /// A source file in one of the known languages.
    File(PathBuf),
    /// A program and its arguments, never passed through a shell.
    Command(Vec<OsString>),
}

/// What one run may use.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Processor time, of all its threads and children.
    pub cpu: Duration,
    /// Bytes of real memory, above what the language's runtime needs for itself.
    pub memory: u64,
    /// Bytes of standard output.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { cpu: Duration::from_secs(2), memory: 256 * MIB, output: 8 * MIB }
    }
}

/// Ends builds and runs in flight from another thread. Clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every build and run that holds a clone end with [`super::Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The conditions for building and running one program.
#[derive(Clone, Debug)]
pub struct Options {
    pub limits: Limits,
    /// Confine builds and runs, where the platform can.
    pub confine: bool,
    /// Allow warm workers.
    pub warm: bool,
    pub cancel: Cancel,
    /// Folders that stay unreadable even if they lie under a toolchain or system folder.
    pub hidden: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            confine: true,
            warm: true,
            cancel: Cancel::default(),
            hidden: Vec::new(),
        }
    }
}
