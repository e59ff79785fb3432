//! Neither a bug of ours nor trouble with the machine may cost a student the verdict.

use std::panic::{self, AssertUnwindSafe};

use crate::exercise::BoxError;

/// Turns a panic in `work` into an error.
pub fn contained<T>(work: impl FnOnce() -> Result<T, BoxError>) -> Result<T, BoxError> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    outcome.unwrap_or_else(|_| Err("Turnwise itself failed".into()))
}
