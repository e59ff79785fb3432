//! Sorts what one student has handed in into programs to judge and all the rest.

use std::collections::HashSet;
use std::path::PathBuf;
use std::slice;

use itertools::Itertools;

use super::download::{Archive, Content, Entry};
use super::placement::Matcher;
use super::student_files::{Found, StudentFiles};
use super::students::Owner;
use super::submission::Origin;
use super::{PassedOver, Reason, Settings, Status, Submission, file_kind, limits};
use crate::language::Source;
use crate::program::project::{Candidate, Finder, Program};
use crate::text::first_few;

/// How many files one message names.
pub const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct Work {
    pub attempts: Vec<Attempt>,
    /// The rows that need no judging. A student without an attempt has at least one.
    pub unscored: Vec<Submission>,
    pub passed_over: Vec<PassedOver>,
}

/// A program that is yet to be judged.
pub struct Attempt {
    pub origin: Origin,
    pub source: Source,
    pub is_online_text: bool,
    /// Its index among the settings' tasks.
    pub task: usize,
}

/// `entries` are one student's, and there is at least one.
pub fn sort_out(
    entries: &[(&Entry, Owner)],
    archive: Option<&Archive>,
    settings: &Settings,
    matcher: Option<&Matcher>,
) -> Work {
    let (first, Owner { student, own_path, .. }) = &entries[0];
    let whole = Origin {
        student: student.clone(),
        path: first.path.clone(),
        file: own_path.clone(),
        is_late: entries.iter().any(|(_, owner)| owner.is_late),
        upload_prefix: entries.iter().rev().find_map(|(_, owner)| owner.upload_prefix.clone()),
    };
    let past_a_limit =
        |it: &Origin, limit| Work { unscored: vec![it.not_judged(limit)], ..Work::default() };

    let mut files = StudentFiles::default();
    for (Entry { path, content, .. }, owner) in entries {
        let (origin, is_online_text) = (&whole.at(path, &owner.own_path), owner.is_online_text);
        let set_aside = owner
            .set_aside
            .filter(|_| !matches!(content, Content::Folder))
            .map(Content::PassedOver);
        let content = set_aside.as_ref().unwrap_or(content);
        let found = Found { origin, content, archive, nesting: 0, is_online_text };
        if let Err(limit) = files.add(&found) {
            return past_a_limit(origin, limit);
        }
    }
    let mut work =
        Work::of(files, &whole, settings, matcher).unwrap_or_else(|it| past_a_limit(&whole, it));
    if work.attempts.is_empty() && work.unscored.is_empty() {
        let status = Status::NoProgram(why_no_program(&work.passed_over));
        work.unscored.push(Submission::new(whole, status));
    } else if settings.is_homework() {
        work.add_skipped(&whole, settings);
    }
    work
}

