//! How each submission is checked.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use crate::check::{self, Checked, Report, Request};
use crate::locate;
use crate::program::{Options, Solution, Target};

#[derive(Clone)]
pub struct Settings<'a> {
    pub request: Request<'a>,
    pub options: Options,
    /// Whether the faulty line of a program that fails is searched for.
    pub locates: bool,
}

impl Settings<'_> {
    pub(super) fn check(&self, solution: &Solution) -> Result<Report, check::Error> {
        let Checked { mut report, tested } = check::check(&self.request, solution, &|_| {})?;
        if let Some(tested) = tested.filter(|_| self.locates) {
            locate::locate(&mut report, &tested, solution, &|_| {});
        }
        Ok(report)
    }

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
