//! A row for each student, with the mark of their best program for each exercise.

use super::sheet::{self, as_text};
use crate::check::{Verdict, Warning};
use crate::grade::{Class, Settings, Status, Submission};
use crate::report::words;

pub fn render(class: &Class, settings: &Settings) -> csv::Result<Vec<u8>> {
    let graded = &settings.request.exercises;
    let mut exercises: Vec<&str> = graded.iter().map(|exercise| exercise.name()).collect();
    // A game that nobody has written was not set.
    let is_written = |name| class.submissions.iter().any(|each| each.exercise() == Some(name));
    exercises.retain(|&name| graded.len() == 1 || is_written(name));

    let headings = [&["name", "id"], &exercises[..], &["note"]].concat();
    let mut rows: Vec<Vec<String>> = vec![headings.into_iter().map(as_text).collect()];
    rows.extend(class.students().map(|submissions| row(submissions, &exercises)));
    sheet::write(rows)
}

fn row(submissions: &[Submission], exercises: &[&str]) -> Vec<String> {
    let (student, is_late) = (&submissions[0].origin.student, submissions[0].origin.is_late);
    let mut cells = vec![as_text(&student.name), student.id.clone().unwrap_or_default()];
    let mut notes = Vec::from_iter(is_late.then(|| "Handed in late.".to_owned()));
    let best_for = |exercise| submissions.iter().find(|it| it.counts && it.exercise() == exercise);
    // It does not compile, and so shows no game. If only one was set, it must be for that.
    let mut unclear = best_for(None);
    let is_all_known = submissions.iter().all(|each| each.exercise().is_some());
    for &exercise in exercises {
        let best = best_for(Some(exercise)).or_else(|| unclear.take_if(|_| exercises.len() == 1));
        let Some(Status::Judged(report, mark)) = best.map(|best| &best.status) else {
            cells.push(String::new());
            notes.extend(is_all_known.then(|| format!("No program for {exercise}.")));
            continue;
        };
        cells.push(mark.points.to_string());
        let reasons = mark.reasons.iter().filter(|_| report.verdict != Verdict::Accepted);
        let findings = report.warnings.iter().filter(|it| matches!(it, Warning::Sanitizer { .. }));
        let findings = findings.map(|it| words::warning(it, report.nouns()));
        let said: Vec<_> = reasons.cloned().chain(findings).collect();
        if !said.is_empty() {
            notes.push(format!("{exercise}: {}", said.join(" ")));
        }
    }
    if let Some(unclear) = unclear {
        notes.push(format!("{} does not compile, and shows no game.", unclear.origin.file));
    }
    notes.extend(submissions.iter().filter_map(why_unscored));
    cells.push(as_text(&notes.join(" ")));
    cells
}

fn why_unscored(submission: &Submission) -> Option<String> {
    let reason = submission.why_unscored()?;
    Some(match submission.status {
        Status::NotJudged(_) => format!("Not judged ({}): {reason}.", submission.origin.file),
        _ => format!("No program: {reason}."),
    })
}
