//! How each submission is checked and marked.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use super::Costs;
use crate::check::{self, Checked, Report, Request, Source};
use crate::exercise::Nouns;
use crate::locate;
use crate::program::{Options, Solution};

#[derive(Clone)]
pub struct Settings<'a> {
    pub request: Request<'a>,
    pub options: Options,
    /// Whether the faulty line of a program that fails is searched for.
    pub locates: bool,
    pub costs: Costs,
    /// Where the reports go. If that is in the class's folder, they are nobody's submission.
    pub reports: Vec<PathBuf>,
}

impl Settings<'_> {
    pub(super) fn check(&self, source: &Source) -> Result<Report, check::Error> {
        self.with_solution(source, |solution| {
            let Checked { mut report, tested } = check::check(&self.request, solution, &|_| {})?;
            if let Some(tested) = tested.filter(|_| self.locates) {
                locate::locate(&mut report, &tested, solution, &|_| {});
            }
            if report.nouns == Nouns::GAME {
                // They can only show a fault in a teacher's exercise, and take much memory.
                report.failed_cases = Vec::new();
            }
            Ok(report)
        })
    }

    /// Does `work` on a program. A bug that one program sets off must not cost the class its
    /// results, so a panic becomes an error.
    pub(super) fn with_solution<T>(
        &self,
        source: &Source,
        work: impl FnOnce(&Solution) -> Result<T, check::Error>,
    ) -> Result<T, check::Error> {
        let work = || work(&Solution::new(source.clone(), &self.options));
        panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
            Err(check::Error::Machine("Turnwise itself failed on this file".into()))
        })
    }
}
