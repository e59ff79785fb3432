//! From failed games to distinct faults, each with its smallest game and, where certain, its name.

mod budget;
mod clues;
mod fit;
mod input;
mod modelled;
mod prompts;
mod theory;
mod unmodelled;
mod wording;

use std::rc::Rc;

use super::Failure;
use super::judge::{Halt, Judge, Trials};
use super::shrink::SmallGames;
use super::trial::Trial;
use crate::games::Checkable;

/// Failed games that are played again before a program without a model is taken to be steady.
const REPEATS: usize = 12;

/// The faults behind the failures among `played`, smallest first.
pub fn faults<G: Checkable>(
    judge: &mut Judge<'_, G>,
    played: &[Rc<Trial<G>>],
) -> Result<Vec<Failure>, Halt<G>> {
    let mut failed: Trials<G> = played.iter().filter(|trial| trial.failed()).cloned().collect();
    failed.sort_by_cached_key(|trial| G::size(&trial.record));
    let small = SmallGames::new();
    let mut faults = match modelled::faults(judge, &failed, &small)? {
        Some(faults) => faults,
        None => {
            let quick = failed.iter().filter(|trial| !trial.verdict.is_slow());
            judge.repeat(&Vec::from_iter(quick.take(REPEATS).cloned()))?;
            let layout = input::expected_layout(judge)?;
            let mut faults = unmodelled::faults(judge, played, &failed, &small, layout.is_some())?;
            faults.iter_mut().for_each(|(_, failure)| input::name(judge, layout, failure));
            faults
        }
    };
    faults.sort_by_cached_key(|(record, _)| G::size(record));
    Ok(faults.into_iter().map(|(_, failure)| failure).collect())
}

/// A failed game as it is, with the name of the mistake that shows first in it.
pub fn one_game<G: Checkable>(
    judge: &mut Judge<'_, G>,
    trial: &Trial<G>,
) -> Result<Failure, Halt<G>> {
    let models = G::models();
    if let Some(theory) = fit::best_theory(judge, &models, &SmallGames::new())? {
        let parts = theory.parts();
        let departures =
            parts.iter().filter_map(|part| Some((part.departure(&trial.record)?, part)));
        if let Some((_, first)) = departures.min_by_key(|&(line, _)| line) {
            return Ok(theory.failure(trial, first));
        }
    }
    let mut failure = unmodelled::failure(judge, trial);
    input::name(judge, input::expected_layout(judge)?, &mut failure);
    Ok(failure)
}
