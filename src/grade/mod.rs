//! Judges and marks a class.
//!
//! A `download` lists its files, and `students` tells whose each is. One student's `work` is sorted
//! out of their `student_files`. Then come the `judging` and the `mark`, and the `class` holds all.

mod class;
mod download;
mod fingerprint;
mod helpers;
mod judging;
mod lessons;
mod limits;
mod mark;
mod online_text;
mod settings;
mod student_files;
mod students;
mod submission;
mod work;

use std::collections::BTreeMap;
use std::path::Path;

pub use class::{Class, PassedOver, Reason};
pub use download::Error;
use download::{Content, Download, Entry};
pub use lessons::SharedDifference;
pub use mark::{Costs, Mark};
pub use settings::Settings;
use students::{Naming, Owner};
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
    let download = Download::open(path, &teachers_own)?;
    let mut settings = settings.clone();
    settings.options.hidden.push(path.to_owned());

    let (students, mut passed_over) = by_student(&download);
    let works = map_in_parallel(&students, settings.options.jobs, |entries| {
        work::sort_out(entries, download.archive.as_ref(), &settings)
    });
    let (mut attempts, mut submissions) = (Vec::new(), Vec::new());
    for mut work in works {
        attempts.append(&mut work.attempts);
        submissions.append(&mut work.unscored);
        passed_over.append(&mut work.passed_over);
    }
    submissions.extend(judging::judge_all(&attempts, &settings, listener));
    Ok(Class::new(download.name.clone(), submissions, passed_over))
}

type Entries<'a> = Vec<(&'a Entry, Owner)>;

/// Each student's entries, and what is nobody's.
fn by_student(download: &Download) -> (Vec<Entries<'_>>, Vec<PassedOver>) {
    let paths: Vec<&str> = download.entries.iter().map(|entry| entry.path.as_str()).collect();
    let naming = Naming::of(&download.name, &paths, download.archive.is_some());
    let mut students: BTreeMap<String, Entries> = BTreeMap::new();
    let mut passed_over = Vec::new();
    for entry in &download.entries {
        let is_the_download = matches!(entry.content, Content::PassedOver(Reason::Unpacked));
        if let Some(owner) = naming.owner(&entry.path).filter(|_| !is_the_download) {
            students.entry(owner.student.key.clone()).or_default().push((entry, owner));
            continue;
        }
        let reason = match entry.content {
            Content::Folder => continue,
            Content::PassedOver(reason) => reason,
            _ => Reason::UnknownLanguage,
        };
        passed_over.push(PassedOver { reason, path: entry.path.clone() });
    }
    (students.into_values().collect(), passed_over)
}
