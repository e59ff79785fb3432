//! The start of a check: builds the program, and works out which exercise it is for.

use std::cell::OnceCell;

use super::baseline::Baseline;
use super::findings::Warning;
use super::judging::judge_program;
use super::report::Report;
use super::request::{Error, Listener, Progress, Request};
use super::runner::{Builder, Built, Runner};
use super::verdict::Verdict;
use super::{detect, warnings};
use crate::exercise::{BoxError, Exercise};
use crate::language::Source;

/// There is a baseline only for a program that runs, and fails.
pub fn check<'a>(
    request: &Request<'a>,
    builder: &dyn Builder,
    listener: Listener,
) -> Result<(Report, Option<Baseline<'a>>), Error> {
    listener(Progress::Building);
    let source = builder.source();
    let built = builder.build(source)?;
    let exercise = detect_exercise(request, source, &built)?;
    let (mut report, baseline) = match built.program {
        Ok(runner) => {
            let unclear = if source.is_blank() { Error::EmptyFile } else { Error::UnclearExercise };
            let exercise = exercise.ok_or(unclear)?;
            let (report, log) = judge_program(request, exercise, source, &*runner, listener)?;
            (report, log.map(|log| Baseline { exercise, runner, log, is_quick: OnceCell::new() }))
        }
        Err(message) => {
            let compile_error = Some(message);
            (Report { verdict: Verdict::CompileError, compile_error, ..Report::default() }, None)
        }
    };
    report.exercise = exercise.map(|exercise| exercise.name().to_owned());
    report.is_game = exercise.is_some_and(|exercise| exercise.game().is_some());
    report.has_calls = exercise.is_some_and(|exercise| exercise.interface().calls.is_some());
    report.source = source.clone();
    report.toolchain = built.toolchain;
    report.warnings.extend(built.warnings.into_iter().map(Warning::Language));
    report.warnings.extend(warnings::of_source(source));
    if source.is_blank() {
        // There is no code to ask about, and no line to find.
        report.failures.iter_mut().for_each(|failure| failure.notes.clear());
        return Ok((report, None));
    }
    report.warnings.extend(warnings::other_game(&report));
    Ok((report, baseline))
}

/// The check of a program that is built already, such as one of a teacher's wrong ones.
pub fn check_running(
    request: &Request,
    exercise: &dyn Exercise,
    runner: &dyn Runner,
) -> Result<Report, Error> {
    Ok(judge_program(request, exercise, &Source::default(), runner, &|_| {})?.0)
}

/// The exercise that a check would choose. The program is built only if its source does not tell.
pub fn exercise_of<'a>(
    request: &Request<'a>,
    builder: &dyn Builder,
) -> Result<&'a dyn Exercise, Error> {
    let source = builder.source();
    if let Some(exercise) = detect::from_source(&request.exercises, source) {
        return Ok(exercise);
    }
    detect_exercise(request, source, &builder.build(source)?)?.ok_or(Error::UnclearExercise)
}

fn detect_exercise<'a>(
    request: &Request<'a>,
    source: &Source,
    built: &Built,
) -> Result<Option<&'a dyn Exercise>, BoxError> {
    match (detect::from_source(&request.exercises, source), &built.program) {
        (Some(exercise), _) => Ok(Some(exercise)),
        (None, Ok(runner)) => detect::from_output(&request.exercises, &**runner),
        // It cannot be run, so one phrase is all there is to go by.
        (None, Err(_)) => Ok(detect::by_phrases(&request.exercises, source, 1)),
    }
}
