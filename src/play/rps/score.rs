//! What the history keeps of rock-paper-scissors: the rounds, from the player's side.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::throw::Throw;
use crate::play::entry::{Entry, GameResult};
use crate::play::playable;
use crate::text::count;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub won: u32,
    pub lost: u32,
    pub tied: u32,
}

impl Score {
    pub fn of(throws: &[Throw]) -> Self {
        let rounds =
            |outcome| throws.iter().filter(|throw| throw.outcome() == outcome).count() as u32;
        Self {
            won: rounds(GameResult::Won),
            lost: rounds(GameResult::Lost),
            tied: rounds(GameResult::Drew),
        }
    }

    fn lead(self) -> f64 {
        f64::from(self.won) - f64::from(self.lost)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounds = u64::from(self.won) + u64::from(self.lost) + u64::from(self.tied);
        write!(f, "{}–{} in {}", self.won, self.lost, count(rounds, "round"))
    }
}

impl playable::Score for Score {
    const TREND: &'static str = "Rounds won minus rounds lost, over time";

    /// One round won is mostly luck, and no other such win could better it.
    fn merit(&self) -> Option<f64> {
        (self.won > 1).then(|| self.lead())
    }

    fn trend(past: &[Entry<Self>]) -> Vec<f64> {
        let fair = past.iter().filter(|entry| entry.unranked.is_none());
        let totals = fair.scan(0.0, |total, entry| {
            *total += entry.score.lead();
            Some(*total)
        });
        totals.collect()
    }
}
