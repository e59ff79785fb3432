//! Judges and marks a class.
//!
//! `download` lists the files, `students` tells whose each one is, and `roster` groups them by
//! student. `work` finds the programs among one student's `student_files`, and `placement` their
//! exercises in a homework. Unless `ambiguity` finds it unclear who is who, `judging` checks each
//! program and `mark` marks it. `class` holds the results, and `totals` adds them up for the
//! gradebook or the `worksheet`.

mod ambiguity;
mod class;
mod common_faults;
mod download;
mod file_kind;
mod fingerprint;
mod judging;
mod limits;
mod mark;
mod online_text;
mod passed_over;
mod placement;
pub mod report;
mod roster;
mod settings;
mod student_files;
mod students;
mod submission;
mod totals;
mod work;
mod worksheet;

use std::path::Path;

pub use class::Class;
pub use common_faults::SharedDifference;
pub use download::Error;
pub use judging::Progress;
pub use mark::{Costs, Mark, TextCost};
pub use passed_over::{PassedOver, Reason};
use placement::Matcher;
use roster::Roster;
pub use roster::first_handed_in;
pub use settings::{Settings, Task};
pub use submission::{Status, Submission};
pub use totals::{Columns, earned, points_of, rounded, usual_points};
pub use worksheet::{Filled, Worksheet};

use crate::process::map_in_parallel;

/// Judges every submission in the folder or zip file at `path`.
pub fn grade(
    path: &Path,
    settings: &Settings,
    listener: &(dyn Fn(Progress) + Sync),
) -> Result<Class, Error> {
    let teachers_own = [&settings.inputs[..], &settings.reports].concat();
    let homework = if settings.is_homework() { settings.exercise_names() } else { Vec::new() };
    let roster = Roster::open(path, &teachers_own, &homework)?;
    let download = &roster.download;
    let matcher = Matcher::new(settings).map_err(Error::Exercise)?;

    let (students, mut passed_over) = roster.by_student();
    let works = map_in_parallel(&students, settings.jobs(), |entries| {
        work::sort_out(entries, download.archive.as_ref(), settings, matcher.as_ref())
    });
    ambiguity::check(&roster, &students, &works, settings)?;
    let (mut attempts, mut submissions) = (Vec::new(), Vec::new());
    for mut work in works {
        attempts.append(&mut work.attempts);
        submissions.append(&mut work.unscored);
        passed_over.append(&mut work.passed_over);
    }
    submissions.extend(judging::judge_all(&attempts, settings, listener));
    let (system, strangers) = (roster.naming.system(), roster.strangers(&students));
    Ok(Class { system, strangers, ..Class::new(download.name.clone(), submissions, passed_over) })
}
