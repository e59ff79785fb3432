//! Knows what an interrupt must not leave behind: processes and scratch folders.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, RwLock};
use std::{io, mem};

use super::parallel::lock;

/// Ends some processes or removes a folder.
pub type Cleanup = Box<dyn Fn() + Send>;

static CLEANUPS: Mutex<BTreeMap<u64, Cleanup>> = Mutex::new(BTreeMap::new());

/// Shared while something is made or let go, and taken for good by an interrupt. So nothing starts
/// after the clean-up, and no thread reports a program that the clean-up killed.
static NOT_INTERRUPTED: RwLock<()> = RwLock::new(());

/// While this lives, an interrupt runs one [`Cleanup`].
pub struct CleanupGuard(u64);

impl CleanupGuard {
    /// Calls `make`, and lists its clean-up before an interrupt can come between.
    pub fn new<T>(make: impl FnOnce() -> io::Result<(T, Cleanup)>) -> io::Result<(T, Self)> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let _held = NOT_INTERRUPTED.read();
        let (made, cleanup) = make()?;
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&CLEANUPS).insert(id, cleanup);
        Ok((made, Self(id)))
    }
}

impl Drop for CleanupGuard {
    fn drop(&mut self) {
        let _held = NOT_INTERRUPTED.read();
        lock(&CLEANUPS).remove(&self.0);
    }
}

pub fn clean_up_everything() {
    mem::forget(NOT_INTERRUPTED.write());
    // Newest first, so that processes go before the folder that they work in.
    lock(&CLEANUPS).values().rev().for_each(|cleanup| cleanup());
}
