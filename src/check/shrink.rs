//! The search for the smallest game that still shows a fault.

use crate::games::{Checkable, Size};

/// Says whether a game shows the fault. `None` means that it cannot afford to find out.
pub trait Oracle<G: Checkable> {
    type Error;

    fn shows(&mut self, record: &G::Record) -> Result<Option<bool>, Self::Error>;
}

/// The game's enumerated tiny games, smallest first.
pub struct SmallGames<G: Checkable>(Vec<(Size, G::Record)>);

impl<G: Checkable> SmallGames<G> {
    pub fn new() -> Self {
        let mut games = Vec::from_iter(G::small().into_iter().map(|game| (G::size(&game), game)));
        games.sort_by(|(one, _), (other, _)| one.cmp(other));
        Self(games)
    }

    pub fn iter(&self) -> impl Iterator<Item = &G::Record> {
        self.0.iter().map(|(_, game)| game)
    }

    /// The first that shows the fault, or `best` if none that is smaller does.
    pub fn scan<O: Oracle<G>>(
        &self,
        best: G::Record,
        oracle: &mut O,
    ) -> Result<G::Record, O::Error> {
        let limit = G::size(&best);
        for (_, game) in self.0.iter().take_while(|(size, _)| *size < limit) {
            if oracle.shows(game)? == Some(true) {
                return Ok(game.clone());
            }
        }
        Ok(best)
    }
}

/// Takes simpler games that show the fault until none does.
pub fn descend<G: Checkable, O: Oracle<G>>(
    mut best: G::Record,
    oracle: &mut O,
) -> Result<G::Record, O::Error> {
    // After a success the search goes on from the same place in the new list: the bolder cuts before
    // it have just failed, and are tried again only once the finer ones are used up.
    let mut resume_at = 0;
    'search: loop {
        let (limit, candidates) = (G::size(&best), G::simpler(&best));
        let (earlier, later) = candidates.split_at(resume_at.min(candidates.len()));
        for (place, candidate) in (earlier.len()..).zip(later).chain((0..).zip(earlier)) {
            if G::size(candidate) >= limit {
                continue;
            }
            match oracle.shows(candidate)? {
                Some(true) => {
                    (best, resume_at) = (candidate.clone(), place);
                    continue 'search;
                }
                Some(false) => {}
                None => break,
            }
        }
        return Ok(best);
    }
}
