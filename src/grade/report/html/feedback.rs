//! A page for each student. It is made from their own submissions alone, so it names nobody else.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, iter};

use askama::Template;
use itertools::Itertools;

use super::blocks;
use crate::grade::report::words;
use crate::grade::students::System;
use crate::grade::{Class, Columns, Settings, Status, Submission, earned, points_of, rounded};
use crate::report::span::Markup;
use crate::report::view::Files;
use crate::text::{escape, is_device, is_invisible};
use crate::whole_file::{caseless, real_place};

/// In characters, which may take four bytes each of the 255 that a file's name can have.
const LONGEST_FILE_NAME: usize = 55;

#[derive(Template)]
#[template(path = "feedback.html")]
pub struct Page<'a> {
    /// No other page has it, on any file system.
    pub file_name: String,
    /// All of one student's.
    submissions: &'a [Submission],
    settings: &'a Settings<'a>,
    /// For a homework.
    total: Option<String>,
}

/// The pages for `folder`, or for a zip. None takes the name of another report there.
pub fn feedback_pages<'a>(
    class: &'a Class,
    settings: &'a Settings<'a>,
    folder: Option<&Path>,
) -> Vec<Page<'a>> {
    let is_for_upload = folder.is_none() && class.system.is_some_and(System::takes_feedback);
    let (folder, columns) =
        (folder.and_then(|it| real_place(it).ok()), Columns::of(class, settings));
    let reports = settings.reports.iter().flat_map(|report| real_place(report));
    let mut taken: HashSet<String> = reports
        .filter(|report| report.parent() == folder.as_deref())
        .map(|report| caseless(&report.file_name().unwrap_or_default().to_string_lossy()))
        .collect();
    let page = |submissions: &'a [Submission]| {
        let stem = plain_name(submissions[0].student());
        // Canvas would read two numbers in a name as somebody's ids.
        let stem = if is_for_upload { stem.replace('_', "-") } else { stem };
        let numbered = (2..).map(|number| format!("{stem} ({number}).html"));
        let mut names = iter::once(format!("{stem}.html")).chain(numbered);
        let file_name = names.find(|it| taken.insert(caseless(it))).expect("the names never end");
        let total = words::total(submissions, &columns).filter(|_| settings.is_homework());
        Page { file_name, submissions, settings, total }
    };
    class.students().map(page).collect()
}

pub fn is_feedback_page(path: &Path) -> bool {
    path.is_file() && fs::read_to_string(path).is_ok_and(|it| it.contains("<title>Feedback for "))
}

/// Without what a file system or a shell would take for more than a letter.
fn plain_name(student: &str) -> String {
    let is_plain = |letter: char| match letter.is_ascii() {
        true => letter.is_ascii_alphanumeric() || " -".contains(letter),
        false => !is_invisible(letter),
    };
    let letters = student.chars().map(|letter| if is_plain(letter) { letter } else { '_' });
    let name: String = letters.take(LONGEST_FILE_NAME).collect();
    let needs_a_start = name.is_empty() || name.starts_with(['-', ' ']) || is_device(&name);
    if needs_a_start { format!("_{name}") } else { name }
}

impl<'a> Page<'a> {
    const FILES: Files = Files::All;

    fn name(&self) -> String {
        escape(&self.submissions[0].origin.student.name)
    }

    /// The best programs, and then what has no verdict. A homework keeps the order of its exercises.
    fn shown(&self) -> Vec<&'a Submission> {
        let shown = self.submissions.iter().filter(|it| !it.is_outdone());
        let names = self.settings.exercise_names();
        let place = |it: &Submission| {
            names.iter().position(|&name| it.exercise_name.as_deref() == Some(name))
        };
        shown.sorted_by_key(|it| (place(it).unwrap_or(names.len()), !it.counts)).collect()
    }

    fn outdone(&self) -> Vec<&'a Submission> {
        self.submissions.iter().filter(|submission| submission.is_outdone()).collect()
    }

    /// In a homework, the exercise of `submission` with its points.
    fn task(&self, submission: &Submission) -> Option<String> {
        let name = submission.exercise_name.as_deref()?;
        let points = points_of(name, self.settings);
        let share = |earned| format!(": {} of {} points", rounded(earned), rounded(points));
        Some(escape(name) + &earned(submission, points).map(share).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder_on_every_system() {
        assert_eq!(
            ["Ученик 1_17", "../a\\b:c", "-rf", "COM1", "", "a\u{202e}\n"].map(plain_name),
            ["Ученик 1_17", "___a_b_c", "_-rf", "_COM1", "_", "a__"]
        );
    }
}
