//! The sentence "it fails only when…", once a search has found no game that belies it.

use super::clues::{Clue, Conditions, Steps, hold_in};
use super::nearby;
use crate::check::judge::{Judge, Trials};
use crate::check::shrink::SmallGames;
use crate::games::Checkable;
use crate::program::Error;

/// Clues that may be tried, each after a counter-example to the last.
const ATTEMPTS: usize = 4;
/// Games of each kind that are played for each condition of a clue.
const SEARCHED_GAMES: usize = 16;

/// `steps` has all of the judge's trials. The sentence is about all of the program's failures.
pub fn note<G: Checkable>(
    judge: &mut Judge<'_, G>,
    steps: &mut Steps<G>,
    small: &SmallGames<G>,
) -> Result<Option<String>, Error> {
    let mut searched: Option<Conditions> = None;
    for attempt in 0..=ATTEMPTS {
        let failed: Trials<G> =
            judge.trials().iter().filter(|trial| trial.failed()).cloned().collect();
        let Some(clue) = steps.clue(&failed).filter(|clue| steps.is_telling(clue)) else { break };
        if judge.is_out_of_time() {
            break;
        }
        if searched == Some(clue.all()) {
            let conditions = steps.describe(&clue);
            return Ok(Some(format!("In all the games tried, it fails only when {conditions}.")));
        }
        if attempt < ATTEMPTS {
            search(&clue, judge, steps, small)?;
            searched = Some(clue.all());
        }
    }
    Ok(None)
}

/// Plays games that the clue only just spares: they meet all its conditions but one.
fn search<G: Checkable>(
    clue: &Clue,
    judge: &mut Judge<'_, G>,
    steps: &mut Steps<G>,
    small: &SmallGames<G>,
) -> Result<(), Error> {
    let known = judge.trials().len();
    let neighbours = nearby::neighbours_of_failures(judge);
    for condition in &clue.conditions {
        let mut is_near_miss = |game: &G::Record| {
            let steps = steps.conditions(&G::narrate(game).steps);
            !hold_in(clue.all(), &steps) && hold_in(clue.all() & !condition, &steps)
        };
        judge.play_new(neighbours.iter().cloned().filter(&mut is_near_miss), SEARCHED_GAMES)?;
        judge.play_new(nearby::others(small).filter(is_near_miss), SEARCHED_GAMES)?;
    }
    steps.add(&judge.trials()[known..]);
    Ok(())
}
