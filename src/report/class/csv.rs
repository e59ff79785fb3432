//! A row for each submission. These columns are a promise: more may come at the end.

use serde::Serialize;

use super::sheet::{self, as_text};
use super::{mistake_ids, title};
use crate::grade::{Class, Submission};

#[derive(Serialize)]
struct Row {
    student: String,
    path: String,
    game: Option<String>,
    language: Option<&'static str>,
    verdict: &'static str,
    score: Option<usize>,
    games_passed: Option<usize>,
    games_run: Option<usize>,
    mistakes: String,
    note: String,
    mark: Option<usize>,
    mark_reasons: Option<String>,
    best: Option<&'static str>,
    name: String,
    id: Option<String>,
}

pub fn render(class: &Class) -> csv::Result<Vec<u8>> {
    sheet::write(class.submissions.iter().map(row))
}

fn row(submission: &Submission) -> Row {
    let (report, student) = (submission.report(), &submission.origin.student);
    let warnings = report.iter().flat_map(|report| &report.warnings);
    let mut notes: Vec<&str> = warnings.map(|warning| warning.message.as_str()).collect();
    notes.extend(submission.why_unscored());
    Row {
        student: as_text(&student.key),
        path: as_text(&submission.origin.path),
        game: submission.exercise().map(as_text),
        language: report.and_then(|report| report.source.language).map(|language| language.id()),
        verdict: title(submission),
        score: submission.score(),
        games_passed: report.map(|report| report.cases.run - report.cases.failed),
        games_run: report.map(|report| report.cases.run),
        mistakes: as_text(&mistake_ids(submission).join(" ")),
        note: as_text(&notes.join(" ")),
        mark: submission.mark().map(|mark| mark.points),
        mark_reasons: submission.mark().map(|mark| as_text(&mark.reasons.join(" "))),
        best: report.map(|_| if submission.counts { "yes" } else { "no" }),
        name: as_text(&student.name),
        id: student.id.clone(),
    }
}
