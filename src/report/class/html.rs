//! A class's results as one page that needs no other file. The templates escape all markup, and
//! the types here spell out whatever would be invisible.

use askama::Template;

use super::{
    Lesson, Standing, exercise_heading, lessons, mistake_ids, scope, shared_difference, title,
    unexplained_note,
};
use crate::check::{Failure, Finding, Limits};
use crate::exercise::Nouns;
use crate::grade::{Class, Outcome, PassedOver, Settings, Submission};
use crate::report::diff::{LineDiff, Span};
use crate::report::source_line;
use crate::report::wording::{
    self, expected_label, line_numbers, nothing_expected, nothing_printed, position,
};
use crate::text::{count, elide, escape, escape_lines};

/// Characters shown of a line that differs, and of a whole output.
const LONGEST_LINE: usize = 160;
const LONGEST_OUTPUT: usize = 2000;
const LINES_AROUND_A_MARK: usize = 150;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    class: &'a Class,
    settings: &'a Settings<'a>,
    mistakes: Vec<Lesson<'a>>,
    passed_over: Vec<&'a [PassedOver]>,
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
}

/// Where a program's fault is, with its source.
#[derive(Template)]
#[template(path = "finding.html")]
struct FindingView<'a> {
    finding: &'a Finding,
}

struct SourceLine {
    number: usize,
    is_marked: bool,
    spans: Vec<Span>,
}

pub fn render(class: &Class, settings: &Settings) -> askama::Result<String> {
    let passed_over = class.passed_over.chunk_by(|one, next| one.reason == next.reason).collect();
    Page { class, settings, mistakes: lessons(class), passed_over }.render()
}

impl Page<'_> {
    /// How long a mistake's bar is, in percent of the longest.
    fn bar_length(&self, common: &Lesson<'_>) -> usize {
        100 * common.students.len() / self.mistakes[0].students.len()
    }
}

impl<'a> FailureView<'a> {
    fn new(failure: &'a Failure, nouns: Nouns, limits: Limits) -> Self {
        let diff = wording::line_diff(failure, LONGEST_LINE);
        // A wrong step has to be in view, wherever it is.
        let whole = failure.case.input();
        let input = if failure.step.is_some() { whole.into() } else { output(whole) };
        Self { failure, nouns, input, diff, ending: wording::ending(failure, limits) }
    }

    fn is_wrong_step(&self, line: &usize) -> bool {
        self.failure.step.as_ref().is_some_and(|step| step.input_line == *line)
    }

    fn crash_line(&self) -> Option<u32> {
        self.failure.crash.as_ref()?.line
    }
}

impl<'a> FindingView<'a> {
    fn new(finding: &'a Finding) -> Self {
        Self { finding }
    }

    /// All of a short source, and of a long one those near a mark.
    fn lines(&self) -> Vec<SourceLine> {
        let marked: Vec<_> = self.finding.locations.iter().flat_map(|it| &it.lines).collect();
        let mut lines = Vec::new();
        for (number, text) in (1..).zip(self.finding.source.text.trim_end().split('\n')) {
            let here = marked.iter().filter(|line| line.number == number);
            let marks: Vec<_> = here.clone().flat_map(|line| line.marks.clone()).collect();
            if marked.iter().any(|line| line.number.abs_diff(number) <= LINES_AROUND_A_MARK) {
                let spans = source_line::spans(&elide(text, LONGEST_OUTPUT), &marks);
                lines.push(SourceLine { number, is_marked: here.count() > 0, spans });
            }
        }
        lines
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
