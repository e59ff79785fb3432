//! Judges a class's programs, and identical ones only once.

use std::path::Path;

use itertools::Itertools;

use super::mark::Assessment;
use super::work::Attempt;
use super::{Mark, Settings, Status, Submission, fingerprint};
use crate::check::{Report, Verdict, Warning, exercise_by_text};
use crate::language::Source;
use crate::process::map_in_parallel;

/// What the grading is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// It is known how many different programs there are to judge.
    Found(usize),
    /// One more of them is done.
    Judged,
}

pub fn judge_all(
    attempts: &[Attempt],
    settings: &Settings,
    listener: &(dyn Fn(Progress) + Sync),
) -> Vec<Submission> {
    let groups = identical(attempts, settings);
    listener(Progress::Found(groups.len()));
    // The cores are shared out among the programs that are checked at once.
    let jobs = (settings.jobs() / groups.len().max(1)).max(1);
    let judged = map_in_parallel(&groups, settings.jobs(), |group| {
        let submissions = judge_group(group, settings, jobs);
        listener(Progress::Judged);
        submissions
    });
    judged.into_iter().flatten().collect()
}

fn identical<'a>(attempts: &'a [Attempt], settings: &Settings) -> Vec<Vec<&'a Attempt>> {
    let key = |(_, attempt): &(usize, &'a Attempt)| {
        let source = &attempt.source;
        // Of a lone file's name, only its ending and the game that it may give away matter.
        let game = exercise_by_text(&settings.tasks[attempt.task].request.exercises, source)
            .map(|it| it.name());
        let names: Vec<&str> = match source.has_several_files() || source.cells > 0 {
            true => source.files.iter().map(|file| file.name.as_str()).collect(),
            false => source.name().rsplit('.').take(1).collect(),
        };
        (game, names, source.files.iter().map(|file| &file.text).collect_vec())
    };
    let groups = attempts.iter().enumerate().into_group_map_by(key).into_values();
    let in_order = groups.sorted_by_key(|group| group[0].0);
    in_order.map(|group| group.into_iter().map(|(_, attempt)| attempt).collect()).collect()
}

fn judge_group(group: &[&Attempt], settings: &Settings, jobs: usize) -> Vec<Submission> {
    let task = &settings.tasks[group[0].task];
    let check = |source: &Source| {
        task.check(source, settings.locates, jobs).map_err(|error| error.to_string())
    };
    let first = &group[0].source;
    let (shared, fingerprint) = (check(first), fingerprint::of(first));
    let result_of = |source: &Source| match &shared {
        _ if source == first => shared.clone(),
        Ok((report, assessment)) if !may_name_its_file(report) => {
            Ok((Report { source: source.clone(), ..report.clone() }, assessment.clone()))
        }
        // A message may hold the name of another student's file.
        _ => check(source),
    };
    let submission = |attempt: &&Attempt| {
        let status = status(attempt, result_of(&attempt.source), settings);
        let exercise_name = settings.is_homework().then(|| task.request.exercises[0].name().into());
        Submission { fingerprint, exercise_name, ..Submission::new(attempt.origin.clone(), status) }
    };
    group.iter().map(submission).collect()
}

/// Whether the file's name may be somewhere in the report besides its source.
fn may_name_its_file(report: &Report) -> bool {
    let name = Path::new(report.source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let crashes = report.failures.iter().filter_map(|it| Some(&it.crash.as_ref()?.message));
    let goes_by_name = |it: &Warning| {
        matches!(it, Warning::Language(_) | Warning::Sanitizer { .. } | Warning::OtherGame { .. })
    };
    crashes.chain(&report.compile_error).any(|message| message.contains(&format!("{name}.")))
        || report.mended.is_some()
        || report.warnings.iter().any(goes_by_name)
        || report.failures.iter().any(|failure| failure.uninitialised.is_some())
}

fn status(
    attempt: &Attempt,
    result: Result<(Report, Assessment), String>,
    settings: &Settings,
) -> Status {
    match result {
        Ok((report, _)) if attempt.is_online_text && report.verdict == Verdict::CompileError => {
            Status::NotJudged(format!(
                "the online text does not compile as {}. The text box may have changed its \
                 indentation or quotes, or it holds more than the program, so ask for the file",
                report.source.language.map_or("a program", |language| language.name())
            ))
        }
        Ok((report, assessment)) => {
            let mark = Mark::of(&assessment, &report, &settings.costs);
            Status::Judged(Box::new(report), mark)
        }
        Err(reason) => Status::NotJudged(reason),
    }
}
