//! Tests a theory before it is believed. A few failures can fit one by chance.

use super::fitting::best_theory;
use super::nearby;
use super::theory::Theory;
use crate::check::judge::Judge;
use crate::check::shrink::Shrinker;
use crate::exercise::{BoxError, TestCase, Then};

/// Theories that may be tried, each after the cases run for the last have refuted it.
const ATTEMPTS: usize = 3;
/// With this many failures that a mistake foretells, the suite itself has tested it.
const PLENTY_OF_FAILURES: usize = 30;
const LEAST_FAILURES: usize = 6;
/// Cases of each kind that are aimed at a mistake.
const AIMED_CASES: usize = 24;

/// A theory that reproduces every result, and each of whose mistakes has been seen often enough.
pub fn tested_theory<'a>(
    judge: &mut Judge<'a>,
    shrinker: &Shrinker,
) -> Result<Option<Theory<'a>>, BoxError> {
    for _ in 0..ATTEMPTS {
        let Some(theory) = best_theory(judge, shrinker)? else { break };
        let (parts, known) = (theory.parts(), judge.results().len());
        for part in &parts {
            if Support::of(part, judge).foretold < PLENTY_OF_FAILURES {
                aim_at(part, judge, shrinker)?;
            }
        }
        if still_holds(&theory, judge, known) {
            let is_proved = parts.iter().all(|part| Support::of(part, judge).is_enough());
            return Ok(is_proved.then_some(theory));
        }
    }
    Ok(None)
}

/// Whether `theory` reproduces the results after the first `known`, which it was fitted to.
pub fn still_holds(theory: &Theory, judge: &Judge, known: usize) -> bool {
    let new = &judge.results()[known..];
    new.iter().all(|result| theory.reproduces(result, judge.tester.comparison))
}

/// Runs cases in which the mistake should show, and cases like the failed ones where it should not.
fn aim_at(part: &Theory, judge: &mut Judge, shrinker: &Shrinker) -> Result<(), BoxError> {
    let may_show = |case: &TestCase| part.first_doubtful_line(case).is_some();
    let (showing, sparing): (Vec<_>, Vec<_>) =
        nearby::neighbours_of_failures(judge).into_iter().partition(may_show);
    judge.run_new(showing, AIMED_CASES)?;
    judge.run_new(sparing, AIMED_CASES)?;
    judge.run_new(nearby::others(judge.exercise, shrinker).filter(may_show), AIMED_CASES)
}

/// What the cases in which one mistake may show say about it.
#[derive(Default)]
struct Support {
    /// Failures of which its model says what is printed, or that something wrong is.
    foretold: usize,
    /// Crashes that came before the wrong line that its model prints. They do not show it.
    cut_off: usize,
    /// Cases after whose start its model allows anything at all, and the failures among them.
    open: usize,
    open_failures: usize,
}

impl Support {
    fn of(part: &Theory, judge: &Judge) -> Self {
        let mut support = Self::default();
        for result in judge.results() {
            let failed = usize::from(result.failed());
            match part.passes(&result.case) {
                Some(true) => {}
                _ if part.is_cut_off_in(result) => support.cut_off += 1,
                None if part.predict(&result.case).then == Then::Anything => {
                    support.open += 1;
                    support.open_failures += failed;
                }
                Some(false) | None => support.foretold += failed,
            }
        }
        support
    }

    fn is_enough(&self) -> bool {
        // Any other fault fits where anything is allowed. But it would not fail most of those cases.
        let fails_most = self.open_failures >= LEAST_FAILURES && 2 * self.open_failures > self.open;
        // If it mostly crashes where the mistake would show, the crash is likely to be all there is.
        self.foretold >= LEAST_FAILURES || fails_most && self.cut_off <= self.foretold
    }
}
