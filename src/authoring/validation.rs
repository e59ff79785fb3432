//! What an exercise must pass before it judges anybody. `verify` goes through the same steps.

use super::programs::starter;
use crate::check::{self, DEFAULT_CASES, Start};
use crate::exercise::{BoxError, Inputs, TestCase};
use crate::process::Options;
use crate::teacher_exercise::{
    ExerciseFault, Reference, TeacherExercise, TeacherProgram, WrongProgram, generator_requests,
};
use crate::toolchain::{self, remembered};

/// Names what is tested here, so that an exercise is tested again by a release that tests more.
const STEPS: &str = "validated 1";
/// Inputs on which the generator is tried.
const GENERATOR_TRIALS: usize = 40;
/// And the checker. Each takes four runs, one after the other.
const CHECKER_TRIALS: usize = 8;
/// The reference answers this many of the tests a second time.
const REPEATED_TESTS: usize = 320;
/// Each gives the items of a hashed set another order. Two items are in the same order under all
/// of them once in 16 times.
const HASH_SEEDS: usize = 4;

/// Tests the exercise, unless one with the same `texts` has passed before.
pub fn validate(
    exercise: &TeacherExercise,
    texts: &[String],
    options: &Options,
) -> Result<(), BoxError> {
    let conditions = format!("{STEPS} {} {}", options.confine, options.warm);
    let boundaries = remembered(texts.iter().chain([&conditions]), || {
        let boundaries = exercise.find_boundaries()?;
        exercise.add_boundaries(boundaries.clone());
        all_steps(exercise, options)?;
        Ok(boundaries)
    })?;
    exercise.add_boundaries(boundaries);
    Ok(())
}

fn all_steps(exercise: &TeacherExercise, options: &Options) -> Result<(), BoxError> {
    exercise.generator.iter().try_for_each(|it| generator(it, 0))?;
    let cases = check::accepted_suite(exercise, 0, DEFAULT_CASES, &[])?;
    if let Some(solution) = &exercise.reference {
        reference(exercise, solution, &cases, options)?;
    }
    if let Some(checker) = &exercise.checker {
        exercise.validate_checker(checker, &cases, CHECKER_TRIALS)?;
    }
    exercise.mistakes.iter().try_for_each(mistake)
}

pub fn generator(generator: &TeacherProgram, seed: u64) -> Result<(), BoxError> {
    let requests = generator_requests(seed, GENERATOR_TRIALS);
    let run = |start| generator.replies(requests.iter().map(String::as_str), start);
    if run(Start::Warm)? == run(Start::Fresh)? {
        return Ok(());
    }
    Err(ExerciseFault::FlakyGenerator(generator.file.name.clone()).into())
}

/// `cases` are those of a check, which the reference has answered.
pub fn reference(
    exercise: &TeacherExercise,
    reference: &Reference,
    cases: &[TestCase],
    options: &Options,
) -> Result<(), BoxError> {
    let TeacherProgram { file, runner, interface } = &reference.program;
    let name = file.name.clone();
    let is_example = |case: &TestCase| exercise.examples.of(case).is_some();
    let makes_others = || !exercise.small().iter().all(is_example);
    if cases.iter().all(is_example) && makes_others() {
        return Err(ExerciseFault::ReferenceRefusesAll(name).into());
    }
    let repeated = check::spread(cases, REPEATED_TESTS);
    let parts = repeated.chunks(repeated.len().div_ceil(HASH_SEEDS).max(1));
    for (hash_seed, part) in (1..).zip(parts) {
        let options = Options { hash_seed, ..options.clone() };
        let limits = exercise.settings.teachers_limits();
        let again = TeacherProgram::new(file.clone(), limits, interface, &starter(&options));
        exercise.compare_with_reference(&again, part, Start::Warm)?;
    }
    let Some(what) = check::undefined_behaviour(exercise, &**runner, cases)? else { return Ok(()) };
    Err(ExerciseFault::UndefinedBehaviour { name, what: what.to_string() }.into())
}

pub fn mistake(wrong: &WrongProgram) -> Result<(), BoxError> {
    let Some(Err(error)) = wrong.program.as_ref().map(TeacherProgram::build) else { return Ok(()) };
    match error.downcast_ref() {
        Some(toolchain::Error::DoesNotCompile { .. }) => {
            Err(ExerciseFault::UnusableMistake(error.to_string()).into())
        }
        // That is no fault of the exercise, and costs only the mistake's name.
        Some(toolchain::Error::MissingToolchain { .. }) => Ok(()),
        _ => Err(error),
    }
}
