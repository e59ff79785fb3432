//! The results of a whole class, a file for each format, and the wording that they share.

pub mod csv;
pub mod html;
pub mod json;
pub mod junit;
pub mod terminal;

use crate::check::Verdict;
use crate::grade::{Class, CommonMistake, Outcome, Submission};
use crate::text::count;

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
        Outcome::Judged(report) => report.verdict.title(),
        Outcome::NotJudged(_) => "Not judged",
        Outcome::NoProgram => "No program",
    }
}

fn mistake_ids(submission: &Submission) -> Vec<&str> {
    submission.mistakes().into_iter().map(|mistake| &*mistake.id).collect()
}

fn games_of(common: &CommonMistake<'_>) -> String {
    common.exercises.join(", ")
}

/// Owns up to the failures that the list of mistakes leaves out.
fn unexplained_note(class: &Class) -> Option<String> {
    let unexplained = class.unexplained_count();
    (unexplained > 0)
        .then(|| format!("{} failed with no mistake named.", count(unexplained, "submission")))
}
