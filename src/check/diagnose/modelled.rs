//! Faults that a theory explains. Their smallest games are searched for on the theory, which is
//! far quicker than the program, and then confirmed on the program.

use std::rc::Rc;

use super::Diagnosis;
use super::budget::Budget;
use super::evidence::tested_theory;
use super::theory::{Theory, first_to_show};
use crate::check::Failure;
use crate::check::judge::{Halt, Judge};
use crate::check::shrink::{Oracle, SmallGames, descend};
use crate::check::trial::Trial;
use crate::games::Checkable;
use crate::program::Error;

/// Theories that may be tried, each after the search for the last one's games has refuted it.
const ATTEMPTS: usize = 3;
/// Failed games that a search starts from, since one alone can end in a local minimum.
const STARTS: usize = 4;
/// Runs for games that the theory is unsure of.
const RUNS: usize = 500;

/// `failed` is sorted by size.
pub fn diagnose<G: Checkable>(
    judge: &mut Judge<'_, G>,
    failed: &[Rc<Trial<G>>],
    small: &SmallGames<G>,
) -> Result<Option<Diagnosis>, Halt<G>> {
    let models = G::models();
    for _ in 0..ATTEMPTS {
        let Some(theory) = tested_theory(judge, &models, small)? else { break };
        let known = judge.trials().len();
        let diagnosis = diagnose_with(&theory, judge, failed, small)?;
        if judge.trials()[known..].iter().all(|trial| theory.reproduces(trial, judge.comparison)) {
            return Ok(Some(diagnosis).filter(|diagnosis| !diagnosis.failures.is_empty()));
        }
    }
    Ok(None)
}

fn diagnose_with<G: Checkable>(
    theory: &Theory<'_, G>,
    judge: &mut Judge<'_, G>,
    failed: &[Rc<Trial<G>>],
    small: &SmallGames<G>,
) -> Result<Diagnosis, Halt<G>> {
    let parts = theory.parts();
    let firsts: Vec<Vec<usize>> = failed.iter().map(|trial| first_to_show(&parts, trial)).collect();
    let (mut failures, mut shown) = (Vec::new(), Vec::new());
    for (index, part) in parts.iter().enumerate() {
        let mut search =
            Search { judge, theory, part, other: parts.get(index ^ 1), budget: Budget(RUNS) };
        let mut smallest = search.smallest(failed, small)?;
        if smallest.is_none() {
            // The other mistake shows before this one in every game.
            search.other = None;
            smallest = search.smallest(failed, small)?;
        }
        let Some(game) = smallest else { continue };
        let trial = judge.confirm(&game)?;
        if !trial.failed() {
            continue;
        }
        let started = failed.iter().zip(&firsts).filter(|(_, first)| first.contains(&index));
        let mut games: Vec<_> = started.map(|(trial, _)| trial).collect();
        let is_hidden = games.is_empty();
        if is_hidden {
            games = failed.iter().filter(|trial| part.departure(&trial.record).is_some()).collect();
        }
        shown.push(index);
        failures.push(Failure {
            games: games.len(),
            is_hidden,
            has_mixed_verdicts: games.iter().any(|other| other.verdict != trial.verdict),
            ..theory.failure(&trial, part)
        });
    }
    let is_shown = |first: &&Vec<usize>| first.iter().any(|part| shown.contains(part));
    Ok(Diagnosis {
        failures,
        other_failures: failed.len() - firsts.iter().filter(is_shown).count(),
    })
}

/// A search for games in which `part` of the theory shows before the `other` part does.
struct Search<'s, 'j, G: Checkable> {
    judge: &'s mut Judge<'j, G>,
    theory: &'s Theory<'s, G>,
    part: &'s Theory<'s, G>,
    other: Option<&'s Theory<'s, G>>,
    budget: Budget,
}

impl<G: Checkable> Search<'_, '_, G> {
    fn smallest(
        &mut self,
        failed: &[Rc<Trial<G>>],
        small: &SmallGames<G>,
    ) -> Result<Option<G::Record>, Error> {
        let starts =
            Vec::from_iter(failed.iter().filter(|trial| self.is_about(&trial.record)).take(STARTS));
        let mut ends = Vec::new();
        for start in starts {
            ends.push(descend(start.record.clone(), self)?);
        }
        let Some(best) = ends.into_iter().min_by_key(G::size) else { return Ok(None) };
        let best = small.scan(best, self)?;
        descend(best, self).map(Some)
    }

    fn is_about(&self, record: &G::Record) -> bool {
        let Some(line) = self.part.departure(record) else { return false };
        match self.other.and_then(|other| other.departure(record)) {
            // Unless this part is sure to fail, the failure could be the other's.
            Some(other_line) => line < other_line && self.part.passes(record) == Some(false),
            None => true,
        }
    }
}

impl<G: Checkable> Oracle<G> for Search<'_, '_, G> {
    type Error = Error;

    fn shows(&mut self, record: &G::Record) -> Result<Option<bool>, Error> {
        if !self.is_about(record) || !self.judge.is_fair(record) {
            return Ok(Some(false));
        }
        match self.theory.passes(record) {
            Some(passes) => Ok(Some(!passes)),
            None => Ok(self.budget.play(self.judge, record)?.map(|trial| trial.failed())),
        }
    }
}
