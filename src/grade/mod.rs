//! Judges and marks a class.
//!
//! A `download` lists its files, `students` tells whose each is, and the `roster` shares them out.
//! One student's `work` is sorted out of their `student_files`. If there are no `doubts` about who
//! is who, then come the `judging` and the `mark`, and the `class` holds all.

mod class;
mod doubts;
mod download;
mod fingerprint;
mod helpers;
mod judging;
mod lessons;
mod limits;
mod mark;
mod online_text;
mod roster;
mod settings;
mod student_files;
mod students;
mod submission;
mod work;

use std::path::Path;

pub use class::{Class, PassedOver, Reason};
pub use download::Error;
pub use lessons::SharedDifference;
pub use mark::{Costs, Mark};
use roster::Roster;
pub use roster::first_handed_in;
pub use settings::Settings;
pub use submission::{Outcome, Submission};

use crate::program::map_in_parallel;

/// What the grading is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// It is known how many different programs there are to judge.
    Found(usize),
    /// One more of them is done.
    Judged,
}

/// Judges every submission in the folder or zip file at `path`.
pub fn grade(
    path: &Path,
    settings: &Settings,
    listener: &(dyn Fn(Progress) + Sync),
) -> Result<Class, Error> {
    let teachers_own = [&settings.options.hidden[..], &settings.reports].concat();
    let roster = Roster::open(path, &teachers_own)?;
    let download = &roster.download;
    let mut settings = settings.clone();
    settings.options.hidden.push(path.to_owned());

    let (students, mut passed_over) = roster.by_student();
    let works = map_in_parallel(&students, settings.options.jobs, |entries| {
        work::sort_out(entries, download.archive.as_ref(), &settings)
    });
    doubts::check(&roster, &students, &works, &settings)?;
    let (mut attempts, mut submissions) = (Vec::new(), Vec::new());
    for mut work in works {
        attempts.append(&mut work.attempts);
        submissions.append(&mut work.unscored);
        passed_over.append(&mut work.passed_over);
    }
    submissions.extend(judging::judge_all(&attempts, &settings, listener));
    Ok(Class::new(download.name.clone(), submissions, passed_over))
}
