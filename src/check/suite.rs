//! The games of a check, the same for the same seed.

use std::collections::HashSet;

use rand::seq::SliceRandom;

use crate::games::{Checkable, random};

pub const DEFAULT_GAMES: usize = 640;

/// Draws that may bring nothing new before a game counts as having no more to give.
const PATIENCE: usize = 10_000;

/// `count` different games: the smallest, the examples, and then aimed and random games mixed, so
/// that a check that stops early has still seen a fair sample.
pub fn suite<G: Checkable>(seed: u64, count: usize) -> Vec<G::Record> {
    suite_with::<G>(seed, count, Vec::new())
}

/// The same, with games that aim at one program in place of some random ones.
pub fn suite_with<G: Checkable>(seed: u64, count: usize, own: Vec<G::Record>) -> Vec<G::Record> {
    let mut rng = random::seeded(seed);
    let mut games = opening::<G>();
    let opening = games.len();
    let mut seen: HashSet<G::Record> = games.iter().cloned().collect();
    games.extend(G::aimed().into_iter().chain(own).filter(|game| seen.insert(game.clone())));
    let mut repeats = 0;
    while games.len() < count && repeats < PATIENCE {
        let game = G::random(&mut rng);
        if seen.insert(game.clone()) {
            games.push(game);
            repeats = 0;
        } else {
            repeats += 1;
        }
    }
    games[opening..].shuffle(&mut rng);
    games.truncate(count);
    games
}

/// The games that start every suite. They are always played in fresh processes.
pub fn opening<G: Checkable>() -> Vec<G::Record> {
    std::iter::once(G::smallest()).chain(G::examples()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GameId, with_game};

    #[test]
    fn the_default_suite_has_every_aimed_game_and_room_for_random_ones() {
        fn test<G: Checkable>() {
            let games: HashSet<G::Record> = suite::<G>(0, DEFAULT_GAMES).into_iter().collect();
            let fixed: HashSet<G::Record> = opening::<G>().into_iter().chain(G::aimed()).collect();
            assert_eq!(games.len(), DEFAULT_GAMES);
            assert!(
                games.is_superset(&fixed) && fixed.len() + 150 <= games.len(),
                "{}: {}",
                G::ID,
                fixed.len()
            );
        }
        GameId::all().iter().for_each(|&game| with_game!(game, G => test::<G>()));
    }
}
