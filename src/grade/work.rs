//! Sorts what one student has handed in into programs to judge and all the rest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::download::{Archive, Entry};
use super::student_files::{FilePath, StudentFiles, Unopened};
use super::students::Owner;
use super::submission::Origin;
use super::{Outcome, PassedOver, Reason, Settings, Submission, helpers};
use crate::check::Source;
use crate::project::{Candidate, Finder, Program};
use crate::text::list;

/// So many files are named in one message.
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
    let files = StudentFiles::open(entries, archive);
    let mut work = match files.and_then(|files| Work::of(files, &whole, settings)) {
        Ok(work) => work,
        Err(past_a_limit) => {
            Work { unscored: vec![whole.not_judged(past_a_limit)], ..Work::default() }
        }
    };
    if work.attempts.is_empty() && work.unscored.is_empty() {
        let outcome = Outcome::NoProgram(why_no_program(&work.passed_over));
        work.unscored.push(Submission::new(whole, outcome));
    }
    work
}

impl Work {
    /// `whole` stands for all the `files`.
    fn of(mut files: StudentFiles, whole: &Origin, settings: &Settings) -> Result<Self, Unopened> {
        let mut work = Self::default();
        work.unscored.extend(files.unopened.drain(..).map(|unopened| whole.not_judged(unopened)));
        work.passed_over.append(&mut files.passed_over);

        let paths: Vec<PathBuf> = files.sources.keys().cloned().collect();
        let candidates = Finder::new(&files).candidates(&paths);
        for path in unused(&paths, &candidates) {
            let path = files.sources[path].path.clone();
            work.passed_over.push(PassedOver { reason: Reason::UnknownLanguage, path });
        }
        let set_aside =
            helpers::reasons_to_set_aside(&candidates, settings).map_err(|reason| Unopened {
                file_path: FilePath { path: whole.path.clone(), own_path: whole.file.clone() },
                reason,
            })?;
        for (Candidate { path, program, .. }, reason) in candidates.into_iter().zip(set_aside) {
            let entry = &files.sources[&path];
            let file_path =
                FilePath { path: entry.path.clone(), own_path: path.to_string_lossy().into() };
            match (reason, program) {
                (Some(reason), _) => {
                    work.passed_over.push(PassedOver { reason, path: file_path.path })
                }
                (None, Err(error)) => {
                    work.unscored
                        .push(whole.not_judged(Unopened { file_path, reason: error.to_string() }));
                }
                (None, Ok(Program { source, .. })) => {
                    let is_online_text = entry.is_online_text;
                    work.attempts.push(Attempt {
                        origin: whole.at(file_path),
                        source,
                        is_online_text,
                    });
                }
            }
        }
        Ok(work)
    }
}

impl Origin {
    /// The same student's file at `file_path`.
    fn at(&self, file_path: FilePath) -> Self {
        Self { path: file_path.path, file: file_path.own_path, ..self.clone() }
    }

    fn not_judged(&self, Unopened { file_path, reason }: Unopened) -> Submission {
        Submission::new(self.at(file_path), Outcome::NotJudged(reason))
    }
}

/// Such as a header that nothing includes, or a project's own file.
fn unused<'a>(paths: &'a [PathBuf], candidates: &[Candidate]) -> Vec<&'a PathBuf> {
    let mut used: HashSet<&Path> = HashSet::new();
    for candidate in candidates {
        used.insert(&candidate.path);
        if let Ok(program) = &candidate.program {
            used.extend(program.paths.iter().map(PathBuf::as_path));
        }
    }
    paths.iter().filter(|path| !used.contains(path.as_path())).collect()
}

/// Goes by the kind of file that is most likely to hide the work.
fn why_no_program(passed_over: &[PassedOver]) -> String {
    let Some(reason) = passed_over.iter().map(|each| each.reason).min() else {
        return "the folder is empty".into();
    };
    let paths = passed_over.iter().filter(|each| each.reason == reason).map(|each| &each.path);
    let names = first_few(paths.map(|path| last_part(path)));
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

fn last_part(path: &str) -> &str {
    path.split_inclusive('/').next_back().unwrap_or(path)
}
