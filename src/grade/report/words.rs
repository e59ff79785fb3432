//! What several formats of a class report say. The words about one program are in `report::words`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use crate::check::{Failure, OracleKind, Verdict};
use crate::exercise;
use crate::grade::{Class, SharedDifference, Status, Submission};
use crate::report::style::Tone;
use crate::report::words;
use crate::teacher_exercise::{brief, the_input};
use crate::text::{count, elide, escape, on_one_line};

pub const SAME_PROGRAMS: &str = "The same apart from names, comments and spacing";
pub const SAME_PROGRAMS_CAVEAT: &str = "This does not show copying: short programs, and those that follow one lesson, are often alike.";

pub fn tone(submission: &Submission) -> Tone {
    match submission.report().map(|report| report.verdict) {
        Some(Verdict::Accepted) => Tone::Good,
        Some(_) => Tone::Bad,
        None => Tone::Caution,
    }
}

/// The outcome in words, such as `Wrong answer`.
pub fn title(submission: &Submission) -> &'static str {
    match &submission.status {
        Status::Judged(report, _) => words::verdict(report.verdict),
        Status::NotJudged(_) => "Not judged",
        Status::NoProgram(_) => "No program",
    }
}

pub fn mistake_ids(submission: &Submission) -> Vec<&str> {
    submission.mistakes().into_iter().map(|mistake| &*mistake.id).collect()
}

/// What else its row in a table says.
pub fn remarks(submission: &Submission) -> Vec<String> {
    let warnings = submission.report().map_or(0, |report| report.warnings.len());
    let remarks = [
        submission.is_outdone().then(|| "not the best attempt".to_owned()),
        (warnings > 0).then(|| count(warnings, "warning")),
    ];
    remarks.into_iter().flatten().collect()
}

/// The heading of the column that names each submission's exercise.
pub fn exercise_heading(class: &Class) -> &'static str {
    if class.is_for_games() { "Game" } else { "Exercise" }
}

/// One thing to teach next. Its texts are safe to show in a terminal.
pub struct Lesson<'a> {
    /// A mistake's id, or an input.
    pub label: String,
    /// The exercises, or that the mistake has no name.
    pub aside: String,
    pub summary: String,
    /// With the index of a submission of each.
    pub students: BTreeMap<&'a str, usize>,
}

/// The one that most students need comes first.
pub fn lessons(class: &Class) -> Vec<Lesson<'_>> {
    let named = class.mistakes().into_iter().map(|common| Lesson {
        label: escape(&common.mistake.id),
        aside: escape(&common.exercises.join(", ")),
        summary: escape(&common.mistake.summary),
        students: common.students,
    });
    let unnamed = class.same_inputs().into_iter().map(|group| Lesson {
        label: match on_one_line(group.failure.case.input()) {
            input if input.is_empty() => "nothing".into(),
            input => escape(&elide(&input, 60)),
        },
        aside: "their smallest failing input; the causes may differ".into(),
        summary: escape(&right_answer(group.failure)),
        students: group.students,
    });
    named.chain(unnamed).sorted_by_key(|lesson| Reverse(lesson.students.len())).collect()
}

fn right_answer(failure: &Failure) -> String {
    if let (Some(call), OracleKind::ExpectedOutput(_)) = (&failure.call, failure.oracle) {
        let answer = brief(failure.difference.expected.as_deref().unwrap_or_default());
        return format!("in that test, {} should give {answer}", brief(&call.text));
    }
    let (input, answer) = (the_input(&failure.case), brief(&failure.expected));
    match failure.oracle {
        OracleKind::ExpectedOutput(_) => format!("{input} should give {answer}"),
        OracleKind::Checker => format!("{input} could give {answer}"),
        OracleKind::NormalEnd => format!("{input} should not make a program crash or hang"),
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
pub fn scope(submissions: &[Submission]) -> Option<String> {
    let scope = submissions.iter().find_map(|each| each.report()?.scope.as_ref())?;
    Some(escape(words::scope(scope)))
}

/// Mentions the failures that the list of mistakes leaves out.
pub fn unexplained_note(class: &Class) -> Option<String> {
    let unexplained = class.unexplained_count();
    let submissions = count(unexplained, "submission");
    (unexplained > 0).then(|| format!("Not counted here: {submissions} with no mistake named."))
}
