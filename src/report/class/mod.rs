//! The results of a whole class, a file for each format, and the wording that they share.

pub mod csv;
pub mod gradebook;
pub mod html;
pub mod json;
pub mod junit;
pub mod paths;
mod sheet;
pub mod terminal;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::check::{Basis, Failure, Verdict};
use crate::custom::{brief, the_input};
use crate::exercise::{self, Nouns};
use crate::grade::{Class, Outcome, SharedDifference, Submission};
use crate::text::{count, escape};

const SAME_PROGRAMS: &str = "The same apart from names, comments and spacing";
const SAME_PROGRAMS_CAVEAT: &str = "This does not show copying: short programs, and those that follow one lesson, are often alike.";

/// How a submission stands, which decides its colour.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Passed,
    Failed,
    Unscored,
}

impl Standing {
    fn of(submission: &Submission) -> Self {
        match submission.report().map(|report| report.verdict) {
            Some(Verdict::Accepted) => Self::Passed,
            Some(_) => Self::Failed,
            None => Self::Unscored,
        }
    }
}

/// The outcome in words, such as `Wrong answer`.
fn title(submission: &Submission) -> &'static str {
    match &submission.outcome {
        Outcome::Judged(report, _) => report.verdict.title(),
        Outcome::NotJudged(_) => "Not judged",
        Outcome::NoProgram(_) => "No program",
    }
}

fn mistake_ids(submission: &Submission) -> Vec<&str> {
    submission.mistakes().into_iter().map(|mistake| &*mistake.id).collect()
}

/// What else its row in a table says.
fn remarks(submission: &Submission) -> Vec<String> {
    let warnings = submission.report().map_or(0, |report| report.warnings.len());
    let remarks = [
        submission.is_outdone().then(|| "not the best attempt".to_owned()),
        (warnings > 0).then(|| count(warnings, "warning")),
    ];
    remarks.into_iter().flatten().collect()
}

fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A reason, which is worded as an error message is, with a capital letter and a full stop.
fn sentence(reason: &str) -> String {
    capitalized(reason.trim_end_matches('.')) + "."
}

/// The heading of the column that names each submission's exercise.
fn exercise_heading(class: &Class) -> &'static str {
    if class.nouns() == Nouns::GAME { "Game" } else { "Exercise" }
}

/// One thing to teach next. Its texts are safe to show in a terminal.
struct Lesson<'a> {
    /// A mistake's id, or an input.
    label: String,
    /// The exercises, or that the mistake has no name.
    aside: String,
    summary: String,
    /// With the index of a submission of each.
    students: BTreeMap<&'a str, usize>,
}

/// The one that most students need comes first.
fn lessons(class: &Class) -> Vec<Lesson<'_>> {
    let named = class.mistakes().into_iter().map(|common| Lesson {
        label: escape(&common.mistake.id),
        aside: escape(&common.exercises.join(", ")),
        summary: escape(&common.mistake.summary),
        students: common.students,
    });
    let unnamed = class.same_inputs().into_iter().map(|group| Lesson {
        label: escape(brief(group.failure.case.input()).trim_matches('`')),
        aside: "their smallest failing input; the causes may differ".into(),
        summary: escape(&what_is_due(group.failure)),
        students: group.students,
    });
    let mut lessons: Vec<Lesson> = named.chain(unnamed).collect();
    lessons.sort_by_key(|lesson| Reverse(lesson.students.len()));
    lessons
}

fn what_is_due(failure: &Failure) -> String {
    let (input, answer) = (the_input(&failure.case), brief(&failure.expected));
    match failure.basis {
        Basis::ExpectedOutput(_) => format!("{input} should give {answer}"),
        Basis::Checker => format!("{input} could give {answer}"),
        Basis::NormalEnd => format!("{input} should not make a program crash or hang"),
    }
}

/// A warning, if half the class differs from the exercise in one way.
pub fn shared_difference(class: &Class) -> Option<String> {
    let SharedDifference { case, outcome, students, out_of } = class.shared_difference()?;
    let what = match outcome {
        exercise::Outcome::Prints(text) => format!("print {}", brief(text)),
        exercise::Outcome::Crashes => "crash".into(),
        _ => "exceed a limit".into(),
    };
    Some(escape(&format!(
        "{students} of {out_of} students differ from the exercise in the same way: for {} they all \
         {what}. Check that the statement allows that input, and agrees with the reference on it.",
        the_input(case)
    )))
}

/// What the checks could not find out. It is the same for all.
fn scope(submissions: &[Submission]) -> Option<String> {
    submissions.iter().find_map(|each| each.report()?.scope.as_deref()).map(escape)
}

/// Owns up to the failures that the list of mistakes leaves out.
fn unexplained_note(class: &Class) -> Option<String> {
    let unexplained = class.unexplained_count();
    let submissions = count(unexplained, "submission");
    (unexplained > 0).then(|| format!("Not counted here: {submissions} with no mistake named."))
}
