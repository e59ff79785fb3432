//! Walks a class's folder and sorts all that it holds into source files and things passed over.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io, mem};

use walkdir::{DirEntry, WalkDir};

use super::{Outcome, PassedOver, Reason, Submission, students};
use crate::check::Language;
use crate::text::escape_bytes;

/// Matched with their case, since `Bin` is also a person's name.
const BUILD_FOLDERS: &[&str] =
    &["__pycache__", "bin", "build", "dist", "node_modules", "obj", "out", "target", "venv"];
/// The endings of source files that an IDE or a build tool writes.
const GENERATED_FILES: &[&str] =
    &["AssemblyInfo.cs", "AssemblyAttributes.cs", ".Designer.cs", ".g.cs", "module-info.java"];
const SYSTEM_FILES: &[&str] = &["__MACOSX", "Thumbs.db", "desktop.ini"];
const ARCHIVES: &[&str] = &["7z", "bz2", "gz", "jar", "rar", "tar", "tgz", "xz", "zip", "zst"];

/// Why there are no results at all. Trouble with one submission is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {reason}", folder.display())]
    Unreadable { folder: PathBuf, reason: io::Error },
    #[error("{} is not a folder; `turnwise check` judges one file", .0.display())]
    NotAFolder(PathBuf),
}

pub struct Listing {
    /// The name of the class's folder.
    pub name: String,
    pub sources: Vec<SourceFile>,
    pub passed_over: Vec<PassedOver>,
    /// Folders that could not be listed, and so may hold programs.
    unreadable: Vec<Submission>,
    /// Each student that a name gives away, with the first path that is theirs.
    students: BTreeMap<String, String>,
}

/// A file in a known language.
pub struct SourceFile {
    pub file: PathBuf,
    /// As [`Submission::path`].
    pub path: String,
    pub student: String,
}

/// `exercise` has the folder or the handout of a teacher's exercise, which is nobody's submission.
pub fn find(folder: &Path, exercise: &[PathBuf]) -> Result<Listing, Error> {
    let unreadable = |reason| Error::Unreadable { folder: folder.to_owned(), reason };
    let real = folder.canonicalize().map_err(unreadable)?;
    if !real.is_dir() {
        return Err(Error::NotAFolder(folder.to_owned()));
    }
    fs::read_dir(folder).map_err(unreadable)?;
    let mut found = Listing {
        name: text_of(real.file_name().unwrap_or(real.as_os_str())),
        sources: Vec::new(),
        passed_over: Vec::new(),
        unreadable: Vec::new(),
        students: BTreeMap::new(),
    };
    let exercise: Vec<PathBuf> = exercise.iter().flat_map(fs::canonicalize).collect();
    let is_other = |entry: &DirEntry| {
        let inner = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        !exercise.contains(&real.join(inner))
    };
    let mut walk =
        WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_other);
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) => {
                let reason = reason_to_pass_over(&entry);
                if reason.is_some() && entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                found.add(folder, entry, reason);
            }
            Err(error) => found.add_unreadable(folder, &error),
        }
    }
    Ok(found)
}

impl Listing {
    /// The results that need no judging, so that nobody drops out of the table.
    pub fn take_unscored(&mut self) -> Vec<Submission> {
        let mut students = mem::take(&mut self.students);
        let authors = self.sources.iter().map(|source| &source.student);
        for student in authors.chain(self.unreadable.iter().map(|folder| &folder.student)) {
            students.remove(student);
        }
        let absent = |(student, path)| Submission { student, path, outcome: Outcome::NoProgram };
        students.into_iter().map(absent).chain(self.unreadable.drain(..)).collect()
    }

    fn add_unreadable(&mut self, folder: &Path, error: &walkdir::Error) {
        let path = path_within(folder, error.path().unwrap_or(folder)) + "/";
        let reason = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
        let outcome = Outcome::NotJudged(format!("cannot read the folder: {reason}"));
        let student = students::owner(&path).to_owned();
        self.unreadable.push(Submission { student, path, outcome });
    }

    fn add(&mut self, folder: &Path, entry: DirEntry, reason: Option<Reason>) {
        let is_folder = entry.file_type().is_dir();
        let path = path_within(folder, entry.path()) + if is_folder { "/" } else { "" };
        if !matches!(reason, Some(Reason::Hidden | Reason::BuildOutput))
            && let Some(student) = students::named_owner(&path)
        {
            self.students.entry(student.to_owned()).or_insert_with(|| path.clone());
        }
        match reason {
            Some(reason) => self.passed_over.push(PassedOver { reason, path }),
            None if is_folder => {}
            None => {
                let student = students::owner(&path).to_owned();
                self.sources.push(SourceFile { file: entry.into_path(), path, student });
            }
        }
    }
}

fn reason_to_pass_over(entry: &DirEntry) -> Option<Reason> {
    let (path, kind) = (entry.path(), entry.file_type());
    let name = entry.file_name().to_string_lossy();
    let extension = path.extension().unwrap_or_default();
    if name.starts_with('.') || SYSTEM_FILES.contains(&&*name) {
        Some(Reason::Hidden)
    } else if kind.is_symlink() {
        // It could name a classmate's work, or a file of the teacher's for a compiler to quote.
        Some(Reason::Link)
    } else if kind.is_dir() {
        is_build_folder(path, &name).then_some(Reason::BuildOutput)
    } else if !kind.is_file() {
        Some(Reason::SpecialFile)
    } else if GENERATED_FILES.iter().any(|ending| name.ends_with(ending)) {
        Some(Reason::BuildOutput)
    } else if ARCHIVES.iter().any(|archive| extension.eq_ignore_ascii_case(archive)) {
        Some(Reason::Archive)
    } else {
        Language::of_path(path).is_none().then_some(Reason::UnknownLanguage)
    }
}

fn is_build_folder(path: &Path, name: &str) -> bool {
    let holds_rust_sources = path.ends_with("src/bin");
    let is_marked = ["pyvenv.cfg", "CMakeCache.txt"].iter().any(|mark| path.join(mark).exists());
    is_marked || (BUILD_FOLDERS.contains(&name) && !holds_rust_sources)
}

fn path_within(folder: &Path, path: &Path) -> String {
    let parts: Vec<_> = path.strip_prefix(folder).unwrap_or(path).iter().map(text_of).collect();
    parts.join("/")
}

/// Stray bytes are spelled out, not replaced, so that two such names stay apart.
fn text_of(name: &OsStr) -> String {
    escape_bytes(name.as_encoded_bytes())
}
