//! How each submission is checked.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use crate::check::{self, Request};
use crate::program::{Options, Solution, Target};

#[derive(Clone)]
pub struct Settings<'a> {
    pub request: Request<'a>,
    pub options: Options,
}

impl Settings<'_> {
    /// Does `work` on the program in `file`. A bug that one file sets off must not cost the class
    /// its results, so a panic becomes an error.
    pub(super) fn with_solution<T>(
        &self,
        file: &Path,
        work: impl FnOnce(&Solution) -> Result<T, check::Error>,
    ) -> Result<T, check::Error> {
        let solution = Solution::open(&Target::File(file.into()), &self.options);
        let solution = solution.map_err(|error| check::Error::Machine(error.into()))?;
        panic::catch_unwind(AssertUnwindSafe(|| work(&solution))).unwrap_or_else(|_| {
            Err(check::Error::Machine("Turnwise itself failed on this file".into()))
        })
    }
}
