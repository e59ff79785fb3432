//! Mutation testing: an exercise's tests should catch every likely mutant of its reference.
//!
//! `hunt` runs the mutants on inputs. For those that ordinary inputs do not catch, `crossings` makes
//! inputs at which a comparison only just holds, or only just fails. All work is counted in runs, so
//! that every machine finds the same inputs.

mod crossings;
mod hunt;
mod smallest;

use std::collections::HashSet;

use hunt::{Hunt, LONGEST_INPUT};
use itertools::Itertools;
pub use smallest::smallest_inputs;

use super::boundaries::may_use_floats;
use super::exercise::TeacherExercise;
use crate::check::{self, DEFAULT_CASES, spread};
use crate::exercise::{BoxError, Inputs, TestCase};
use crate::locate::reference_mutants::{ReferenceMutant, ReferenceMutants};

/// The runs for the three stages of the search. The first has a few more for each mutant.
const ORDINARY_RUNS: usize = 200;
const RUNS_FOR_A_MUTANT: usize = 4;
const CROSSING_RUNS: usize = 600;
const RANDOM_RUNS: usize = 150;
/// Only a program with very many mutants that make no difference needs more to be scored.
const SCORING_RUNS: usize = 4000;

const MOST_INPUTS: usize = 60;
const BOUNDARIES_TRIED: usize = 12;
const DRAWS: usize = 100;

/// How well some tests catch the mutants.
pub struct Score<'a> {
    pub mutants: usize,
    /// The likeliest first.
    pub missed: Vec<&'a ReferenceMutant>,
    /// Whether those have been tried on every test.
    pub is_exact: bool,
    /// If so, inputs that are exactly at a limit have been left out on purpose.
    pub uses_floats: bool,
}

/// A few inputs that catch as many of the `mutants` as possible. The reference accepts them all.
pub fn find_inputs(
    exercise: &TeacherExercise,
    mutants: &ReferenceMutants,
    boundaries: &[String],
) -> Result<Vec<String>, BoxError> {
    let Some(reference) = &exercise.reference else { return Ok(Vec::new()) };
    if mutants.all.is_empty() || exercise.has_fixed_tests() {
        return Ok(Vec::new());
    }
    let mut ordinary = match exercise.generator {
        // Its suite depends on the seed, and what is found here must not.
        Some(_) => [exercise.examples(), exercise.draw(0, DRAWS)?].concat(),
        None => check::suite(exercise, 0, DEFAULT_CASES, Vec::new()),
    };
    let has_every_input = exercise.generator.is_none() && ordinary.len() < DEFAULT_CASES;
    let boundaries = spread(boundaries, BOUNDARIES_TRIED).into_iter().map(TestCase::new);
    let after_examples = ordinary.len().min(exercise.examples.all().len() + 8);
    ordinary.splice(after_examples..after_examples, boundaries);
    let mut seen = HashSet::new();
    let mut is_wanted =
        |it: &TestCase| it.input().len() <= LONGEST_INPUT && seen.insert(it.input().to_owned());
    ordinary.retain(&mut is_wanted);
    let uses_floats = may_use_floats(&reference.program, ordinary.iter().map(TestCase::input));

    let mut hunt = Hunt::new(exercise, reference, mutants);
    hunt.runs_left = ORDINARY_RUNS + RUNS_FOR_A_MUTANT * mutants.all.len();
    hunt.try_on(&ordinary)?;
    let mut found = Vec::new();
    if let (Some(description), None) = (&exercise.description, &exercise.generator) {
        found = crossings::find(&mut hunt, description, uses_floats, CROSSING_RUNS)?;
    }
    // An input that catches a stubborn mutant is often exactly at a limit. With floating point,
    // right programs differ there, so only the crossings are safe.
    if !uses_floats {
        if !has_every_input && hunt.has_survivors() {
            let mut others = exercise.draw(1, DRAWS)?;
            others.retain(is_wanted);
            hunt.runs_left = RANDOM_RUNS;
            hunt.try_on(&others)?;
        }
        // The rarest are found last.
        found.splice(..0, hunt.kills.iter().rev().map(|(_, case)| case.clone()));
    }
    let mut inputs = Vec::new();
    for case in found.iter().unique_by(|it| it.input()).take(MOST_INPUTS) {
        inputs.extend(hunt.answer(case)?.map(|_| case.input().to_owned()));
    }
    Ok(inputs)
}

/// `cases` are those of a check, which the reference has answered.
pub fn score<'a>(
    exercise: &TeacherExercise,
    mutants: &'a ReferenceMutants,
    cases: &[TestCase],
) -> Result<Score<'a>, BoxError> {
    let reference = exercise.reference.as_ref().ok_or("the exercise has no reference")?;
    let key_cases = exercise.key_cases();
    let order = |case: &&TestCase| (!key_cases.contains(case), case.input().len() > LONGEST_INPUT);
    let cases = cases.iter().sorted_by_cached_key(order).cloned().collect_vec();
    let mut hunt = Hunt::new(exercise, reference, mutants);
    (hunt.runs_left, hunt.is_scoring) = (SCORING_RUNS, true);
    hunt.try_on(&cases)?;
    if hunt.has_survivors() && hunt.traced.is_empty() {
        return Err("the mutant schemata do not run".into());
    }
    let missed = hunt.survivors().map(|it| &mutants.all[it]).collect();
    let is_exact = hunt.traced.len() == cases.len() && hunt.runs_left > 0;
    let uses_floats = may_use_floats(&reference.program, cases.iter().map(TestCase::input));
    Ok(Score { mutants: mutants.all.len(), missed, is_exact, uses_floats })
}
