//! What is worth saying but is no failure: differences where the exercise is silent, and what the
//! compiler's sanitizers find.

use super::judge::Judge;
use super::trial::Trial;
use super::{Failure, Warning, covering, map_in_parallel};
use crate::games::{Checkable, Silence};
use crate::program::{Ending, Error, Start};
use crate::text::{elide, on_one_line};

/// A sanitized program is slow to start, so it plays only the games that cover the most.
const SANITIZED_GAMES: usize = 24;

pub fn silences<G: Checkable>(judge: &Judge<'_, G>) -> Result<Vec<Warning>, Error> {
    let (program, comparison) = (judge.program, judge.comparison);
    let probe = |silence: &Silence<G::Record>| {
        for game in &silence.games {
            if Trial::<G>::play(program, game, comparison, Start::Warm)?.failed() {
                return Ok(Some(warning(silence, game)));
            }
        }
        Ok(None)
    };
    map_in_parallel(&G::silences(), judge.jobs, probe)
        .into_iter()
        .filter_map(Result::transpose)
        .collect()
}

/// The warning that stands in for this failure, if the exercise is silent on its game.
pub fn excuse<G: Checkable>(trial: &Trial<G>) -> Option<Warning> {
    let silence = G::silences().into_iter().find(|silence| (silence.covers)(&trial.record))?;
    Some(warning(&silence, &trial.record))
}

fn warning<R: ToString>(silence: &Silence<R>, game: &R) -> Warning {
    let message = format!(
        "The program differs when {} ({}). The exercise does not say what is right there.",
        silence.description,
        in_brief(game),
    );
    Warning { id: silence.id, message }
}

fn in_brief(game: &impl ToString) -> String {
    elide(&on_one_line(&game.to_string()), 48)
}

pub fn sanitizers<G: Checkable>(
    judge: &Judge<'_, G>,
    games: &[G::Record],
) -> Result<Option<Warning>, Error> {
    let Some(program) = judge.program.sanitized()? else { return Ok(None) };
    let comparison = judge.comparison;
    let mut sample = covering::<G>(games, SANITIZED_GAMES);
    sample.sort_by_cached_key(|game| G::size(game));
    for trial in map_in_parallel(&sample, judge.jobs, |game| {
        Trial::<G>::play(&program, game, comparison, Start::Warm)
    }) {
        let trial = trial?;
        if let Ending::Crashed(crash) = &trial.ending {
            let line = crash.line.map(|line| format!(" on line {line}")).unwrap_or_default();
            let message = format!(
                "The output is right, but a sanitizer found a fault{line}: {} (game: {}). \
                 It may go wrong on another machine.",
                crash.message,
                in_brief(&trial.record),
            );
            return Ok(Some(Warning { id: "sanitizer", message }));
        }
    }
    Ok(None)
}

/// A native program dies without saying where, but its sanitized build does say.
pub fn locate_crashes<G: Checkable>(
    judge: &Judge<'_, G>,
    failures: &mut [Failure],
) -> Result<(), Error> {
    let mut unlocated = Vec::from_iter(failures.iter_mut().filter_map(|failure| {
        Some((
            G::parse(&failure.input).ok()?,
            failure.crash.as_mut().filter(|crash| crash.line.is_none())?,
        ))
    }));
    if !unlocated.is_empty()
        && let Some(program) = judge.program.sanitized()?
    {
        for (game, crash) in &mut unlocated {
            let ending = Trial::<G>::play(&program, game, judge.comparison, Start::Fresh)?.ending;
            if let Ending::Crashed(found) = ending
                && found.line.is_some()
            {
                crash.line = found.line;
                if found.message != crash.message {
                    crash.message = format!("{}: {}", crash.message, found.message);
                }
            }
        }
    }
    Ok(())
}
