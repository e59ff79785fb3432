//! Judges a class's programs, and identical ones only once.

use std::collections::HashMap;
use std::path::Path;

use super::work::Attempt;
use super::{Mark, Outcome, Progress, Settings, Submission, fingerprint};
use crate::check::{Report, Source, Verdict, exercise_by_text};
use crate::program::map_in_parallel;

pub fn judge_all(
    attempts: &[Attempt],
    settings: &Settings,
    listener: &(dyn Fn(Progress) + Sync),
) -> Vec<Submission> {
    let groups = identical(attempts, settings);
    listener(Progress::Found(groups.len()));
    // The cores are shared out among the programs that are checked at once.
    let mut settings = settings.clone();
    let jobs = settings.options.jobs;
    settings.options.jobs = (jobs / groups.len().max(1)).max(1);
    let judged = map_in_parallel(&groups, jobs, |group| {
        let submissions = judge_group(group, &settings);
        listener(Progress::Judged);
        submissions
    });
    judged.into_iter().flatten().collect()
}

fn identical<'a>(attempts: &'a [Attempt], settings: &Settings) -> Vec<Vec<&'a Attempt>> {
    let mut groups: Vec<Vec<&Attempt>> = Vec::new();
    let mut indexes = HashMap::new();
    for attempt in attempts {
        let source = &attempt.source;
        // Of a lone file's name, only its ending and the game that it may give away matter.
        let game = exercise_by_text(&settings.request.exercises, source).map(|it| it.name());
        let names: Vec<&str> = match source.has_several_files() || source.cells > 0 {
            true => source.files.iter().map(|file| file.name.as_str()).collect(),
            false => source.name().rsplit('.').take(1).collect(),
        };
        let texts: Vec<&str> = source.files.iter().map(|file| file.text.as_str()).collect();
        let index = *indexes.entry((game, names, texts)).or_insert(groups.len());
        match groups.get_mut(index) {
            Some(group) => group.push(attempt),
            None => groups.push(vec![attempt]),
        }
    }
    groups
}

fn judge_group(group: &[&Attempt], settings: &Settings) -> Vec<Submission> {
    let check = |source: &Source| settings.check(source).map_err(|error| error.to_string());
    let first = &group[0].source;
    let (shared, fingerprint) = (check(first), fingerprint::of(first));
    let result_of = |source: &Source| match &shared {
        _ if source == first => shared.clone(),
        // That name may be another student's.
        Ok(report) if quotes_its_name(report) => check(source),
        Ok(report) => Ok(Report { source: source.clone(), ..report.clone() }),
        Err(_) => check(source),
    };
    let submission = |attempt: &&Attempt| {
        let outcome = outcome(attempt, result_of(&attempt.source), settings);
        Submission { fingerprint, ..Submission::new(attempt.origin.clone(), outcome) }
    };
    group.iter().map(submission).collect()
}

fn quotes_its_name(report: &Report) -> bool {
    let name = Path::new(report.source.name()).file_stem().unwrap_or_default().to_string_lossy();
    let crashes = report.failures.iter().filter_map(|failure| failure.crash.as_ref());
    let mut texts: Vec<&String> = crashes.map(|crash| &crash.message).collect();
    texts.extend(report.failures.iter().flat_map(|failure| &failure.notes));
    texts.extend(report.warnings.iter().map(|warning| &warning.message));
    texts.extend(&report.compile_error);
    texts.iter().any(|text| text.contains(&format!("{name}.")))
}

fn outcome(attempt: &Attempt, result: Result<Report, String>, settings: &Settings) -> Outcome {
    match result {
        Ok(report) if attempt.is_online_text && report.verdict == Verdict::CompileError => {
            Outcome::NotJudged(format!(
                "the online text does not compile as {}. The text box may have changed its \
                 indentation or quotes, or it holds more than the program, so ask for the file",
                report.source.language.map_or("a program", |language| language.name())
            ))
        }
        Ok(report) => {
            let mark = Mark::of(&report, settings.costs);
            Outcome::Judged(Box::new(report), mark)
        }
        Err(reason) => Outcome::NotJudged(reason),
    }
}
