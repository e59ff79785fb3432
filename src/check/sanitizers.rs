//! What a C or C++ compiler's sanitizers find.

use itertools::Itertools;

use super::coverage::covering;
use super::executor::Executor;
use super::findings::SanitizerFinding;
use super::report::Failure;
use super::run::Start;
use super::suite::{largest, spread};
use super::test_result::TestResult;
use crate::exercise::{BoxError, Exercise, TestCase};
use crate::language::Crash;

/// A sanitized program is slow to start, so it runs only this many of the cases that passed.
const SANITIZED_CASES: usize = 24;

impl SanitizerFinding {
    pub fn of(result: TestResult) -> Option<Self> {
        Some(Self { crash: result.ending.crash()?.clone(), case: result.case })
    }

    /// A native program crashes without saying where, so this adds its place to the crash on the
    /// same case, if there is one. Returns whether that crash is now at this place.
    pub fn explains_a_crash(&self, failures: &mut [Failure]) -> bool {
        let failure = failures.iter_mut().find(|failure| failure.case == self.case);
        let Some(crash) = failure.and_then(|failure| failure.crash.as_mut()) else { return false };
        if crash.place.is_none() && self.crash.place.is_some() {
            crash.place = self.crash.place.clone();
            if self.crash.message != crash.message {
                crash.message = format!("{}: {}", crash.message, self.crash.message);
            }
        }
        crash.place == self.crash.place
    }

    /// Whether the program of `executor` has the same kind of fault on the same case.
    pub fn is_shared_by(&self, executor: &Executor) -> Result<bool, BoxError> {
        // An edit may move the line, and change the numbers in the message.
        let kind = |crash: &Crash| crash.message.replace(|c: char| c.is_ascii_digit(), "");
        let results = run(executor, std::slice::from_ref(&self.case), 1)?;
        let mut crashes = results.iter().filter_map(|it| it.ending.crash());
        Ok(crashes.any(|it| kind(it) == kind(&self.crash)))
    }
}

/// Runs the sanitized build, if there is one. It takes long to write a report, so it stops after
/// `most` findings.
pub fn run(
    executor: &Executor,
    cases: &[TestCase],
    most: usize,
) -> Result<Vec<TestResult>, BoxError> {
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let Some(sanitized) = executor.sanitized()? else { return Ok(Vec::new()) };
    let mut found = 0;
    let mut results = sanitized.run_while(&executor.jobs(cases, Start::Fresh)?, |result| {
        found += usize::from(result.ending.crash().is_some());
        found < most
    })?;
    results.retain(|result| !result.is_undecided);
    Ok(results)
}

/// Those of `cases` that are most likely to show a fault, smallest first.
pub fn sample(exercise: &dyn Exercise, cases: &[TestCase]) -> Vec<TestCase> {
    let largest = largest(cases).into_iter().map(|place| cases[place].clone());
    let all = largest
        .chain(covering(exercise, cases, SANITIZED_CASES))
        .chain(spread(cases, SANITIZED_CASES));
    let sample = all.unique_by(|case| case.input().to_owned()).take(SANITIZED_CASES);
    sample.sorted_by_cached_key(|case| exercise.size(case)).collect()
}
