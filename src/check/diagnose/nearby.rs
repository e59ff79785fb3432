//! Cases to test a claim on: those that are like the failed ones, and others.

use std::rc::Rc;

use itertools::Itertools;

use crate::check::harness::Harness;
use crate::check::suite::spread;
use crate::check::test_result::TestResult;
use crate::exercise::{BoxError, Exercise, TestCase, random};

/// Failed cases whose neighbours are taken, and how many of each.
const STARTS: usize = 4;
const NEIGHBOURS: usize = 150;
/// A case with more lines of output, or more bytes of input, has too many neighbours to list.
const LONGEST_START: usize = 300;
const LONGEST_INPUT: usize = 5000;
const OTHERS: usize = 300;

/// Cases that are one change away from failed ones, small and large, mixed.
pub fn neighbours_of<'r>(
    exercise: &dyn Exercise,
    failed: impl Iterator<Item = &'r Rc<TestResult>>,
) -> Vec<TestCase> {
    let short = failed
        .filter(|it| it.expected.len() <= LONGEST_START && it.case.input().len() <= LONGEST_INPUT);
    let failed = short.map(|it| &it.case).sorted_by_cached_key(|it| exercise.size(it));
    let neighbours = |it| spread(&exercise.inputs().variations(it), NEIGHBOURS);
    let mut cases =
        spread(failed.as_slice(), STARTS).into_iter().flat_map(neighbours).collect_vec();
    random::shuffle(&mut cases);
    cases
}

/// Tiny cases and random ones in turn. No suite's seed is likely to have given the random ones.
pub fn others(harness: &Harness) -> Result<Vec<TestCase>, BoxError> {
    let mut tiny = spread(&harness.shrinker.small_cases().collect_vec(), OTHERS);
    random::shuffle(&mut tiny);
    let random = harness.exercise.inputs().draw(u64::MAX, OTHERS)?;
    Ok(tiny.into_iter().interleave(random).collect())
}
