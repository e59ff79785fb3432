//! Tells a student's programs from the code that merely lies beside them.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::find::{Listing, SourceFile};
use super::{PassedOver, Reason, Settings};
use crate::check::{self, Builder, Request};
use crate::exercise::{BoxError, Exercise, Nouns, Outcome};
use crate::games::GameId;
use crate::program::{Solution, map_in_parallel};

/// Examples on which a file is tried, for an exercise that has no phrases to know it by.
const TRIED_EXAMPLES: usize = 4;

/// What a source file turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Solution,
    /// No solution to what is graded.
    Other(Reason),
    /// The check will tell.
    Unknown,
}

/// Passes over the other files of each student who has a solution. For a student who has none,
/// every file is kept, since any of them may be the attempt.
pub fn set_aside(found: &mut Listing, settings: &Settings) {
    let mut file_counts = HashMap::new();
    for source in &found.sources {
        *file_counts.entry(&source.student).or_insert(0) += 1;
    }
    let kinds = map_in_parallel(&found.sources, settings.options.jobs, |source| {
        if file_counts[&source.student] > 1 { kind(source, settings) } else { FileKind::Unknown }
    });
    let sources: Vec<_> = mem::take(&mut found.sources).into_iter().zip(kinds).collect();
    let solutions = sources.iter().filter(|(_, kind)| *kind == FileKind::Solution);
    let solvers: HashSet<String> = solutions.map(|(source, _)| source.student.clone()).collect();
    for (source, kind) in sources {
        match kind {
            FileKind::Other(reason) if solvers.contains(&source.student) => {
                found.passed_over.push(PassedOver { reason, path: source.path });
            }
            _ => found.sources.push(source),
        }
    }
}

fn kind(source: &SourceFile, settings: &Settings) -> FileKind {
    let graded = &settings.request.exercises;
    if let [exercise] = graded[..]
        && exercise.nouns() != Nouns::GAME
    {
        let kind = settings
            .with_solution(&source.file, |solution| Ok(kind_by_examples(exercise, solution)?));
        return kind.unwrap_or(FileKind::Unknown);
    }
    let any_game = Request::new(GameId::ALL.map(GameId::exercise).into());
    match settings.with_solution(&source.file, |solution| check::exercise_of(&any_game, solution)) {
        Ok(found) if graded.iter().any(|exercise| exercise.name() == found.name()) => {
            FileKind::Solution
        }
        Ok(_) => FileKind::Other(Reason::OtherGame),
        Err(check::Error::UnclearExercise) => FileKind::Other(Reason::Helper),
        Err(_) => FileKind::Unknown,
    }
}

fn kind_by_examples(exercise: &dyn Exercise, solution: &Solution) -> Result<FileKind, BoxError> {
    let Ok(runner) = solution.build(&solution.source().text)?.program else {
        return Ok(FileKind::Unknown);
    };
    let examples: Vec<_> = exercise.examples().into_iter().take(TRIED_EXAMPLES).collect();
    let outcomes = check::outcomes(exercise, &*runner, &examples)?;
    let is_silent = |outcome: &Outcome| matches!(outcome, Outcome::Prints(text) if text.is_empty());
    Ok(match outcomes.iter().all(|(_, outcome)| is_silent(outcome)) {
        true => FileKind::Other(Reason::Helper),
        false => FileKind::Solution,
    })
}
