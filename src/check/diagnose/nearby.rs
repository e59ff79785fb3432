//! Games to test a claim on: those that are like the failed ones, and others.

use std::iter;

use crate::check::judge::Judge;
use crate::check::shrink::SmallGames;
use crate::games::{Checkable, random};

/// Failed games whose neighbours are taken, and how many of each.
const STARTS: usize = 4;
const NEIGHBOURS: usize = 150;
/// A game with more lines than this has too many neighbours to list.
const LONGEST_START: usize = 300;
const OTHERS: usize = 300;

/// Games that are one change away from failed ones, small and large, in turn.
pub fn neighbours_of_failures<G: Checkable>(judge: &Judge<'_, G>) -> Vec<G::Record> {
    let failed = judge.trials().iter().filter(|trial| trial.failed());
    let mut failed: Vec<_> = failed.filter(|trial| trial.expected.len() <= LONGEST_START).collect();
    failed.sort_by_cached_key(|trial| G::size(&trial.record));
    let starts = spread(failed, STARTS);
    let mut games: Vec<G::Record> =
        starts.iter().flat_map(|trial| spread(G::simpler(&trial.record), NEIGHBOURS)).collect();
    random::shuffle(&mut games);
    games
}

/// Tiny games and random ones, which no suite's seed is likely to have given.
pub fn others<G: Checkable>(small: &SmallGames<G>) -> impl Iterator<Item = G::Record> + use<G> {
    let tiny = spread(small.iter().collect(), OTHERS);
    let mut tiny: Vec<G::Record> = tiny.into_iter().cloned().collect();
    random::shuffle(&mut tiny);
    let mut rng = random::seeded(u64::MAX);
    let random = iter::repeat_with(move || G::random(&mut rng));
    tiny.into_iter().zip(random).flat_map(<[G::Record; 2]>::from)
}

/// At most `most` of `items`, evenly spaced from the first on.
pub fn spread<T>(items: Vec<T>, most: usize) -> Vec<T> {
    let stride = items.len().div_ceil(most).max(1);
    items.into_iter().step_by(stride).collect()
}
