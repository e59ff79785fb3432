//! A row for each student, with the mark of their best program for each exercise.

use super::sheet::{self, as_text};
use crate::check::Verdict;
use crate::grade::{Class, Outcome, Settings, Submission};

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
    let origin = &submissions[0].origin;
    let mut cells =
        vec![as_text(&origin.student.name), origin.student.id.clone().unwrap_or_default()];
    let mut notes: Vec<String> =
        origin.is_late.then(|| "Handed in late.".into()).into_iter().collect();
    let best_for = |exercise| submissions.iter().find(|it| it.counts && it.exercise() == exercise);
    // It does not compile, and so shows no game.
    let mut unclear = best_for(None);
    let is_all_known = submissions.iter().all(|each| each.exercise().is_some());
    for &exercise in exercises {
        let best = best_for(Some(exercise)).or_else(|| unclear.take_if(|_| exercises.len() == 1));
        let mark = best.and_then(Submission::mark);
        cells.push(mark.map_or_else(String::new, |mark| mark.points.to_string()));
        let is_right =
            best.and_then(Submission::report).is_some_and(|it| it.verdict == Verdict::Accepted);
        match mark {
            Some(mark) if !is_right => {
                notes.push(format!("{exercise}: {}", mark.reasons.join(" ")))
            }
            None if is_all_known => notes.push(format!("No program for {exercise}.")),
            _ => {}
        }
    }
    notes.extend(
        unclear.map(|it| format!("{} does not compile, and shows no game.", it.origin.file)),
    );
    notes.extend(submissions.iter().filter_map(why_unscored));
    cells.push(as_text(&notes.join(" ")));
    cells
}

fn why_unscored(submission: &Submission) -> Option<String> {
    let reason = submission.why_unscored()?;
    Some(match submission.outcome {
        Outcome::NotJudged(_) => format!("Not judged ({}): {reason}.", submission.origin.file),
        _ => format!("No program: {reason}."),
    })
}
