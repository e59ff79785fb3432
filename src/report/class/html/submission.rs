//! All that is said of one submission, to the teacher and to its author alike.

use askama::Template;

use super::source::{self, FileView};
use crate::check::{Failure, Limits, Location, Report};
use crate::exercise::Nouns;
use crate::grade::Submission;
use crate::report::class::{capitalized, sentence};
use crate::report::diff::LineDiff;
use crate::report::wording::{self, expected_label, nothing_expected, nothing_printed, position};
use crate::text::{count, elide, escape, escape_lines};

/// Characters shown of a line that differs, and of a whole output.
const LONGEST_LINE: usize = 160;
const LONGEST_OUTPUT: usize = 2000;

#[derive(Template)]
#[template(path = "submission.html")]
pub struct SubmissionView<'a> {
    pub submission: &'a Submission,
    pub limits: Limits,
    /// Otherwise, only the source near a marked line is shown.
    pub shows_all_source: bool,
}

/// One failing input, beside what went wrong in it.
#[derive(Template)]
#[template(path = "failure.html")]
struct FailureView<'a> {
    failure: &'a Failure,
    nouns: Nouns,
    input: String,
    diff: LineDiff,
    /// What the program did in place of ending normally.
    ending: Option<String>,
    /// How the failure's count stands to the others', if there are others.
    share: Option<String>,
}

impl SubmissionView<'_> {
    fn failure<'a>(&self, report: &Report, failure: &'a Failure) -> FailureView<'a> {
        let diff = wording::line_diff(failure, LONGEST_LINE);
        // A wrong step has to be in view, wherever it is.
        let whole = failure.case.input();
        let input = if failure.step.is_some() { whole.into() } else { output(whole) };
        let ending = wording::ending(failure, self.limits);
        let has_share = report.failures.len() > 1 && !failure.mistakes.is_empty();
        let share = has_share.then(|| wording::share(failure, report));
        FailureView { failure, nouns: report.nouns, input, diff, ending, share }
    }

    fn files(&self, report: &Report) -> Vec<FileView> {
        source::files(report, self.shows_all_source)
    }
}

impl FailureView<'_> {
    fn is_wrong_step(&self, line: &usize) -> bool {
        self.failure.step.as_ref().is_some_and(|step| step.input_line == *line)
    }

    fn crash_place(&self) -> Option<String> {
        Some(escape(&self.failure.crash.as_ref()?.place.as_ref()?.to_string()))
    }
}

fn places(report: &Report, location: &Location) -> String {
    capitalized(&wording::places(&report.source, location.lines.iter()))
}

fn output(text: &str) -> String {
    escape_lines(&elide(text, LONGEST_OUTPUT))
}
