//! Work spread over the cores, with results in the order of the work.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{iter, panic, thread};

pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Maps `items` on up to `jobs` threads, which take them strictly in order.
pub fn map_in_parallel<T: Sync, U: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> U + Sync,
) -> Vec<U> {
    let queue = Mutex::new(items.iter().enumerate());
    let take_turns = || {
        let taken = iter::from_fn(|| lock(&queue).next());
        taken.map(|(index, item)| (index, work(item))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        let others: Vec<_> = (1..jobs.min(items.len())).map(|_| scope.spawn(take_turns)).collect();
        let mut results = take_turns();
        for other in others {
            results.extend(other.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Locks a collection that stays whole even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
