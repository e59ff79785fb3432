//! The sentence "it fails only when…", once a search has found no case that belies it.

use super::clues::{Clue, Conditions, Steps, hold_in};
use super::nearby;
use crate::check::judge::Judge;
use crate::check::shrink::Shrinker;
use crate::check::test_result::TestResults;
use crate::exercise::{BoxError, TestCase};

/// Clues that may be tried, each after a counter-example to the last.
const ATTEMPTS: usize = 4;
/// Cases of each kind that are run for each condition of a clue.
const SEARCHED_CASES: usize = 16;

/// `steps` has all of the judge's results. The sentence is about all of the program's failures.
pub fn note(
    judge: &mut Judge,
    steps: &mut Steps,
    shrinker: &Shrinker,
) -> Result<Option<String>, BoxError> {
    let mut searched: Option<Conditions> = None;
    for attempt in 0..=ATTEMPTS {
        let failed: TestResults = judge.failed().cloned().collect();
        let Some(clue) = steps.clue(&failed).filter(|clue| steps.is_telling(clue)) else { break };
        if judge.tester.is_out_of_time() {
            break;
        }
        if searched == Some(clue.all()) {
            let conditions = steps.describe(&clue);
            return Ok(Some(format!("In all the games tried, it fails only when {conditions}.")));
        }
        if attempt < ATTEMPTS {
            search(&clue, judge, steps, shrinker)?;
            searched = Some(clue.all());
        }
    }
    Ok(None)
}

/// Runs cases that the clue only just spares: they meet all its conditions but one.
fn search(
    clue: &Clue,
    judge: &mut Judge,
    steps: &mut Steps,
    shrinker: &Shrinker,
) -> Result<(), BoxError> {
    let (exercise, known) = (judge.exercise, judge.results().len());
    let neighbours = nearby::neighbours_of_failures(judge);
    for condition in &clue.conditions {
        let mut is_near_miss = |case: &TestCase| {
            let steps = steps.conditions(&exercise.narrate(case).steps);
            !hold_in(clue.all(), &steps) && hold_in(clue.all() & !condition, &steps)
        };
        judge.run_new(
            neighbours.iter().filter(|case| is_near_miss(case)).cloned(),
            SEARCHED_CASES,
        )?;
        judge.run_new(nearby::others(exercise, shrinker).filter(is_near_miss), SEARCHED_CASES)?;
    }
    steps.add(&judge.results()[known..]);
    Ok(())
}
