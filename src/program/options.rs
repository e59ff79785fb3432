//! The conditions under which a program is built and run.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::parallel::all_cores;
use super::platform::CONVENTIONS;
use super::warm::copies::Copies;
use crate::check::Limits;

pub(super) const MIB: u64 = 1 << 20;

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
#[derive(Clone)]
pub struct Options {
    pub limits: Limits,
    /// Confine builds and runs, where the platform can.
    pub confine: bool,
    /// Allow warm workers.
    pub warm: bool,
    /// Whether Python's worker forks for each run, or else hosts the runs in one process.
    pub forks: bool,
    pub cancel: Cancel,
    /// Folders that stay unreadable even if they lie under a toolchain or system folder.
    pub hidden: Vec<PathBuf>,
    /// How many runs are made at once.
    pub jobs: usize,
    /// Decides the order of the items of a set in Python.
    pub hash_seed: usize,
    /// For an edited copy: where its builds go in place of the cache, until the last clone is gone.
    pub uncached: Option<Arc<Copies>>,
    /// For a source with switches, where the speed of the build and the runs goes before exactness.
    pub switched: bool,
    /// Builds C and C++ with all their calls, of which an optimiser may drop some.
    pub unoptimised: bool,
    /// Which attempt of its build compiled the source as it was written. A switched build makes
    /// only that one, since the errors of its edits would call for all the others.
    pub good_attempt: Arc<AtomicUsize>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            confine: true,
            warm: true,
            forks: CONVENTIONS.forks,
            cancel: Cancel::default(),
            hidden: Vec::new(),
            jobs: all_cores(),
            hash_seed: 0,
            uncached: None,
            switched: false,
            unoptimised: false,
            good_attempt: Arc::default(),
        }
    }
}

impl Options {
    /// Whether a sandbox really keeps programs away from the user's files.
    pub fn is_confined(&self) -> bool {
        self.confine && super::confinement().is_ok()
    }

    /// For builds of our own code, which is the same for every program.
    pub(super) fn cached(&self) -> Self {
        Self { uncached: None, switched: false, ..self.clone() }
    }
}
