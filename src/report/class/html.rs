//! A class's results as one page that needs no other file. The templates escape all markup, and
//! the types here spell out whatever would be invisible.

use askama::Template;

use super::{Standing, games_of, mistake_ids, title, unexplained_note};
use crate::check::{Failure, Limits};
use crate::grade::{Class, CommonMistake, Outcome, PassedOver, Settings, Submission};
use crate::report::diff::{self, LineDiff};
use crate::report::terminal::ending;
use crate::text::{count, elide, escape, escape_lines};

/// Characters shown of a line that differs, and of a whole output.
const LONGEST_LINE: usize = 160;
const LONGEST_OUTPUT: usize = 2000;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    class: &'a Class,
    settings: &'a Settings<'a>,
    mistakes: Vec<CommonMistake<'a>>,
    passed_over: Vec<&'a [PassedOver]>,
}

/// One failing game, beside what went wrong in it.
#[derive(Template)]
#[template(path = "failure.html")]
struct FailureView<'a> {
    failure: &'a Failure,
    diff: LineDiff,
    /// What the program did in place of ending normally.
    ending: Option<String>,
}

pub fn render(class: &Class, settings: &Settings) -> askama::Result<String> {
    let passed_over = class.passed_over.chunk_by(|one, next| one.reason == next.reason).collect();
    Page { class, settings, mistakes: class.mistakes(), passed_over }.render()
}

impl Page<'_> {
    /// How long a mistake's bar is, in percent of the longest.
    fn bar_length(&self, common: &CommonMistake<'_>) -> usize {
        100 * common.students.len() / self.mistakes[0].students.len()
    }
}

impl<'a> FailureView<'a> {
    fn new(failure: &'a Failure, limits: Limits) -> Self {
        let [expected, actual] = [&failure.difference.expected, &failure.difference.actual]
            .map(|line| line.as_deref().unwrap_or_default());
        let diff = diff::compare(expected, actual, LONGEST_LINE);
        Self { failure, diff, ending: ending(failure, limits) }
    }

    fn is_wrong_step(&self, line: &usize) -> bool {
        self.failure.step.as_ref().is_some_and(|step| step.input_line == *line)
    }

    fn crash_line(&self) -> Option<u32> {
        self.failure.crash.as_ref()?.line
    }
}

/// Whether there is more to say of a submission than its row in the table.
fn has_details(submission: &Submission) -> bool {
    match &submission.outcome {
        Outcome::Judged(report) => {
            Standing::of(submission) == Standing::Failed || !report.warnings.is_empty()
        }
        Outcome::NotJudged(_) => true,
        Outcome::NoProgram => false,
    }
}

fn style_class(submission: &Submission) -> &'static str {
    match Standing::of(submission) {
        Standing::Passed => "passed",
        Standing::Failed => "failed",
        Standing::Unscored => "unscored",
    }
}

fn output(text: &str) -> String {
    escape_lines(&elide(text, LONGEST_OUTPUT))
}

fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
