//! What the history keeps of a memory game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::games::memory::rules::Event;
use crate::play::entry::{Entry, GameResult};
use crate::play::input::Moment;
use crate::play::playable;
use crate::text::count;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub pairs: usize,
    pub par: u64,
    pub moves: u64,
    pub misses: u64,
    pub cheats: u64,
    pub seconds: f64,
}

impl Score {
    pub fn new(pairs: usize, par: u64) -> Self {
        Self { pairs, par, moves: 0, misses: 0, cheats: 0, seconds: 0.0 }
    }

    pub fn add(&mut self, event: &Event, elapsed: Moment) {
        self.moves += 1;
        self.misses += u64::from(*event == Event::Miss);
        self.cheats += u64::from(matches!(event, Event::Cheat { .. }));
        self.seconds = (elapsed.as_secs_f64() * 100.0).round() / 100.0;
    }

    pub fn over_par(&self) -> f64 {
        self.moves as f64 - self.par as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (par {})", count(self.moves, "move"), self.par)
    }
}

impl playable::Score for Score {
    const TREND: &'static str = "Moves over par in games won";

    fn merit(&self) -> Option<f64> {
        Some(-(self.moves as f64))
    }

    fn trend(past: &[Entry<Self>]) -> Vec<f64> {
        let fair = past.iter().filter(|it| it.outcome == GameResult::Won && it.unranked.is_none());
        fair.map(|entry| entry.score.over_par()).collect()
    }
}
