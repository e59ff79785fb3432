//! Tracks what an interrupt must not leave behind: processes and scratch folders.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, RwLock};
use std::{io, mem};

use super::parallel::lock;

/// Each ends some processes or removes a folder.
static CLEANUPS: Mutex<BTreeMap<u64, Box<dyn Fn() + Send>>> = Mutex::new(BTreeMap::new());

/// Read-locked while a guard is made or dropped, and write-locked forever by an interrupt. So
/// nothing starts after the clean-up, and no thread reports a program that the clean-up killed.
static NOT_INTERRUPTED: RwLock<()> = RwLock::new(());

/// While this lives, an interrupt runs one clean-up.
pub struct CleanupGuard(u64);

impl CleanupGuard {
    /// Calls `make`, and registers the clean-up that it returns before any interrupt is handled.
    pub fn new<T, F: Fn() + Send + 'static>(
        make: impl FnOnce() -> io::Result<(T, F)>,
    ) -> io::Result<(T, Self)> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let _held = NOT_INTERRUPTED.read();
        let (made, cleanup) = make()?;
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&CLEANUPS).insert(id, Box::new(cleanup));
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
