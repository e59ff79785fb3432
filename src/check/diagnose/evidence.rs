//! Tests a theory before it is believed. A few failures can fit one by chance.

use super::fit::best_theory;
use super::nearby;
use super::theory::Theory;
use crate::check::judge::Judge;
use crate::check::shrink::SmallGames;
use crate::games::Checkable;
use crate::games::model::{Model, Then};
use crate::program::Error;

/// Theories that may be tried, each after the games played for the last have refuted it.
const ATTEMPTS: usize = 3;
/// With this many failures that a mistake foretells, the suite itself has tested it.
const PLENTY_OF_FAILURES: usize = 30;
const LEAST_FAILURES: usize = 6;
/// Games of each kind that are aimed at a mistake.
const AIMED_GAMES: usize = 24;

/// A theory that reproduces every game, and each of whose mistakes has been seen often enough.
pub fn tested_theory<'m, G: Checkable>(
    judge: &mut Judge<'_, G>,
    models: &'m [Model<G::Behaviour>],
    small: &SmallGames<G>,
) -> Result<Option<Theory<'m, G>>, Error> {
    for _ in 0..ATTEMPTS {
        let Some(theory) = best_theory(judge, models, small)? else { break };
        let (parts, known) = (theory.parts(), judge.trials().len());
        for part in &parts {
            if Support::of(part, judge).foretold < PLENTY_OF_FAILURES {
                aim_at(part, judge, small)?;
            }
        }
        if judge.trials()[known..].iter().all(|trial| theory.reproduces(trial, judge.comparison)) {
            let is_proved = parts.iter().all(|part| Support::of(part, judge).is_enough());
            return Ok(is_proved.then_some(theory));
        }
    }
    Ok(None)
}

/// Plays games in which the mistake should show, and games like the failed ones where it should not.
fn aim_at<G: Checkable>(
    part: &Theory<'_, G>,
    judge: &mut Judge<'_, G>,
    small: &SmallGames<G>,
) -> Result<(), Error> {
    let may_show = |game: &G::Record| part.departure(game).is_some();
    let (showing, sparing): (Vec<_>, Vec<_>) =
        nearby::neighbours_of_failures(judge).into_iter().partition(may_show);
    judge.play_new(showing, AIMED_GAMES)?;
    judge.play_new(sparing, AIMED_GAMES)?;
    judge.play_new(nearby::others(small).filter(may_show), AIMED_GAMES)?;
    Ok(())
}

/// What the games in which one mistake may show say about it.
#[derive(Default)]
struct Support {
    /// Failures of which its model says what is printed, or that something wrong is.
    foretold: usize,
    /// Games after whose start its model allows anything at all, and the failures among them.
    open: usize,
    open_failures: usize,
}

impl Support {
    fn of<G: Checkable>(part: &Theory<'_, G>, judge: &Judge<'_, G>) -> Self {
        let mut support = Self::default();
        for trial in judge.trials() {
            let failed = usize::from(trial.failed());
            match part.passes(&trial.record) {
                Some(true) => {}
                None if part.predict(&trial.record).then == Then::Anything => {
                    support.open += 1;
                    support.open_failures += failed;
                }
                Some(false) | None => support.foretold += failed,
            }
        }
        support
    }

    fn is_enough(&self) -> bool {
        // Any other fault fits where anything is allowed. But it would not fail most of those games.
        let fails_most = self.open_failures >= LEAST_FAILURES && 2 * self.open_failures > self.open;
        self.foretold >= LEAST_FAILURES || fails_most
    }
}
