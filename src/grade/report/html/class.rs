//! The teacher's page, on the whole class.

use askama::Template;

use super::blocks;
use crate::grade::report::words::{self, Lesson};
use crate::grade::{Class, PassedOver, Settings, Status, Submission};
use crate::report::span::Markup;
use crate::report::style::Tone;
use crate::report::view::Files;
use crate::text::{count, escape};

#[derive(Template)]
#[template(path = "class.html")]
struct ClassPage<'a> {
    class: &'a Class,
    settings: &'a Settings<'a>,
    mistakes: Vec<Lesson<'a>>,
    same_programs: Vec<Vec<&'a Submission>>,
    passed_over: Vec<&'a [PassedOver]>,
}

pub fn render(class: &Class, settings: &Settings) -> askama::Result<String> {
    let passed_over = class.passed_over.chunk_by(|one, next| one.reason == next.reason).collect();
    let (mistakes, same_programs) = (words::lessons(class), class.same_programs());
    ClassPage { class, settings, mistakes, same_programs, passed_over }.render()
}

impl ClassPage<'_> {
    const FILES: Files = Files::NearMarkedLines;

    /// How long a mistake's bar is, in percent of the longest.
    fn bar_length(&self, common: &Lesson<'_>) -> usize {
        100 * common.students.len() / self.mistakes[0].students.len()
    }
}

/// Whether there is more to say of a submission than its row in the table.
fn has_details(submission: &Submission) -> bool {
    let has_warnings = submission.report().is_some_and(|report| !report.warnings.is_empty());
    words::tone(submission) != Tone::Good || has_warnings
}
