//! Judges a class: finds the submissions under a folder and checks each.

mod class;
mod find;
mod helpers;
mod students;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

pub use class::{Class, CommonMistake, Outcome, PassedOver, Reason, Submission};

use crate::check::{self, Request, map_in_parallel};
use crate::program::Target;
use find::Source;

/// What the grading is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// It is known how many programs there are to judge.
    Found(usize),
    /// One more of them is done.
    Judged,
}

/// Why there are no results at all. Trouble with one submission is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {reason}", folder.display())]
    Unreadable { folder: PathBuf, reason: io::Error },
    #[error("{} is not a folder; `turnwise check` judges one file", .0.display())]
    NotAFolder(PathBuf),
}

/// Judges every submission under `folder` as `pattern` asks, whose own target is not used.
pub fn grade(
    folder: &Path,
    pattern: &Request,
    listener: &(dyn Fn(Progress) + Sync),
) -> Result<Class, Error> {
    let mut found = find::find(folder)?;
    let mut pattern = pattern.clone();
    pattern.options.hidden.push(folder.to_owned());
    helpers::set_aside(&mut found, &pattern);
    listener(Progress::Found(found.sources.len()));

    let jobs_each = (pattern.jobs / found.sources.len().max(1)).max(1);
    let mut submissions = map_in_parallel(&found.sources, pattern.jobs, |source| {
        let request = Request { jobs: jobs_each, ..request_for(source, &pattern) };
        let outcome = match isolated(|| check::check(&request, &|_| {})) {
            Some(Ok(report)) => Outcome::Judged(report),
            Some(Err(error)) => Outcome::NotJudged(error.to_string()),
            None => Outcome::NotJudged("Turnwise itself failed on this file".into()),
        };
        listener(Progress::Judged);
        Submission { student: source.student.clone(), path: source.path.clone(), outcome }
    });
    submissions.extend(found.take_unscored());
    submissions.sort_by_cached_key(|Submission { student, path, .. }| {
        (student.to_lowercase(), student.clone(), path.clone())
    });
    found.passed_over.sort();
    Ok(Class { name: found.name, submissions, passed_over: found.passed_over })
}

fn request_for(source: &Source, pattern: &Request) -> Request {
    Request { target: Target::File(source.file.clone()), ..pattern.clone() }
}

/// `None` if `work` panics: a bug that one file sets off must not cost the class its results.
fn isolated<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}
