//! What lasts from one screen to the next: the history, the deals that were seen, and the store.

use std::collections::HashSet;

use jiff::Timestamp;
use rand::RngExt;

use super::entry::Entry;
use super::history::History;
use super::store::{Store, Summary};
use crate::exercise::random::{self, Rng};
use crate::games::GameId;

/// Seeds that are short enough to pass on.
const FRESH_SEEDS: std::ops::Range<u64> = 0..1_000_000_000;

/// A game, its mode and its seed.
type Deal = (GameId, String, u64);

pub struct Keeper {
    history: History,
    store: Box<dyn Store>,
    deals_seen: HashSet<Deal>,
    seeds: Rng,
}

impl Keeper {
    /// The seeds of new deals come from `chance`.
    pub fn new(history: History, store: impl Store + 'static, chance: u64) -> Self {
        let deals_seen = history.entries.iter().map(deal).collect();
        Self { history, store: Box::new(store), deals_seen, seeds: random::seeded(chance) }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Takes in the games that another terminal or tab has finished meanwhile.
    pub fn catch_up(&mut self) {
        let id = |entry: &Entry| (entry.time, entry.game, entry.seed);
        let known: HashSet<_> = self.history.entries.iter().map(id).collect();
        for entry in self.store.entries().into_iter().filter(|entry| !known.contains(&id(entry))) {
            self.deals_seen.insert(deal(&entry));
            self.history.entries.push(entry);
        }
    }

    pub fn is_saving(&self) -> bool {
        self.store.is_saving()
    }

    /// In whole seconds.
    pub fn now(&self) -> Timestamp {
        Timestamp::from_second(self.store.now().as_second()).unwrap_or_default()
    }

    /// The seed that the player has `chosen`, or else a fresh one.
    pub fn seed(&mut self, chosen: Option<u64>) -> u64 {
        chosen.unwrap_or_else(|| self.seeds.random_range(FRESH_SEEDS))
    }

    /// Notes that the player has begun a deal, and says whether that is the first time.
    pub fn begin(&mut self, game: GameId, mode: String, seed: u64) -> bool {
        self.deals_seen.insert((game, mode, seed))
    }

    /// Keeps a finished game. Returns what the result screen should say about that.
    pub fn keep(&mut self, entry: Entry, headline: &str) -> Vec<Result<String, String>> {
        let notes = self.store.keep(&entry, headline);
        self.history.entries.push(entry);
        notes
    }

    pub fn keep_unfinished(&mut self, input: &str) {
        self.store.keep_unfinished(input);
    }

    pub fn close(self) -> Summary {
        self.store.close()
    }
}

fn deal(entry: &Entry) -> Deal {
    (entry.game, entry.mode.clone(), entry.seed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::{Disk, history};

    #[test]
    fn a_game_from_another_terminal_is_taken_in_once() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Keeper::new(History::default(), Disk::new(folder.path().join("h"), None), 0);
        let (mut one, mut other) = (open(), open());
        let (games, _) = history::parse(include_bytes!("../../tests/stats/history-format-1.jsonl"));
        one.keep(games[0].clone(), "");
        other.keep(games[1].clone(), "");
        other.catch_up();
        other.catch_up();
        assert_eq!(other.history().entries, [games[1].clone(), games[0].clone()]);
    }
}
