//! A bound on the runs that a search may spend. It counts runs, so results repeat. Only a very slow
//! program or machine meets the judge's deadline first.

use std::rc::Rc;

use crate::check::judge::Judge;
use crate::check::trial::Trial;
use crate::games::Checkable;
use crate::program::Error;

/// What a run that ends at a limit costs, in ordinary runs.
const SLOW_RUN: usize = 400;

pub struct Budget(pub usize);

impl Budget {
    /// The game's trial, unless it is new and nothing is left to spend.
    pub fn play<G: Checkable>(
        &mut self,
        judge: &mut Judge<'_, G>,
        record: &G::Record,
    ) -> Result<Option<Rc<Trial<G>>>, Error> {
        let is_new = !judge.has_played(record);
        if is_new && (self.0 == 0 || judge.is_out_of_time()) {
            return Ok(None);
        }
        let trial = judge.play(record)?;
        if is_new {
            self.0 = self.0.saturating_sub(if trial.is_slow() { SLOW_RUN } else { 1 });
        }
        Ok(Some(trial))
    }
}
