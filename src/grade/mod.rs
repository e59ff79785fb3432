//! Judges a class: finds the submissions under a folder and checks each.

mod alike;
mod class;
mod find;
mod helpers;
mod settings;
mod students;

use std::path::Path;

pub use alike::SharedDifference;
pub use class::{Class, Outcome, PassedOver, Reason, Submission};
pub use find::Error;
pub use settings::Settings;

use crate::program::map_in_parallel;

/// What the grading is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// It is known how many programs there are to judge.
    Found(usize),
    /// One more of them is done.
    Judged,
}

/// Judges every submission under `folder`.
pub fn grade(
    folder: &Path,
    settings: &Settings,
    listener: &(dyn Fn(Progress) + Sync),
) -> Result<Class, Error> {
    let mut found = find::find(folder, &settings.options.hidden)?;
    let mut settings = settings.clone();
    settings.options.hidden.push(folder.to_owned());
    helpers::set_aside(&mut found, &settings);
    listener(Progress::Found(found.sources.len()));

    // The cores are shared out among the programs that are checked at once.
    let jobs = settings.options.jobs;
    settings.options.jobs = (jobs / found.sources.len().max(1)).max(1);
    let mut submissions = map_in_parallel(&found.sources, jobs, |source| {
        let outcome =
            match settings.with_solution(&source.file, |solution| settings.check(solution)) {
                Ok(report) => Outcome::Judged(Box::new(report)),
                Err(error) => Outcome::NotJudged(error.to_string()),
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