impl Work {
    /// `whole` stands for all the `files`. The error is a limit that was passed.
    fn of(
        files: StudentFiles,
        whole: &Origin,
        settings: &Settings,
        matcher: Option<&Matcher>,
    ) -> Result<Self, String> {
        let paths: Vec<PathBuf> = files.sources.keys().cloned().collect();
        let finder = Finder::new(&files);
        let mut candidates = finder.candidates(&paths);
        // The rest are such as a header that nothing includes, or a project's own file.
        let parts = candidates.iter().flat_map(|it| &it.program).flat_map(|it| &it.paths);
        let used: HashSet<PathBuf> =
            candidates.iter().map(|it| &it.path).chain(parts).cloned().collect();
        let count = candidates.len();
        let roles = match matcher {
            None => {
                let set_aside = file_kind::reasons_to_set_aside(&candidates, &settings.tasks[0])?;
                set_aside.into_iter().map(|it| it.map_or(Ok(vec![0]), Err)).collect()
            }
            Some(matcher) => {
                limits::check_programs(count)?;
                // The functions for one exercise may lie in a file that another program uses.
                let is_part = |path: &&PathBuf| {
                    used.contains(*path) && !candidates.iter().any(|it| it.path == **path)
                };
                let parts = paths.iter().filter(is_part).take(limits::MOST_PROGRAMS).collect_vec();
                candidates.extend(
                    parts.into_iter().flat_map(|it| finder.candidates(slice::from_ref(it))),
                );
                file_kind::roles_in_homework(&candidates, count, settings, matcher)
            }
        };
        let lacks_one =
            (0..settings.tasks.len()).any(|task| !roles.iter().flatten().flatten().contains(&task));

        let StudentFiles { sources, unopened: unscored, passed_over, .. } = files;
        let mut work = Self { attempts: Vec::new(), unscored, passed_over };
        for (_, unused) in sources.iter().filter(|(path, _)| !used.contains(*path)) {
            let path = unused.path.clone();
            work.passed_over.push(PassedOver { reason: Reason::UnknownLanguage, path });
        }
        for (index, (Candidate { path, program, .. }, role)) in
            candidates.into_iter().zip(roles).enumerate()
        {
            let origin = whole.at(&sources[&path].path, &path.to_string_lossy());
            let is_online_text = sources[&path].is_online_text;
            let mut pass_over =
                |reason| work.passed_over.push(PassedOver { reason, path: origin.path.clone() });
            match (role, program) {
                (Ok(tasks), Ok(Program { source, .. })) if !tasks.is_empty() => {
                    let attempt = |task| Attempt {
                        origin: origin.clone(),
                        source: source.clone(),
                        is_online_text,
                        task,
                    };
                    work.attempts.extend(tasks.into_iter().map(attempt));
                }
                _ if index >= count => {}
                (Err(reason), _) => pass_over(reason),
                (Ok(_), Err(error)) => work.unscored.push(origin.not_judged(error.to_string())),
                (Ok(_), Ok(_)) if !lacks_one => pass_over(Reason::NoExercise),
                (Ok(_), Ok(Program { source, .. })) => {
                    let status = match settings.obstacle_to(&source) {
                        Some(obstacle) => Status::NotJudged(obstacle),
                        None => Status::Unplaced(Box::new(source)),
                    };
                    work.unscored.push(Submission::new(origin, status));
                }
            }
        }
        Ok(work)
    }

    /// A row for each exercise without a program, unless that may be in what could not be read.
    fn add_skipped(&mut self, whole: &Origin, settings: &Settings) {
        if self.unscored.iter().any(|it| matches!(it.status, Status::NotJudged(_))) {
            return;
        }
        for (task, name) in settings.exercise_names().into_iter().enumerate() {
            if !self.attempts.iter().any(|attempt| attempt.task == task) {
                let status =
                    Status::NoProgram(format!("no file was recognised as a program for {name}"));
                let origin = Origin { file: String::new(), ..whole.clone() };
                self.unscored.push(Submission {
                    exercise_name: Some(name.into()),
                    ..Submission::new(origin, status)
                });
            }
        }
    }
}

/// Goes by the kind of file that is most likely to hide the work.
fn why_no_program(passed_over: &[PassedOver]) -> String {
    let Some(reason) = passed_over.iter().map(|each| each.reason).min() else {
        return "the folder is empty".into();
    };
    let paths = passed_over.iter().filter(|each| each.reason == reason).map(|each| &each.path);
    let names = paths.map(|path| path.split_inclusive('/').next_back().unwrap_or(path));
    let names = first_few(names, MOST_NAMED);
    match reason {
        Reason::Archive => format!("only zip files are opened, so {names} must be unpacked first"),
        Reason::EmptyZip => format!("there is no file in {names}"),
        Reason::UnsafeName => format!("a name leads out of its zip file, or is too long: {names}"),
        Reason::Link => format!("links are not followed: {names}"),
        Reason::OnlineText => "the online text shows no program in a known language".into(),
        Reason::BuildOutput => format!("there is only build output: {names}"),
        Reason::Hidden => format!("there are only hidden files: {names}"),
        _ => format!("no file has the ending of a program in a known language: {names}"),
    }
}
