//! From failed games to distinct faults, each with its smallest game and, where certain, its name.

mod budget;
mod clues;
mod evidence;
mod fit;
mod input;
mod modelled;
mod nearby;
mod only_when;
mod prompts;
mod theory;
mod unchanging;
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

pub struct Diagnosis {
    /// Smallest first.
    pub failures: Vec<Failure>,
    /// How many failed games start with none of those faults.
    pub other_failures: usize,
}

/// The faults behind the failures among `played`.
pub fn faults<G: Checkable>(
    judge: &mut Judge<'_, G>,
    played: &[Rc<Trial<G>>],
) -> Result<Diagnosis, Halt<G>> {
    let mut failed: Trials<G> = played.iter().filter(|trial| trial.failed()).cloned().collect();
    failed.sort_by_cached_key(|trial| G::size(&trial.record));
    let small = SmallGames::new();
    let mut diagnosis = match modelled::diagnose(judge, &failed, &small)? {
        Some(diagnosis) => diagnosis,
        None => {
            let quick = failed.iter().filter(|trial| !trial.is_slow());
            judge.repeat(&Vec::from_iter(quick.take(REPEATS).cloned()))?;
            unmodelled::diagnose(judge, played, &failed, &small)?
        }
    };
    let size = |failure: &Failure| G::parse(&failure.input).ok().map(|game| G::size(&game));
    diagnosis.failures.sort_by_cached_key(size);
    if let Some(last) = diagnosis.failures.last_mut().filter(|_| judge.is_out_of_time()) {
        last.notes.push("The search ran out of time, so a smaller game may fail too.".into());
    }
    Ok(diagnosis)
}

/// A failed game as it is, with the name of the mistake that shows first in it.
pub fn one_game<G: Checkable>(
    judge: &mut Judge<'_, G>,
    trial: &Trial<G>,
) -> Result<Diagnosis, Halt<G>> {
    let alone = |failure| Diagnosis { failures: vec![failure], other_failures: 0 };
    let models = G::models();
    if let Some(theory) = evidence::tested_theory(judge, &models, &SmallGames::new())? {
        let parts = theory.parts();
        if let Some(&first) = theory::first_to_show(&parts, trial).first() {
            return Ok(alone(theory.failure(trial, &parts[first])));
        }
    }
    let common = unmodelled::CommonCause::find(judge)?;
    Ok(alone(unmodelled::failure(judge, trial, common.as_ref())))
}
