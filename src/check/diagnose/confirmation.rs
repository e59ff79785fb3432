//! Tests a hypothesis before it is believed. A few failures can fit one by chance.

use super::fitting::best_hypothesis;
use super::hypothesis::Hypothesis;
use super::nearby;
use crate::check::harness::Harness;
use crate::exercise::{BoxError, TestCase, Then};

/// How many hypotheses are tried. The cases that are run to test one can refute it.
const ATTEMPTS: usize = 3;
/// With this many failures that a mistake predicts, the suite itself has tested it.
const PLENTY_OF_FAILURES: usize = 30;
const LEAST_FAILURES: usize = 6;
/// Cases of each kind that are aimed at a mistake.
const AIMED_CASES: usize = 24;

/// A hypothesis that reproduces every result, and each of whose mistakes has been seen often
/// enough.
pub fn tested_hypothesis<'a>(
    harness: &mut Harness<'a>,
) -> Result<Option<Hypothesis<'a>>, BoxError> {
    for _ in 0..ATTEMPTS {
        let Some(hypothesis) = best_hypothesis(harness)? else { break };
        let (parts, known) = (hypothesis.parts(), harness.results().len());
        for part in &parts {
            if Support::of(part, harness).predicted < PLENTY_OF_FAILURES {
                aim_at(part, harness)?;
            }
        }
        if still_holds(&hypothesis, harness, known) {
            let is_proved = parts.iter().all(|part| Support::of(part, harness).is_enough());
            return Ok(is_proved.then_some(hypothesis));
        }
    }
    Ok(None)
}

/// Whether `hypothesis` reproduces the results after the first `known`, which it was fitted to.
pub fn still_holds(hypothesis: &Hypothesis, harness: &Harness, known: usize) -> bool {
    let new = &harness.results()[known..];
    new.iter().all(|result| hypothesis.reproduces(result, harness.executor.comparison))
}

/// Runs cases in which the mistake should show, and cases like the failed ones where it should not.
fn aim_at(part: &Hypothesis, harness: &mut Harness) -> Result<(), BoxError> {
    let may_show = |case: &TestCase| part.first_doubtful_line(case).is_some();
    let (showing, sparing): (Vec<_>, Vec<_>) =
        nearby::neighbours_of(harness.exercise, harness.failed()).into_iter().partition(may_show);
    harness.run_new(showing, AIMED_CASES)?;
    harness.run_new(sparing, AIMED_CASES)?;
    harness.run_new(nearby::others(harness)?.into_iter().filter(may_show), AIMED_CASES)
}

/// What the cases in which one mistake may show say about it.
#[derive(Default)]
struct Support {
    /// Failures of which its model says what is printed, or that something wrong is.
    predicted: usize,
    /// Crashes that came before the wrong line that its model prints. They do not show it.
    cut_off: usize,
    /// Cases in which its model allows any output from some line on, and the failures among them.
    open: usize,
    open_failures: usize,
}

impl Support {
    fn of(part: &Hypothesis, harness: &Harness) -> Self {
        let mut support = Self::default();
        for result in harness.results() {
            let failed = usize::from(result.failed());
            match part.passes(&result.case) {
                Some(true) => {}
                _ if part.is_cut_off_in(result) => support.cut_off += 1,
                None if part.predict(&result.case).then == Then::Anything => {
                    support.open += 1;
                    support.open_failures += failed;
                }
                Some(false) | None => support.predicted += failed,
            }
        }
        support
    }

    fn is_enough(&self) -> bool {
        // Any other fault fits where anything is allowed. But it would not fail most of those
        // cases.
        let fails_most = self.open_failures >= LEAST_FAILURES && 2 * self.open_failures > self.open;
        // If it mostly crashes where the mistake would show, the crash is likely to be all there
        // is.
        self.predicted >= LEAST_FAILURES || fails_most && self.cut_off <= self.predicted
    }
}
