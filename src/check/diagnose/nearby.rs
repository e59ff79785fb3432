//! Cases to test a claim on: those that are like the failed ones, and others.

use std::iter;

use itertools::Itertools;

use crate::check::harness::Harness;
use crate::check::suite::spread;
use crate::exercise::{TestCase, random};

/// Failed cases whose neighbours are taken, and how many of each.
const STARTS: usize = 4;
const NEIGHBOURS: usize = 150;
/// A case with more lines of output than this has too many neighbours to list.
const LONGEST_START: usize = 300;
const OTHERS: usize = 300;

/// Cases that are one change away from failed ones, small and large, mixed.
pub fn neighbours_of_failures(harness: &Harness) -> Vec<TestCase> {
    let short = harness.failed().filter(|result| result.expected.len() <= LONGEST_START);
    let failed = short.map(|it| &it.case).sorted_by_cached_key(|it| harness.exercise.size(it));
    let neighbours = |it| spread(&harness.exercise.inputs().shrink_candidates(it), NEIGHBOURS);
    let mut cases =
        spread(failed.as_slice(), STARTS).into_iter().flat_map(neighbours).collect_vec();
    random::shuffle(&mut cases);
    cases
}

/// Tiny cases and random ones in turn. No suite's seed is likely to have given the random ones.
pub fn others<'a>(harness: &Harness<'a>) -> impl Iterator<Item = TestCase> + use<'a> {
    let exercise = harness.exercise;
    let mut tiny = spread(&harness.shrinker.small_cases().collect_vec(), OTHERS);
    random::shuffle(&mut tiny);
    let mut rng = random::seeded(u64::MAX);
    let random = iter::repeat_with(move || exercise.inputs().random(&mut rng));
    tiny.into_iter().zip(random).flat_map(|(tiny, random)| iter::once(tiny).chain(random))
}
