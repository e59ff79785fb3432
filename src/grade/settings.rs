//! How each submission is checked and marked.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::Costs;
use crate::check::{self, Report, Request, Verdict};
use crate::language::Source;
use crate::pipeline::check_and_locate;
use crate::process::Options;
use crate::program::Solution;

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
            let request =
                Request { secret_seed: Some(self.secret_seed(source)), ..self.request.clone() };
            let mut report =
                check_and_locate(&request, solution, self.locates, &|_| {}, &mut |_| {})?;
            if report.verdict == Verdict::Unchecked {
                return Err(check::Error::NothingToRun);
            }
            if report.is_game {
                // They can only show a fault in a teacher's exercise, and take much memory.
                report.failed_cases = Vec::new();
            }
            // Only programs that compile are compared across a class.
            report.mended.iter_mut().for_each(|mended| mended.failed_cases = Vec::new());
            Ok(report)
        })
    }

    /// The same on every run and machine, but no student can work it out beforehand. It comes from
    /// the reference. A game has nothing secret, so there it comes from the program itself, which
    /// cannot hold the answers to tests that change with its own text.
    fn secret_seed(&self, source: &Source) -> u64 {
        let secret =
            self.request.exercises.iter().find_map(|exercise| exercise.answer_key().secret());
        let digest = Sha256::digest(secret.map_or_else(|| source.text(), str::to_owned));
        let first = digest.first_chunk().expect("a digest has 32 bytes");
        u64::from_le_bytes(*first) ^ self.request.seed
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
