//! What is worth saying, but is no failure.

use super::compare::Comparison;
use super::judge::Judge;
use super::report::{Verdict, Warning};
use super::source::Source;
use crate::exercise::{BlankLines, BoxError, Exercise, TestCase, Unspecified};
use crate::text::{elide, list, on_one_line};

/// One for each kind of unspecified case on which the program differs.
pub fn unspecified(judge: &Judge) -> Result<Vec<Warning>, BoxError> {
    let mut warnings = Vec::new();
    for kind in judge.exercise.unspecified() {
        for case in &kind.cases {
            if judge.probe(case)?.is_some() {
                warnings.push(Warning { is_minor: !kind.is_likely, ..differs(&kind, case) });
                break;
            }
        }
    }
    Ok(warnings)
}

/// The warning that stands in for a failure, if what is right for its case is unspecified.
pub fn excuse(exercise: &dyn Exercise, case: &TestCase) -> Option<Warning> {
    let kind = exercise.unspecified().into_iter().find(|kind| (kind.covers)(case))?;
    Some(differs(&kind, case))
}

fn differs(kind: &Unspecified, case: &TestCase) -> Warning {
    let message = format!(
        "The program differs when {} ({}). The exercise does not say what is right there.",
        kind.description,
        in_brief(case),
    );
    Warning::new(kind.id, message)
}

pub fn in_brief(case: &TestCase) -> String {
    elide(&on_one_line(case.input()), 48)
}

/// For a program that is right only because its judge trims the start of the output.
pub fn leading_blank_line(judge: &Judge) -> Option<Warning> {
    let is_trimmed =
        matches!(judge.tester.comparison, Comparison::Tolerant(BlankLines::AtBothEnds));
    let starts_blank =
        |output: &str| output.lines().next().is_some_and(|line| line.trim_ascii().is_empty());
    let message = "The output starts with an empty line. The exercise's judge usually skips that, \
                   but a stricter one would not.";
    let is_found = is_trimmed && judge.results().iter().any(|result| starts_blank(&result.output));
    is_found.then(|| Warning::new("leading-blank-line", message))
}

/// For a case that got the verdict `failed` in one run, and `other` in another.
pub fn unsteady(exercise: &dyn Exercise, failed: Verdict, other: Verdict) -> Warning {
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
        "The program answers the same {} differently: another run {then}. No mistake can be \
         named. {advice}",
        exercise.nouns().input,
    );
    Warning::new("nondeterministic", message)
}

/// What has to be done before an online judge takes a program.
pub fn of_source(source: &Source) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if source.is_blank() {
        warnings.push(Warning::new("empty-file", "The file is empty. Has it been saved?"));
    }
    if source.cells > 0 {
        let message = "The notebook's code cells were run from top to bottom. An online judge \
                           wants one .py file, so copy them into one before you submit.";
        warnings.push(Warning::new("notebook", message));
    }
    let others = source.files.iter().skip(source.cells.max(1));
    let others: Vec<&str> = others.map(|file| file.name.as_str()).collect();
    if !others.is_empty() {
        let message = format!(
            "The program also uses {}. An online judge wants one file, so put all the code \
                 into one before you submit.",
            list(&others)
        );
        warnings.push(Warning::new("several-files", message));
    }
    warnings
}
