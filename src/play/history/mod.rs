//! The history of play: a line of JSON for each finished game.

#[cfg(feature = "system")]
pub(super) mod file;
mod parse;

use std::path::PathBuf;

pub use parse::parse;

use super::entry::{Entry, GameResult, Skipped};
use super::playable::{Playable, Score};
use crate::text::count;

/// Skipped lines beyond these are only counted.
const MOST_WARNINGS: usize = 5;

#[derive(Default)]
pub struct History {
    pub path: PathBuf,
    /// Oldest first.
    pub entries: Vec<Entry>,
    pub skipped: Vec<Skipped>,
}

impl History {
    pub fn of<G: Playable>(&self) -> Vec<Entry<G::Score>> {
        let own = self.entries.iter().filter(|entry| entry.game == G::ID);
        own.filter_map(|entry| entry.typed().ok()).collect()
    }

    /// What to tell the user about the skipped lines.
    pub fn warnings(&self) -> Vec<String> {
        let path = self.path.display();
        let first = self.skipped.iter().take(MOST_WARNINGS).map(|Skipped { line, reason }| {
            format!("{path}, line {line}: {reason}; the line is kept but not counted")
        });
        let more = self.skipped.len().saturating_sub(MOST_WARNINGS);
        let rest = (more > 0).then(|| format!("{path}: the same for {}", count(more, "more line")));
        first.chain(rest).collect()
    }
}

impl<S: Score> Entry<S> {
    /// Only a fair win can be a best.
    pub fn merit(&self) -> Option<f64> {
        self.score.merit().filter(|_| self.outcome == GameResult::Won && self.unranked.is_none())
    }
}

/// The best game in `mode`. Of equals, the earliest holds the record.
pub fn best<'a, S: Score>(past: &'a [Entry<S>], mode: &str) -> Option<&'a Entry<S>> {
    let in_mode = past.iter().rev().filter(|entry| entry.mode == mode);
    let ranked = in_mode.filter_map(|entry| Some((entry.merit()?, entry)));
    ranked.max_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, entry)| entry)
}
