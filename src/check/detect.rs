//! Works out which exercise a program is for: from its text, or else from what it prints.

use itertools::Itertools;

use super::compare::Comparison;
use super::executor::Executor;
use super::run::Start;
use super::runner::Runner;
use crate::exercise::{BlankLines, BoxError, Exercise};
use crate::games::GameId;
use crate::language::Source;

/// One phrase alone, such as "try again", is also found in programs for other exercises.
const ENOUGH_PHRASES: usize = 2;

type Guess<'a> = Option<&'a dyn Exercise>;

/// The only exercise, or the one that the source's phrases give away, or else the file's name.
pub fn from_source<'a>(exercises: &[&'a dyn Exercise], source: &Source) -> Guess<'a> {
    if let &[only] = exercises {
        return Some(only);
    }
    let name = source.name().to_lowercase();
    let words: Vec<&str> = name.split(|letter: char| !letter.is_alphabetic()).collect();
    let is_in_name = |exercise: &&dyn Exercise| {
        usize::from(words.iter().any(|word| word.starts_with(exercise.name())))
    };
    by_phrases(exercises, source, ENOUGH_PHRASES)
        .or_else(|| clear_winner(exercises, exercises.iter().map(is_in_name).collect(), 1))
}

/// The game that a source's text or name suggests.
pub fn game_of(source: &Source) -> Option<&'static str> {
    from_source(&GameId::ALL.map(GameId::exercise), source).map(Exercise::name)
}

/// Runs each exercise's first example, and picks the one whose messages the program prints most.
pub fn from_output<'a>(
    exercises: &[&'a dyn Exercise],
    runner: &dyn Runner,
) -> Result<Guess<'a>, BoxError> {
    let mut scores = Vec::new();
    for &exercise in exercises {
        let executor = Executor::new(exercise, runner, Comparison::Tolerant(BlankLines::Anywhere));
        let first: Vec<_> = exercise.inputs().examples().into_iter().take(1).collect();
        let results = executor.run_all(executor.jobs(&first, Start::Fresh)?)?;
        let lines = results.iter().flat_map(|result| &result.lines);
        let is_familiar = |line: &&String| exercise.templates().iter().any(|it| it.matches(line));
        scores.push(lines.filter(is_familiar).count());
    }
    Ok(clear_winner(exercises, scores, 1))
}

/// The exercise with the most of its phrases in the source, if that is at least `least`.
pub fn by_phrases<'a>(exercises: &[&'a dyn Exercise], source: &Source, least: usize) -> Guess<'a> {
    let text = source.text().to_lowercase();
    let found = |exercise: &&dyn Exercise| {
        let phrases = exercise.game().map(|game| game.phrases()).unwrap_or_default();
        phrases.iter().filter(|&phrase| text.contains(phrase)).count()
    };
    clear_winner(exercises, exercises.iter().map(found).collect(), least)
}

/// The exercise that alone has the best of the `scores`, if that is at least `least`.
fn clear_winner<'a>(exercises: &[&'a dyn Exercise], scores: Vec<usize>, least: usize) -> Guess<'a> {
    let best = exercises.iter().zip(scores).max_set_by_key(|&(_, score)| score);
    let (&winner, score) = best.into_iter().exactly_one().ok()?;
    (score >= least).then_some(winner)
}
