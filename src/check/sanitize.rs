//! What a C or C++ compiler's sanitizers find.

use super::coverage::covering;
use super::judge::Judge;
use super::report::{Failure, Warning};
use super::run::{Crash, Ending, Start};
use super::tester::Variant;
use super::warnings::in_brief;
use crate::exercise::{BoxError, TestCase};

/// A sanitized program is slow to start, so it runs only the cases that cover the most.
const SANITIZED_CASES: usize = 24;

/// Gives the crashes among `failures` their lines. The first other finding becomes a warning.
pub fn find_faults(judge: &Judge, failures: &mut [Failure]) -> Result<Option<Warning>, BoxError> {
    // In the other failed cases, a finding would mostly be a late effect of the fault that is shown.
    let passed = judge.results().iter().filter(|result| !result.failed());
    let passed: Vec<TestCase> = passed.map(|result| result.case.clone()).collect();
    let shown = failures.iter().filter(|failure| !failure.verdict.is_limit());
    let shown: Vec<TestCase> = shown.map(|failure| failure.case.clone()).collect();
    if passed.is_empty() && shown.is_empty() || judge.tester.sanitized()?.is_none() {
        return Ok(None);
    }
    // The cases in the report come first, as their reader has them at hand.
    let mut found = findings(judge, &shown, usize::MAX)?;
    if found.is_empty() {
        let mut sample = covering(judge.exercise, &passed, SANITIZED_CASES);
        if sample.is_empty() {
            // The exercise has no steps to choose by.
            sample = passed.into_iter().take(SANITIZED_CASES).collect();
        }
        sample.sort_by_cached_key(|case| judge.exercise.size(case));
        // A sanitizer takes long to write its report, and one is enough.
        found = findings(judge, &sample, 1)?;
    }
    found.retain(|(case, finding)| !explains_a_crash(case, finding, failures));
    let Some((case, finding)) = found.first() else { return Ok(None) };
    let line = finding.place.as_ref().map(|place| format!(" on {place}")).unwrap_or_default();
    let noun = judge.exercise.nouns().input;
    let fault = format!("found a fault{line}: {} ({noun}: {})", finding.message, in_brief(case));
    let message = match failures {
        [] if judge.exercise.has_answer(case) => format!(
            "The output is right, but a sanitizer {fault}. It may go wrong on another machine."
        ),
        _ => format!("A sanitizer {fault}."),
    };
    Ok(Some(Warning::new("sanitizer", message)))
}

/// The first `most` of `cases` on which the sanitized build crashes.
fn findings(
    judge: &Judge,
    cases: &[TestCase],
    most: usize,
) -> Result<Vec<(TestCase, Crash)>, BoxError> {
    let jobs = judge.tester.jobs(cases, Start::Fresh)?;
    let mut found = 0;
    let results = judge.tester.run(Variant::Sanitized, &jobs, &mut |result| {
        found += usize::from(matches!(result.ending, Ending::Crashed(_)));
        found < most
    })?;
    let crashes = results.into_iter().filter_map(|result| match result.ending {
        Ending::Crashed(crash) => Some((result.case, crash)),
        _ => None,
    });
    Ok(crashes.take(most).collect())
}

/// A native program dies without saying where. Adds `finding` to the crash on its case, if any.
fn explains_a_crash(case: &TestCase, finding: &Crash, failures: &mut [Failure]) -> bool {
    let failure = failures.iter_mut().find(|failure| failure.case == *case);
    let Some(crash) = failure.and_then(|failure| failure.crash.as_mut()) else { return false };
    if crash.place.is_none() && finding.place.is_some() {
        crash.place = finding.place.clone();
        if finding.message != crash.message {
            crash.message = format!("{}: {}", crash.message, finding.message);
        }
    }
    crash.place == finding.place
}
