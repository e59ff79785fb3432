//! Sorts what one student has handed in into programs to judge and all the rest.

use std::collections::HashSet;
use std::path::PathBuf;

use super::download::{Archive, Entry};
use super::student_files::{Found, StudentFiles};
use super::students::Owner;
use super::submission::Origin;
use super::{PassedOver, Reason, Settings, Status, Submission, file_kind};
use crate::language::Source;
use crate::program::project::{Candidate, Finder, Program};
use crate::text::list;

/// How many files one message names.
const MOST_NAMED: usize = 3;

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
}

/// `entries` are one student's, and there is at least one.
pub fn sort_out(
    entries: &[(&Entry, Owner)],
    archive: Option<&Archive>,
    settings: &Settings,
) -> Work {
    let (first, Owner { student, own_path, .. }) = &entries[0];
    let whole = Origin {
        student: student.clone(),
        path: first.path.clone(),
        file: own_path.clone(),
        is_late: entries.iter().any(|(_, owner)| owner.is_late),
    };
    let past_a_limit =
        |it: &Origin, limit| Work { unscored: vec![it.not_judged(limit)], ..Work::default() };

    let mut files = StudentFiles::default();
    for (Entry { path, content, .. }, owner) in entries {
        let (origin, is_online_text) = (&whole.at(path, &owner.own_path), owner.is_online_text);
        let found = Found { origin, content, archive, nesting: 0, is_online_text };
        if let Err(limit) = files.add(&found) {
            return past_a_limit(origin, limit);
        }
    }
    let mut work = Work::of(files, &whole, settings).unwrap_or_else(|it| past_a_limit(&whole, it));
    if work.attempts.is_empty() && work.unscored.is_empty() {
        let status = Status::NoProgram(why_no_program(&work.passed_over));
        work.unscored.push(Submission::new(whole, status));
    }
    work
}

impl Work {
    /// `whole` stands for all the `files`. The error is a limit that was passed.
    fn of(files: StudentFiles, whole: &Origin, settings: &Settings) -> Result<Self, String> {
        let paths: Vec<PathBuf> = files.sources.keys().cloned().collect();
        let candidates = Finder::new(&files).candidates(&paths);
        let set_aside = file_kind::reasons_to_set_aside(&candidates, settings)?;
        let StudentFiles { sources, unopened: unscored, passed_over, .. } = files;
        let mut work = Self { attempts: Vec::new(), unscored, passed_over };

        // The rest are such as a header that nothing includes, or a project's own file.
        let parts = candidates.iter().flat_map(|it| &it.program).flat_map(|it| &it.paths);
        let used: HashSet<_> = candidates.iter().map(|it| &it.path).chain(parts).collect();
        for (_, unused) in sources.iter().filter(|(path, _)| !used.contains(path)) {
            let path = unused.path.clone();
            work.passed_over.push(PassedOver { reason: Reason::UnknownLanguage, path });
        }
        for (Candidate { path, program, .. }, reason) in candidates.into_iter().zip(set_aside) {
            let origin = whole.at(&sources[&path].path, &path.to_string_lossy());
            let is_online_text = sources[&path].is_online_text;
            match (reason, program) {
                (Some(reason), _) => {
                    work.passed_over.push(PassedOver { reason, path: origin.path })
                }
                (None, Err(error)) => work.unscored.push(origin.not_judged(error.to_string())),
                (None, Ok(Program { source, .. })) => {
                    work.attempts.push(Attempt { origin, source, is_online_text });
                }
            }
        }
        Ok(work)
    }
}

/// Goes by the kind of file that is most likely to hide the work.
fn why_no_program(passed_over: &[PassedOver]) -> String {
    let Some(reason) = passed_over.iter().map(|each| each.reason).min() else {
        return "the folder is empty".into();
    };
    let paths = passed_over.iter().filter(|each| each.reason == reason).map(|each| &each.path);
    let names = first_few(paths.map(|path| path.split_inclusive('/').next_back().unwrap_or(path)));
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

/// Such as `a, b and 5 more`.
pub fn first_few<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names: Vec<String> = names.into_iter().map(String::from).collect();
    if names.len() > MOST_NAMED {
        let others = names.split_off(MOST_NAMED - 1).len();
        names.push(format!("{others} more"));
    }
    list(&names)
}
