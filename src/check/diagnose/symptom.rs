//! What it means for two cases to fail in the same way.

use std::rc::Rc;

use crate::check::run::Ending;
use crate::check::test_result::{TestResult, TestResults};
use crate::check::verdict::Verdict;
use crate::check::wrong_call::CallMistake;
use crate::exercise::{Exercise, Reach};
use crate::language::Place;

#[derive(Clone, PartialEq)]
pub enum Symptom {
    /// The kinds of the two lines where the output first differs.
    WrongLine {
        expected: LineKind,
        actual: LineKind,
    },
    /// The kind of error, and its line.
    Crash {
        error: String,
        place: Option<Place>,
    },
    CallMistake(CallMistake),
    /// Where inputs are guessed, the examples are one group, and so is each step beyond them.
    Reach(Reach, Verdict),
    /// Such as a limit that was passed.
    Other(Verdict),
}

#[derive(Clone, PartialEq)]
pub enum LineKind {
    Missing,
    /// By its place among the exercise's templates.
    Known(usize),
    /// With what the exercise can tell of it all the same.
    Unknown(Option<String>),
}

impl Symptom {
    pub fn of(exercise: &dyn Exercise, result: &TestResult) -> Self {
        let kind = |line: &Option<String>| {
            let Some(line) = line else { return LineKind::Missing };
            let known = exercise.templates().iter().position(|template| template.matches(line));
            known.map_or_else(
                || LineKind::Unknown(exercise.answer_key().kind_of_line(line)),
                LineKind::Known,
            )
        };
        if let Some(reach) = exercise.inputs().reach(&result.case).filter(|&it| it != Reach::Within)
        {
            return Self::Reach(reach, result.verdict);
        }
        if let Some(kind) = &result.calls.mistake {
            return Self::CallMistake(kind.clone());
        }
        match (&result.ending, &result.difference) {
            (Ending::Exited | Ending::Stopped, Some(difference)) => Self::WrongLine {
                expected: kind(&difference.expected),
                actual: kind(&difference.actual),
            },
            _ => Self::of_crash(result).unwrap_or(Self::Other(result.verdict)),
        }
    }

    fn of_crash(result: &TestResult) -> Option<Self> {
        let Ending::Crashed(crash) = &result.ending else { return None };
        // The rest of the message tends to hold the case's own numbers.
        let error = crash.message.split(|c: char| c == ':' || c.is_ascii_digit()).next();
        Some(Self::Crash { error: error.unwrap_or_default().into(), place: crash.place.clone() })
    }

    /// Whether both are wrong lines that agree in what was expected, or in what came.
    pub fn resembles(&self, other: &Self) -> bool {
        let Self::WrongLine { expected, actual } = self else { return false };
        // One guess may be a bad one, so a difference with another right answer is shown too.
        let is_guess = matches!(actual, LineKind::Unknown(Some(_)));
        matches!(other, Self::WrongLine { expected: theirs, actual: printed } if expected == theirs || actual == printed && !is_guess)
    }
}

/// Whether both go over one limit, or crash with one kind of error on one known line.
pub fn end_alike(one: &TestResult, other: &TestResult) -> bool {
    if one.is_over_limit() {
        return one.verdict == other.verdict;
    }
    let crash = Symptom::of_crash(one);
    matches!(crash, Some(Symptom::Crash { place: Some(_), .. }))
        && crash == Symptom::of_crash(other)
}

/// In the order of each symptom's first case.
pub fn group(exercise: &dyn Exercise, failed: &[Rc<TestResult>]) -> Vec<(Symptom, TestResults)> {
    let mut groups: Vec<(Symptom, TestResults)> = Vec::new();
    for result in failed {
        let symptom = Symptom::of(exercise, result);
        match groups.iter_mut().find(|(known, _)| *known == symptom) {
            Some((_, group)) => group.push(Rc::clone(result)),
            None => groups.push((symptom, vec![Rc::clone(result)])),
        }
    }
    groups
}
