//! Finds the conditions under which a program fails, and searches for a counter-example.

use super::clues::{Clue, Conditions, Steps, hold_in};
use super::nearby;
use crate::check::findings::Note;
use crate::check::harness::Harness;
use crate::check::test_result::TestResults;
use crate::exercise::{BoxError, TestCase};

/// Clues that may be tried, each after a counter-example to the last.
const ATTEMPTS: usize = 4;
/// Cases of each kind that are run for each condition of a clue.
const SEARCHED_CASES: usize = 16;

/// `steps` must hold all of the harness's results. The note is about all of the program's failures.
pub fn note(harness: &mut Harness, steps: &mut Steps) -> Result<Option<Note>, BoxError> {
    let mut searched: Option<Conditions> = None;
    for attempt in 0..=ATTEMPTS {
        let failed: TestResults = harness.failed().cloned().collect();
        let Some(clue) = steps.clue(&failed).filter(|clue| steps.is_telling(clue)) else { break };
        if harness.executor.is_out_of_time() {
            break;
        }
        if searched == Some(clue.all()) {
            return Ok(Some(steps.note(&clue)));
        }
        if attempt < ATTEMPTS {
            search(&clue, harness, steps)?;
            searched = Some(clue.all());
        }
    }
    Ok(None)
}

/// Runs near misses: cases that meet all of the clue's conditions but one.
fn search(clue: &Clue, harness: &mut Harness, steps: &mut Steps) -> Result<(), BoxError> {
    let (exercise, known) = (harness.exercise, harness.results().len());
    let neighbours = nearby::neighbours_of_failures(harness);
    for condition in &clue.conditions {
        let mut is_near_miss = |case: &TestCase| {
            let steps = steps.conditions(&exercise.narrate(case).steps);
            !hold_in(clue.all(), &steps) && hold_in(clue.all() & !condition, &steps)
        };
        let near_misses = neighbours.iter().filter(|case| is_near_miss(case));
        harness.run_new(near_misses.cloned(), SEARCHED_CASES)?;
        harness.run_new(nearby::others(harness).filter(is_near_miss), SEARCHED_CASES)?;
    }
    steps.add(&harness.results()[known..]);
    Ok(())
}
