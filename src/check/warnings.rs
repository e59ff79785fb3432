//! Finds what a check warns about.

use super::compare::Comparison;
use super::detect::game_of;
use super::findings::{Sentinel, Warning};
use super::harness::Harness;
use super::report::Report;
use crate::exercise::{BlankLines, BoxError, Exercise, TestCase, Unspecified};
use crate::language::Source;

/// One for each kind of unspecified case on which the program differs.
pub fn unspecified(harness: &Harness) -> Result<Vec<Warning>, BoxError> {
    let mut warnings = Vec::new();
    for kind in harness.exercise.unspecified() {
        for case in &kind.cases {
            if harness.fresh_failure(case)?.is_some() {
                warnings.push(differs(&kind, case));
                break;
            }
        }
    }
    Ok(warnings)
}

/// For the user's own input, if the exercise gives no rule for it. This one is never minor, since
/// the user has asked about that very case.
pub fn of_own_case(exercise: &dyn Exercise, case: &TestCase) -> Option<Warning> {
    let kind = exercise.unspecified().into_iter().find(|kind| (kind.covers)(case))?;
    Some(differs(&Unspecified { is_likely: true, ..kind }, case))
}

fn differs(kind: &Unspecified, case: &TestCase) -> Warning {
    let &Unspecified { id, description, is_likely, .. } = kind;
    Warning::Unspecified { id, description, is_likely, case: case.clone() }
}

/// For a program that is right only because its judge trims the start of the output.
pub fn leading_blank_line(harness: &Harness) -> Option<Warning> {
    let is_trimmed =
        matches!(harness.executor.comparison, Comparison::Tolerant(BlankLines::AtBothEnds));
    let starts_blank =
        |output: &str| output.lines().next().is_some_and(|line| line.trim_ascii().is_empty());
    let mut outputs = harness.results().iter().map(|result| result.output.as_str());
    (is_trimmed && outputs.any(starts_blank)).then_some(Warning::LeadingBlankLine)
}

pub fn changed_argument(harness: &Harness) -> Option<Warning> {
    let changing = harness.results().iter().filter(|it| it.calls.changes_argument.is_some());
    let smallest = changing.min_by_key(|result| harness.exercise.size(&result.case))?;
    let function = smallest.calls.changes_argument.clone()?;
    Some(Warning::ChangesArgument { function, case: smallest.case.clone() })
}

pub fn other_game(report: &Report) -> Option<Warning> {
    let named =
        report.exercise.clone().filter(|_| report.is_game && !report.failures.is_empty())?;
    let likely = game_of(&report.source).filter(|&likely| likely != named)?;
    Some(Warning::OtherGame { likely, named })
}

/// What has to be done before an online judge takes a program.
pub fn of_source(source: &Source) -> impl Iterator<Item = Warning> {
    let others = source.files.iter().skip(source.cells.max(1));
    let others: Vec<String> = others.map(|file| file.name.clone()).collect();
    let warnings = [
        source.is_blank().then_some(Warning::EmptyFile),
        source.language.filter(|_| source.cells > 0).map(Warning::Notebook),
        (!others.is_empty()).then_some(Warning::SeveralFiles(others)),
    ];
    warnings.into_iter().flatten()
}

/// A word is a sentinel if a case with it fails, and passes once the word is replaced by another.
pub fn sentinels(harness: &Harness, words: &[String]) -> Result<Vec<Sentinel>, BoxError> {
    let Some(game) = harness.exercise.game() else { return Ok(Vec::new()) };
    let mut sentinels = Vec::new();
    for word in words {
        for case in game.cases_with(word) {
            let renamed = game.without_sentinel(&case, word);
            if renamed == case {
                break;
            }
            let Some(failed) = harness.fresh_failure(&case)? else { continue };
            if harness.fresh_failure(&renamed)?.is_none() {
                sentinels.push(Sentinel { word: word.clone(), case });
                break;
            }
            if failed.is_slow() {
                return Ok(sentinels);
            }
        }
    }
    Ok(sentinels)
}
