//! Knows what an interrupt must not leave behind: processes and scratch folders.

use std::{
    collections::BTreeMap,
    io, mem,
    path::PathBuf,
    sync::{
        Mutex, PoisonError, RwLock,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{platform, scratch};

static LEFTOVERS: Mutex<BTreeMap<u64, Leftover>> = Mutex::new(BTreeMap::new());

/// Shared while something is made or let go, and taken for good by an interrupt. So nothing starts
/// after the sweep, and no thread reports a program that the sweep killed.
static CARRY_ON: RwLock<()> = RwLock::new(());

pub enum Leftover {
    Processes(platform::Group),
    Folder(PathBuf),
}

/// While this lives, an interrupt removes one [`Leftover`].
pub struct Duty(u64);

impl Duty {
    /// Calls `make`, and lists what it made before an interrupt can come between.
    pub fn take_on<T>(make: impl FnOnce() -> io::Result<(T, Leftover)>) -> io::Result<(T, Self)> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let _carry_on = CARRY_ON.read();
        let (made, leftover) = make()?;
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&LEFTOVERS).insert(id, leftover);
        Ok((made, Self(id)))
    }
}

impl Drop for Duty {
    fn drop(&mut self) {
        let _carry_on = CARRY_ON.read();
        lock(&LEFTOVERS).remove(&self.0);
    }
}

/// Makes Ctrl-C and its kin end every program and remove every scratch folder before we die.
pub fn end_children_on_interrupt() {
    // Without the handler we can still work, and the kernel's limits end what is left.
    let _ = platform::on_interrupt(sweep);
}

fn sweep() {
    mem::forget(CARRY_ON.write());
    // Newest first, so that processes go before the folder that they work in.
    for leftover in lock(&LEFTOVERS).values().rev() {
        match leftover {
            Leftover::Processes(group) => group.kill(),
            Leftover::Folder(folder) => scratch::remove(folder),
        }
    }
}

/// Locks a collection that stays whole even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
