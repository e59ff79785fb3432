//! Tests that a student cannot know, so that answers copied from a handout earn nothing.

use std::collections::HashSet;
use std::rc::Rc;

use super::report::Counts;
use super::suite;
use super::test_result::TestResult;
use crate::exercise::{BoxError, Exercise, TestCase};

/// There is one secret test for this many known ones. A small check gets one for each, up to
/// `FEW_SECRET`.
const KNOWN_PER_SECRET: usize = 4;
const FEW_SECRET: usize = 40;
/// This many times the wanted number are drawn, since some are known and some are refused.
const OVERDRAW: usize = 4;
/// In standard errors. By chance, a gap is this large once in 30,000 times.
const TELLING_GAP: f64 = 4.0;

/// Random cases that are neither among the `known` ones nor in a default check or handout.
pub fn cases(
    exercise: &dyn Exercise,
    seed: u64,
    known: &[TestCase],
) -> Result<Vec<TestCase>, BoxError> {
    let count = known.len().min(FEW_SECRET).max(known.len() / KNOWN_PER_SECRET);
    let usual = suite::suite(exercise, 0, super::DEFAULT_CASES, Vec::new());
    let mut seen: HashSet<String> =
        known.iter().chain(&usual).map(|case| case.input().to_owned()).collect();
    let mut drawn = exercise.inputs().draw(seed, OVERDRAW * count)?;
    drawn.retain(|case| seen.insert(case.input().to_owned()) && exercise.has_answer(case));
    let mut cases = Vec::new();
    for batch in drawn.chunks(count) {
        if cases.len() < count {
            let answered = batch.iter().zip(exercise.expected(batch)?);
            cases.extend(answered.filter_map(|(case, answer)| answer.map(|_| case.clone())));
        }
    }
    cases.truncate(count);
    Ok(cases)
}

/// Whether a program does so much worse on the `secret` tests that the `known` ones say nothing
/// about it.
pub fn outweigh(exercise: &dyn Exercise, secret: Counts, known: &[Rc<TestResult>]) -> bool {
    let all = Counts::of(known, known.len());
    if secret.failed == secret.run || all.failed == 0 {
        return gap(secret, all) >= TELLING_GAP;
    }
    // Examples and edge cases are unlike random ones, so an honest program may do better on them.
    let fixed = [suite::opening(exercise), exercise.inputs().edge_cases()].concat();
    let fixed: HashSet<&str> = fixed.iter().map(TestCase::input).collect();
    let mut random = known.to_vec();
    random.retain(|result| !fixed.contains(result.case.input()));
    gap(secret, Counts::of(&random, random.len())) >= TELLING_GAP
}

/// How much larger the share of failures is in `one`: the z of a two-proportion test. Where there
/// is nothing to compare, it is NaN, which reaches no threshold.
fn gap(one: Counts, other: Counts) -> f64 {
    let share = |failed: usize, run: usize| failed as f64 / run as f64;
    let pooled = share(one.failed + other.failed, one.run + other.run);
    let error = (pooled * (1.0 - pooled) * (share(1, one.run) + share(1, other.run))).sqrt();
    (share(one.failed, one.run) - share(other.failed, other.run)) / error
}
