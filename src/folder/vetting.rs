//! What an exercise must pass before it judges anybody. `verify` goes through the same steps.

use super::programs::starter;
use crate::check::{self, DEFAULT_CASES, Start};
use crate::custom::{Custom, Fault, Program, Reference, WrongProgram, generator_requests};
use crate::exercise::{BoxError, Exercise, TestCase};
use crate::program::{self, Options};

/// Names what is tested here, so that an exercise is tested again by a release that tests more.
const STEPS: &str = "vetted 1";
/// Inputs on which the generator is tried.
const GENERATOR_TRIALS: usize = 40;
/// And the checker. Each takes four runs, one after the other.
const CHECKER_TRIALS: usize = 8;
/// The reference answers so many of the tests a second time.
const REPEATED_TESTS: usize = 320;
/// Each gives the items of a Python set another order. Two items are in the same order under all
/// of them once in 16 times.
const HASH_SEEDS: usize = 4;

/// Tests the exercise, unless one with the same `texts` has passed before.
pub fn vet(exercise: &Custom, texts: &[String], options: &Options) -> Result<(), BoxError> {
    let conditions = format!("{STEPS} {} {}", options.confine, options.warm);
    let boundaries = program::remembered(texts.iter().chain([&conditions]), || {
        let boundaries = exercise.find_boundaries()?;
        exercise.aim_at(boundaries.clone());
        all_steps(exercise, options)?;
        Ok(boundaries)
    })?;
    exercise.aim_at(boundaries);
    Ok(())
}

fn all_steps(exercise: &Custom, options: &Options) -> Result<(), BoxError> {
    exercise.generator.iter().try_for_each(|it| generator(it, 0))?;
    let cases = check::accepted_suite(exercise, 0, DEFAULT_CASES, &[])?;
    if let Some(solution) = &exercise.reference {
        reference(exercise, solution, &cases, options)?;
    }
    if let Some(checker) = &exercise.checker {
        let answered = cases.iter().filter(|case| exercise.has_answer(case));
        exercise
            .try_checker(checker, &answered.take(CHECKER_TRIALS).cloned().collect::<Vec<_>>())?;
    }
    exercise.mistakes.iter().try_for_each(mistake)
}

pub fn generator(generator: &Program, seed: u64) -> Result<(), BoxError> {
    let requests = generator_requests(seed, GENERATOR_TRIALS);
    let run = |start| generator.replies(requests.iter().map(String::as_str), start);
    if run(Start::Warm)? == run(Start::Fresh)? {
        return Ok(());
    }
    Err(fault(format!(
        "{} prints different inputs for one seed, so no check can be repeated.\nSeed its random \
         numbers with the first number that it reads.",
        generator.file.name
    )))
}

/// `cases` are those of a check, which the reference has answered.
pub fn reference(
    exercise: &Custom,
    reference: &Reference,
    cases: &[TestCase],
    options: &Options,
) -> Result<(), BoxError> {
    let Program { file, runner } = &reference.program;
    let name = &file.name;
    let is_example = |case: &TestCase| exercise.examples.of(case).is_some();
    let makes_others = || !exercise.small().iter().all(is_example);
    if cases.iter().all(is_example) && makes_others() {
        return Err(fault(format!(
            "{name} refuses every generated input, so only the examples would be tested.\nPut \
             more of its rules into input.txt, or write a generator."
        )));
    }
    let repeated = check::spread(cases, REPEATED_TESTS);
    let parts = repeated.chunks(repeated.len().div_ceil(HASH_SEEDS).max(1));
    for (hash_seed, part) in (1..).zip(parts) {
        let options = Options { hash_seed, ..options.clone() };
        let limits = exercise.settings.teachers_limits();
        let again = Program::new(file.clone(), limits, &starter(&options));
        exercise.compare_with_reference(&again, part, Start::Warm)?;
    }
    match check::undefined_behaviour(exercise, &**runner, cases)? {
        Some(what) => Err(fault(format!(
            "{name} has undefined behaviour, so its answers are a matter of chance. {what}\nMend \
             {name}."
        ))),
        None => Ok(()),
    }
}

pub fn mistake(wrong: &WrongProgram) -> Result<(), BoxError> {
    let Some(Err(error)) = wrong.program.as_ref().map(Program::build) else { return Ok(()) };
    match error.downcast_ref() {
        Some(program::Error::DoesNotCompile { .. }) => {
            Err(fault(format!("{error}\nMend it, or take it out of the exercise.")))
        }
        // That is no fault of the exercise, and costs only the mistake's name.
        Some(program::Error::MissingToolchain { .. }) => Ok(()),
        _ => Err(error),
    }
}

fn fault(message: String) -> BoxError {
    Fault::Other(message).into()
}
