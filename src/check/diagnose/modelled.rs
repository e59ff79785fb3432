//! Faults that a theory explains. Their smallest games are searched for on the theory, which is
//! far quicker than the program, and then confirmed on the program.

use std::rc::Rc;

use super::budget::Budget;
use super::fit::best_theory;
use super::theory::Theory;
use crate::check::Failure;
use crate::check::judge::{Halt, Judge};
use crate::check::shrink::{Oracle, SmallGames, descend};
use crate::check::trial::Trial;
use crate::games::Checkable;
use crate::program::Error;

/// Theories that may be tried, each after the games played for the last have refuted it.
const ATTEMPTS: usize = 3;
/// Failed games that a search starts from, since one alone can end in a local minimum.
const STARTS: usize = 4;
/// Runs for games that the theory is unsure of.
const RUNS: usize = 500;

pub type Faults<G> = Vec<(<G as crate::games::Exercise>::Record, Failure)>;

/// `failed` is sorted by size.
pub fn faults<G: Checkable>(
    judge: &mut Judge<'_, G>,
    failed: &[Rc<Trial<G>>],
    small: &SmallGames<G>,
) -> Result<Option<Faults<G>>, Halt<G>> {
    let models = G::models();
    for _ in 0..ATTEMPTS {
        let Some(theory) = best_theory(judge, &models, small)? else { break };
        let evidence = judge.trials().len();
        let faults = faults_of(&theory, judge, failed, small)?;
        if judge.trials()[evidence..].iter().all(|trial| theory.reproduces(trial, judge.comparison))
        {
            return Ok(Some(faults).filter(|faults| !faults.is_empty()));
        }
    }
    Ok(None)
}

fn faults_of<G: Checkable>(
    theory: &Theory<'_, G>,
    judge: &mut Judge<'_, G>,
    failed: &[Rc<Trial<G>>],
    small: &SmallGames<G>,
) -> Result<Faults<G>, Halt<G>> {
    let parts = theory.parts();
    let mut faults: Faults<G> = Vec::new();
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
        if trial.failed() {
            let games =
                failed.iter().filter(|trial| part.passes(&trial.record) != Some(true)).count();
            faults.push((game, Failure { games, ..theory.failure(&trial, part) }));
        }
    }
    Ok(faults)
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
        if !self.is_about(record) {
            return Ok(Some(false));
        }
        match self.theory.passes(record) {
            Some(passes) => Ok(Some(!passes)),
            None => Ok(self.budget.play(self.judge, record)?.map(|trial| trial.failed())),
        }
    }
}
