//! Cases to test a claim on: those that are like the failed ones, and others.

use std::iter;

use crate::check::judge::Judge;
use crate::check::shrink::Shrinker;
use crate::check::suite::spread;
use crate::exercise::{Exercise, TestCase, random};

/// Failed cases whose neighbours are taken, and how many of each.
const STARTS: usize = 4;
const NEIGHBOURS: usize = 150;
/// A case with more lines of output than this has too many neighbours to list.
const LONGEST_START: usize = 300;
const OTHERS: usize = 300;

/// Cases that are one change away from failed ones, small and large, mixed.
pub fn neighbours_of_failures(judge: &Judge) -> Vec<TestCase> {
    let short = judge.failed().filter(|result| result.expected.len() <= LONGEST_START);
    let mut failed: Vec<&TestCase> = short.map(|result| &result.case).collect();
    failed.sort_by_cached_key(|case| judge.exercise.size(case));
    let mut cases = Vec::new();
    for start in spread(&failed, STARTS) {
        cases.extend(spread(&judge.exercise.simpler(start), NEIGHBOURS));
    }
    random::shuffle(&mut cases);
    cases
}

/// Tiny cases and random ones in turn. No suite's seed is likely to have given the random ones.
pub fn others(exercise: &dyn Exercise, shrinker: &Shrinker) -> impl Iterator<Item = TestCase> {
    let mut tiny = spread(&shrinker.small_cases().collect::<Vec<_>>(), OTHERS);
    random::shuffle(&mut tiny);
    let mut rng = random::seeded(u64::MAX);
    let random = iter::repeat_with(move || exercise.random(&mut rng));
    tiny.into_iter().zip(random).flat_map(|(tiny, random)| iter::once(tiny).chain(random))
}
