//! What is worth saying but is no failure: differences where the exercise is silent, and what the
//! compiler's sanitizers find.

use super::compare::Comparison;
use super::judge::Judge;
use super::trial::Trial;
use super::{Failure, Verdict, Warning, covering, map_in_parallel};
use crate::games::{BlankLines, Checkable, Silence};
use crate::program::{Crash, Ending, Error, Start};
use crate::text::{elide, on_one_line};

/// A sanitized program is slow to start, so it plays only the games that cover the most.
const SANITIZED_GAMES: usize = 24;

pub fn silences<G: Checkable>(judge: &Judge<'_, G>) -> Result<Vec<Warning>, Error> {
    let mut warnings = Vec::new();
    for silence in G::silences() {
        for game in &silence.games {
            if judge.probe(game)?.failed() {
                warnings.push(Warning { is_minor: !silence.is_likely, ..warning(&silence, game) });
                break;
            }
        }
    }
    Ok(warnings)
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
    Warning::new(silence.id, message)
}

fn in_brief(game: &impl ToString) -> String {
    elide(&on_one_line(&game.to_string()), 48)
}

/// For a program that is right only because its judge trims the start of the output.
pub fn leading_blank_line<G: Checkable>(judge: &Judge<'_, G>) -> Option<Warning> {
    let is_trimmed = matches!(judge.comparison, Comparison::Tolerant(BlankLines::AtBothEnds));
    let starts_blank =
        |output: &str| output.lines().next().is_some_and(|line| line.trim_ascii().is_empty());
    let message = "The output starts with an empty line. The exercise's judge usually skips that, \
                   but a stricter one would not.";
    let is_found = is_trimmed && judge.trials().iter().any(|trial| starts_blank(&trial.output));
    is_found.then(|| Warning::new("leading-blank-line", message))
}

/// For a game that got the verdict `failed` in one run, and `other` in another.
pub fn unsteady(failed: Verdict, other: Verdict) -> Warning {
    let then = match other {
        Verdict::Accepted => "passed it".to_owned(),
        _ if other == failed => "printed something else".to_owned(),
        _ => format!("got the verdict \"{}\"", other.title()),
    };
    let is_near = |limit| failed != other && [failed, other].contains(&limit);
    let advice = match is_near(Verdict::TimeLimit) || is_near(Verdict::MemoryLimit) {
        true => "It may simply be close to that limit.",
        false => "Look for randomness, clocks, threads, or memory that was never set.",
    };
    let message = format!(
        "The program answers the same game differently: another run {then}. No mistake can be \
         named. {advice}"
    );
    Warning::new("nondeterministic", message)
}

/// Plays some games on a C or C++ program's sanitized build. That gives the crashes among
/// `failures` their lines, and the first other finding becomes a warning.
pub fn sanitize<G: Checkable>(
    judge: &Judge<'_, G>,
    failures: &mut [Failure],
) -> Result<Option<Warning>, Error> {
    let quick = judge.trials().iter().filter(|trial| !trial.is_slow());
    let quick: Vec<G::Record> = quick.map(|trial| trial.record.clone()).collect();
    let shown = failures.iter().filter(|failure| !failure.verdict.is_limit());
    let shown: Vec<G::Record> = shown.filter_map(|failure| G::parse(&failure.input).ok()).collect();
    if quick.is_empty() && shown.is_empty() {
        return Ok(None);
    }
    let Some(program) = judge.program.sanitized()? else { return Ok(None) };
    let comparison = judge.comparison;
    let finding = |game: &&G::Record| -> Result<Option<(String, Crash)>, Error> {
        Ok(match Trial::<G>::play(&program, game, comparison, Start::Fresh)?.ending {
            Ending::Crashed(crash) => Some((game.to_string(), crash)),
            _ => None,
        })
    };
    let findings = |games: &[&G::Record]| -> Result<Vec<(String, Crash)>, Error> {
        map_in_parallel(games, judge.jobs, finding)
            .into_iter()
            .filter_map(Result::transpose)
            .collect()
    };

    // The games in the report come first, as their reader has them at hand.
    let mut found = findings(&shown.iter().collect::<Vec<_>>())?;
    if found.is_empty() {
        let mut sample = covering::<G>(&quick, SANITIZED_GAMES);
        sample.sort_by_cached_key(|game| G::size(game));
        found = findings(&sample)?;
    }
    found.retain(|(input, finding)| !explains_a_crash(input, finding, failures));
    let Some((input, finding)) = found.first() else { return Ok(None) };
    let line = finding.line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let fault = format!("found a fault{line}: {} (game: {})", finding.message, in_brief(input));
    let message = match failures {
        [] => format!(
            "The output is right, but a sanitizer {fault}. It may go wrong on another machine."
        ),
        _ => format!("A sanitizer {fault}."),
    };
    Ok(Some(Warning::new("sanitizer", message)))
}

/// A native program dies without saying where. Adds `finding` to the crash in its game, if any.
fn explains_a_crash(input: &str, finding: &Crash, failures: &mut [Failure]) -> bool {
    let failure = failures.iter_mut().find(|failure| failure.input == input);
    let Some(crash) = failure.and_then(|failure| failure.crash.as_mut()) else { return false };
    if crash.line.is_none() && finding.line.is_some() {
        crash.line = finding.line;
        if finding.message != crash.message {
            crash.message = format!("{}: {}", crash.message, finding.message);
        }
    }
    crash.line == finding.line
}
