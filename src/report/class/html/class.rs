//! The teacher's page, on the whole class.

use askama::Template;

use super::style_class;
use super::submission::SubmissionView;
use crate::grade::{Class, PassedOver, Settings, Submission};
use crate::report::class::{
    Lesson, SAME_PROGRAMS, SAME_PROGRAMS_CAVEAT, Standing, capitalized, exercise_heading, lessons,
    mistake_ids, remarks, scope, shared_difference, title, unexplained_note,
};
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
    let (mistakes, same_programs) = (lessons(class), class.same_programs());
    ClassPage { class, settings, mistakes, same_programs, passed_over }.render()
}

impl ClassPage<'_> {
    /// How long a mistake's bar is, in percent of the longest.
    fn bar_length(&self, common: &Lesson<'_>) -> usize {
        100 * common.students.len() / self.mistakes[0].students.len()
    }

    fn details<'a>(&self, submission: &'a Submission) -> SubmissionView<'a> {
        SubmissionView { submission, limits: self.settings.options.limits, shows_all_source: false }
    }
}

/// Whether there is more to say of a submission than its row in the table.
fn has_details(submission: &Submission) -> bool {
    let has_warnings = submission.report().is_some_and(|report| !report.warnings.is_empty());
    Standing::of(submission) != Standing::Passed || has_warnings
}
