//! The test cases of a check, the same for the same seed.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;
use rand::seq::SliceRandom;

use crate::exercise::{BoxError, Exercise, TestCase, random};

/// Draws that may bring nothing new before an exercise counts as having no more to give.
const PATIENCE: usize = 1000;
/// How many times as many cases may be drawn, where an exercise refuses most.
const MOST_OVERDRAW: usize = 16;

/// Up to `count` different cases: the opening, and then aimed and random ones mixed, so that a
/// check that stops early has still seen a fair sample. `own` are aimed at one program.
pub fn suite(
    exercise: &dyn Exercise,
    seed: u64,
    count: usize,
    own: Vec<TestCase>,
) -> Vec<TestCase> {
    let mut rng = random::seeded(seed);
    let mut seen = HashSet::new();
    let mut is_new = |case: &TestCase| seen.insert(case.input().to_owned());
    let mut cases: Vec<TestCase> = opening(exercise).into_iter().filter(&mut is_new).collect();
    let opening = cases.len();
    cases.extend(exercise.inputs().edge_cases().into_iter().chain(own).filter(&mut is_new));
    let mut repeats = 0;
    while cases.len() < count
        && repeats < PATIENCE
        && let Some(case) = exercise.inputs().random(&mut rng)
    {
        if is_new(&case) {
            cases.push(case);
            repeats = 0;
        } else {
            repeats += 1;
        }
    }
    cases[opening..].shuffle(&mut rng);
    cases.truncate(count);
    cases
}

/// As [`suite`], with other cases in place of those that the exercise refuses.
pub fn accepted_suite(
    exercise: &dyn Exercise,
    seed: u64,
    count: usize,
    own: &[TestCase],
) -> Result<Vec<TestCase>, BoxError> {
    let (mut accepted, mut seen) = (Vec::new(), HashSet::new());
    let mut wanted = count;
    loop {
        let mut cases = suite(exercise, seed, wanted, own.to_vec());
        let is_last = cases.len() < wanted || wanted >= MOST_OVERDRAW * count;
        cases.retain(|case| seen.insert(case.input().to_owned()));
        let answers = exercise.expected(&cases)?.into_iter().zip(cases);
        accepted.extend(answers.filter_map(|(expected, case)| expected.and(Some(case))));
        if accepted.len() >= count || is_last {
            accepted.truncate(count);
            return Ok(accepted);
        }
        // A tenth more than the share so far calls for, so that one more round is mostly enough.
        let enough = wanted * count / accepted.len().max(1) * 11 / 10;
        wanted = enough.clamp(wanted + 1, MOST_OVERDRAW * count);
    }
}

/// The smallest case and the examples. They start every suite.
pub fn opening(exercise: &dyn Exercise) -> Vec<TestCase> {
    let cases = exercise.inputs().smallest().into_iter().chain(exercise.inputs().examples());
    // A check may stop at its first failure, and a guess must not keep it from the examples.
    cases.sorted_by_cached_key(|case| exercise.is_guess(case)).collect()
}

/// At most `most` of `items`, evenly spaced from the first on.
pub fn spread<T: Clone>(items: &[T], most: usize) -> Vec<T> {
    let stride = items.len().div_ceil(most).max(1);
    items.iter().step_by(stride).cloned().collect()
}

/// The places of the largest cases, by each measure on which an array's length or the running time
/// may depend.
pub fn largest<'c>(cases: impl IntoIterator<Item = &'c TestCase>) -> Vec<usize> {
    let measures = |case: &TestCase| {
        let input = case.input();
        let words = || input.split_ascii_whitespace();
        let numbers = || words().filter_map(|word| word.parse::<i64>().ok());
        let lengths = [
            words().count(),
            input.lines().count(),
            input.lines().map(str::len).max().unwrap_or(0),
            words().map(str::len).max().unwrap_or(0),
        ];
        let values = [numbers().max(), numbers().map(i64::saturating_neg).max()];
        [&lengths.map(|length| length as i64)[..], &values.map(Option::unwrap_or_default)].concat()
    };
    let measured: Vec<Vec<i64>> = cases.into_iter().map(measures).collect();
    let ways = 0..measured.first().map_or(0, Vec::len);
    let largest = |way: usize| (0..measured.len()).min_by_key(|&case| Reverse(measured[case][way]));
    ways.filter_map(largest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::DEFAULT_CASES;
    use crate::games::GameId;

    #[test]
    fn the_default_suite_has_every_aimed_case_and_room_for_random_ones() {
        for game in GameId::ALL.map(GameId::exercise) {
            let inputs = |cases: Vec<TestCase>| -> HashSet<String> {
                cases.iter().map(|case| case.input().to_owned()).collect()
            };
            let cases = inputs(suite(game, 0, DEFAULT_CASES, Vec::new()));
            let fixed = inputs([opening(game), game.inputs().edge_cases()].concat());
            assert_eq!(cases.len(), DEFAULT_CASES);
            assert!(
                cases.is_superset(&fixed) && fixed.len() + 150 <= cases.len(),
                "{}",
                fixed.len()
            );
        }
    }
}
