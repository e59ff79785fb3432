//! What an exercise must pass before it judges anybody. `verify` goes through the same steps.

use super::programs::launcher;
use crate::check::{self, DEFAULT_CASES, Start};
use crate::exercise::{BoxError, Inputs, TestCase};
use crate::interface::{Interface, files};
use crate::locate::contained;
use crate::locate::reference_mutants::ReferenceMutants;
use crate::process::Options;
use crate::program::Solution;
use crate::teacher_exercise::{
    AimedInputs, ExerciseFault, Reference, TeacherExercise, TeacherProgram, WrongProgram,
    generator_requests, mutants,
};
use crate::toolchain::{self, remembered};

/// Names what is tested here, so that an exercise is tested again by a release that tests more.
const STEPS: &str = "validated 2";
/// Inputs on which the generator is tried.
const GENERATOR_TRIALS: usize = 40;
/// Inputs on which the checker is tried. Each takes four runs, one after the other.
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
    let aimed = remembered(texts.iter().chain([&conditions]), || {
        let mutants =
            if exercise.has_fixed_tests() { None } else { reference_mutants(exercise, options) };
        let aimed = aim(exercise, mutants.as_ref())?;
        drop(mutants);
        all_steps(exercise, options)?;
        Ok(aimed)
    })?;
    exercise.add_inputs(aimed);
    Ok(())
}

/// The reference's mutants, if it has any that can run here. An exercise works without them, so
/// neither a bug nor trouble with them may stop it.
pub fn reference_mutants(
    exercise: &TeacherExercise,
    options: &Options,
) -> Option<ReferenceMutants> {
    let reference = &exercise.reference.as_ref()?.program;
    let (limits, interface) = (exercise.settings.teachers_limits(), exercise.interface.clone());
    let solution = Solution::of(&reference.file, &Options { limits, interface, ..options.clone() });
    contained(|| ReferenceMutants::of(&solution, exercise.interface.clone(), &*reference.runner))
        .ok()?
}

/// Finds the inputs that are aimed at the reference, and puts them into every check.
pub fn aim(
    exercise: &TeacherExercise,
    mutants: Option<&ReferenceMutants>,
) -> Result<AimedInputs, BoxError> {
    let boundaries = exercise.find_boundaries()?;
    let search = |mutants| contained(|| mutants::find_inputs(exercise, mutants, &boundaries)).ok();
    let aimed =
        AimedInputs { for_mutants: mutants.and_then(search).unwrap_or_default(), boundaries };
    exercise.add_inputs(aimed.clone());
    Ok(aimed)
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
    let TeacherProgram { file, runner, interface, .. } = &reference.program;
    let name = file.name.clone();
    let is_example = |case: &TestCase| exercise.examples.of(case).is_some();
    let makes_others = || !exercise.small().iter().all(is_example);
    if cases.iter().all(is_example) && makes_others() {
        return Err(ExerciseFault::ReferenceRefusesAll(name).into());
    }
    let is_blank = |reply: &Result<String, _>| reply.as_ref().is_ok_and(|it| it.trim().is_empty());
    if reference.replies(cases)?.iter().all(is_blank)
        && let Some(written) = uncompared_file(exercise, options)
    {
        return Err(ExerciseFault::OnlyWritesFiles { name, written }.into());
    }
    let repeated = check::spread(cases, REPEATED_TESTS);
    let parts = repeated.chunks(repeated.len().div_ceil(HASH_SEEDS).max(1));
    for (hash_seed, part) in (1..).zip(parts) {
        let options = Options { hash_seed, ..options.clone() };
        let limits = exercise.settings.teachers_limits();
        let again = TeacherProgram::new(file.clone(), limits, interface, &launcher(&options));
        exercise.compare_with_reference(&again, part, Start::Warm)?;
    }
    let Some(what) = check::undefined_behaviour(exercise, &**runner, cases)? else { return Ok(()) };
    Err(ExerciseFault::UndefinedBehaviour { name, what: what.to_string() }.into())
}

/// A file that the reference writes for its first example, in an exercise that compares none.
pub fn uncompared_file(exercise: &TeacherExercise, options: &Options) -> Option<String> {
    let reference = exercise.reference.as_ref().filter(|_| !exercise.interface.has_files)?;
    let interface = Interface { has_files: true, ..exercise.interface.clone() };
    let (file, limits) = (reference.program.file.clone(), exercise.settings.teachers_limits());
    let watched = TeacherProgram::new(file, limits, &interface, &launcher(options));
    let first = exercise.examples.all().first().map(|example| example.case.input());
    // An input that cannot be split into files and the rest shows nothing.
    let mut answers = watched.replies(first, Start::Warm).into_iter().flatten().flatten();
    let written = |answer: String| {
        files::split_answer(&answer).1.lines().find_map(files::name_in_heading).map(str::to_owned)
    };
    answers.find_map(written)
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
