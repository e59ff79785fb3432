//! What a C or C++ compiler's sanitizers find.

use std::cmp::Reverse;

use super::coverage::covering;
use super::report::{Failure, Warning};
use super::run::{Crash, Ending, Start};
use super::suite::spread;
use super::test_result::TestResult;
use super::tester::{Tester, Variant};
use super::warnings::in_brief;
use crate::exercise::{BoxError, Exercise, TestCase};

/// A sanitized program is slow to start, so it runs only so many of the cases that passed.
const SANITIZED_CASES: usize = 24;

/// A fault that the sanitizers found on a case.
pub struct SanitizerFinding {
    pub case: TestCase,
    pub crash: Crash,
}

impl SanitizerFinding {
    pub fn of(result: TestResult) -> Option<Self> {
        let Ending::Crashed(crash) = result.ending else { return None };
        Some(Self { case: result.case, crash })
    }

    /// Such as `found a fault on line 5: a read outside an array (input: 1 / 0)`.
    pub fn description(&self, exercise: &dyn Exercise) -> String {
        let Self { case, crash } = self;
        let line = crash.place.as_ref().map(|place| format!(" on {place}")).unwrap_or_default();
        let noun = exercise.nouns().input;
        format!("found a fault{line}: {} ({noun}: {})", crash.message, in_brief(case))
    }

    pub fn warning(&self, exercise: &dyn Exercise, has_failed: bool) -> Warning {
        let fault = self.description(exercise);
        let message = match !has_failed && exercise.has_answer(&self.case) {
            true => format!(
                "The output is right, but a sanitizer {fault}. It may go wrong on another machine."
            ),
            false => format!("A sanitizer {fault}."),
        };
        Warning::new("sanitizer", message)
    }

    /// A native program dies without saying where. Adds this to the crash on its case, if any.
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

    /// Whether the program of `tester` has the same kind of fault on the same case.
    pub fn is_shared_by(&self, tester: &Tester) -> Result<bool, BoxError> {
        // An edit may move the line, and change the numbers in the message.
        let kind = |crash: &Crash| crash.message.replace(|c: char| c.is_ascii_digit(), "");
        let results = run(tester, std::slice::from_ref(&self.case), 1)?;
        let mut theirs = results.into_iter().filter_map(Self::of);
        Ok(theirs.any(|theirs| kind(&theirs.crash) == kind(&self.crash)))
    }
}

/// Runs the sanitized build, if there is one. It takes long to write a report, so it stops after
/// `most` findings.
pub fn run(tester: &Tester, cases: &[TestCase], most: usize) -> Result<Vec<TestResult>, BoxError> {
    if cases.is_empty() || tester.sanitized()?.is_none() {
        return Ok(Vec::new());
    }
    let mut found = 0;
    tester.run(Variant::Sanitized, &tester.jobs(cases, Start::Fresh)?, &mut |result| {
        found += usize::from(matches!(result.ending, Ending::Crashed(_)));
        found < most
    })
}

/// Those of `cases` that are most likely to show a fault, smallest first.
pub fn sample(exercise: &dyn Exercise, cases: &[TestCase]) -> Vec<TestCase> {
    let mut sample = Vec::new();
    let likely = [extremes(cases), covering(exercise, cases, SANITIZED_CASES)].concat();
    for case in likely.into_iter().chain(spread(cases, SANITIZED_CASES)) {
        if sample.len() < SANITIZED_CASES && !sample.contains(&case) {
            sample.push(case);
        }
    }
    sample.sort_by_cached_key(|case| exercise.size(case));
    sample
}

/// The largest case by each measure that an array's length or an index may go by.
fn extremes(cases: &[TestCase]) -> Vec<TestCase> {
    let measures = |case: &TestCase| {
        let input = case.input();
        let words = || input.split_ascii_whitespace();
        let numbers = || words().filter_map(|word| word.parse::<i64>().ok());
        let lengths = [
            words().count(),
            input.lines().count(),
            input.lines().map(str::len).max().unwrap_or(0),
            words().map(str::len).max().unwrap_or(0),
        ];
        let values = [numbers().max(), numbers().map(i64::saturating_neg).max()];
        [&lengths.map(|length| length as i64)[..], &values.map(Option::unwrap_or_default)].concat()
    };
    let measured: Vec<Vec<i64>> = cases.iter().map(measures).collect();
    let ways = 0..measured.first().map_or(0, Vec::len);
    let largest = |way: usize| (0..cases.len()).min_by_key(|&case| Reverse(measured[case][way]));
    ways.filter_map(largest).map(|case| cases[case].clone()).collect()
}
