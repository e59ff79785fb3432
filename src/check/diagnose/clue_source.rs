//! The search for a counter-example to a clue. A game's clues come from its steps, and any other
//! exercise's from the text of its tests.

use std::rc::Rc;

use itertools::Itertools;

use super::nearby;
use crate::check::condition::Condition;
use crate::check::harness::Harness;
use crate::check::test_result::{TestResult, TestResults};
use crate::exercise::{BoxError, TestCase};

/// Clues that may be tried, each after a counter-example to the last.
const ATTEMPTS: usize = 4;

pub trait ClueSource {
    type Clue: PartialEq;
    /// Cases of each kind that are run for each part of a clue.
    const SEARCHED_CASES: usize;

    /// What holds in all of `failed`, if that tells them from the rest. `all` only ever grows.
    fn best(&mut self, failed: &[Rc<TestResult>], all: &[Rc<TestResult>]) -> Option<Self::Clue>;

    /// How many things must hold together.
    fn parts(clue: &Self::Clue) -> usize;

    /// Whether all of the clue holds in `case`, except for this part.
    fn is_near_miss(&mut self, clue: &Self::Clue, part: usize, case: &TestCase) -> bool;

    /// Whether a case that has been run is a near miss in any part.
    fn lacks(&mut self, clue: &Self::Clue, result: &TestResult) -> bool {
        (0..Self::parts(clue)).any(|part| self.is_near_miss(clue, part, &result.case))
    }

    fn condition(&self, clue: &Self::Clue) -> Condition;
}

/// The best clue to the results that are `covered`, once a search has found no counter-example.
pub fn tested_clue<S: ClueSource>(
    harness: &mut Harness,
    source: &mut S,
    covered: impl Fn(&TestResult) -> bool,
) -> Result<Option<S::Clue>, BoxError> {
    let (mut searched, known) = (None, harness.results().len());
    for attempt in 0..=ATTEMPTS {
        let failed: TestResults = harness.failed().filter(|it| covered(it)).cloned().collect();
        let clue = source.best(&failed, harness.results());
        let Some(clue) = clue.filter(|_| !harness.executor.is_out_of_time()) else { break };
        if searched.as_ref() == Some(&clue) {
            return Ok(searched);
        }
        // Another round would run into as many time limits again.
        if attempt == ATTEMPTS || harness.results()[known..].iter().any(|it| it.is_slow()) {
            break;
        }
        search(harness, source, &clue, &failed)?;
        searched = Some(clue);
    }
    Ok(None)
}

/// Runs near misses: cases that meet all of the clue but one part.
fn search<S: ClueSource>(
    harness: &mut Harness,
    source: &mut S,
    clue: &S::Clue,
    failed: &[Rc<TestResult>],
) -> Result<(), BoxError> {
    let neighbours = nearby::neighbours_of(harness.exercise, failed.iter());
    let others = nearby::others(harness)?;
    for (part, cases) in (0..S::parts(clue)).cartesian_product([&neighbours, &others]) {
        let near_misses = cases.iter().filter(|case| source.is_near_miss(clue, part, case));
        harness.run_new(near_misses.cloned(), S::SEARCHED_CASES)?;
    }
    Ok(())
}
