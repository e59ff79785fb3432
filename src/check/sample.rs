//! The first few test cases of a check, to choose quickly between versions of one program.

use super::compare::Comparison;
use super::executor::Executor;
use super::run::Start;
use super::runner::Runner;
use super::suite::accepted_suite;
use crate::exercise::{BoxError, Exercise};

const CASES: usize = 48;

pub struct Sample<'a> {
    pub exercise: &'a dyn Exercise,
    pub seed: u64,
}

impl Sample<'_> {
    /// Rounded up. A slow failure ends the runs, and the cases after it count as failed.
    pub fn percentage_failed(&self, runner: &dyn Runner) -> Result<usize, BoxError> {
        let executor = Executor::new(self.exercise, runner, Comparison::of(self.exercise));
        let cases = accepted_suite(self.exercise, self.seed, CASES, &[])?;
        let jobs = executor.jobs(&cases, Start::Warm)?;
        let results = executor.run_while(&jobs, |result| !result.is_slow())?;
        // How many runs were under way by then depends on the machine.
        let counted = results.iter().take_while(|result| !result.is_slow());
        let failed = jobs.len() - counted.filter(|result| !result.failed()).count();
        Ok(if jobs.is_empty() { 100 } else { (100 * failed).div_ceil(jobs.len()) })
    }
}
