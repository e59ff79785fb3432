//! Lists what a teacher has downloaded, be it a folder or a zip file.

mod archive;
mod entry;
mod folder;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use archive::Archive;
pub use entry::{Content, Entry};

use super::Reason;
use crate::program::read_all;
use crate::text::{escape, escape_bytes, is_zip};

/// The list of files of a whole class may be this long, in bytes. That is about 300,000 files.
const LONGEST_LIST: u64 = 48 << 20;
/// The same for one student. It leaves room for the libraries that a project may bring along.
pub const LONGEST_STUDENTS_LIST: u64 = 8 << 20;

/// Why there are no results at all. Trouble with one submission is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {reason}", escape(&path.display().to_string()))]
    Unreadable { path: PathBuf, reason: io::Error },
    #[error("{} is an archive, but no zip file; unpack it and grade the folder", .0.display())]
    OtherArchive(PathBuf),
    #[error("{} is not a folder or a zip file; `turnwise check` judges one file", .0.display())]
    NotAClass(PathBuf),
    #[error(transparent)]
    Exercise(crate::exercise::BoxError),
    /// With a line for each doubt.
    #[error(
        "it is unclear who is who, so nothing was graded:\n{0}\
         Put each student's files in a folder of their own, with a name that nobody else has. \
         If the class is a zip file, unpack it first. Then grade the folder of the class."
    )]
    Unclear(String),
}

pub struct Download {
    /// That of the folder, or of the zip file without its ending.
    pub name: String,
    /// By path. Nothing is listed of what lies in a folder that is passed over.
    pub entries: Vec<Entry>,
    /// Where the packed entries are.
    pub archive: Option<Archive>,
}

impl Download {
    /// `not_these` are the teacher's own files and folders, if they lie among the class's. The
    /// entries spelled as in `students` are no clutter.
    pub fn open(path: &Path, not_these: &[PathBuf], students: &[String]) -> Result<Self, Error> {
        let unreadable = |reason| Error::Unreadable { path: path.to_owned(), reason };
        let real = path.canonicalize().map_err(unreadable)?;
        if real.is_dir() {
            fs::read_dir(path).map_err(unreadable)?;
            let name = real.file_name().unwrap_or(real.as_os_str());
            let name = escape_bytes(name.as_encoded_bytes());
            let mut entries = folder::entries(&real, not_these, students);
            for entry in entries.iter_mut().filter(|entry| was_unpacked(entry, &real, students)) {
                entry.content = Content::PassedOver(Reason::Unpacked);
            }
            return Ok(Self { name, entries, archive: None });
        }
        let file_name = path.to_string_lossy();
        if is_other_archive(&file_name) {
            return Err(Error::OtherArchive(path.to_owned()));
        }
        if !is_zip(&file_name) || !real.is_file() {
            return Err(Error::NotAClass(path.to_owned()));
        }
        let archive = File::open(path).and_then(|file| Archive::open(file, LONGEST_LIST));
        let archive = archive.map_err(unreadable)?;
        let name = escape_bytes(path.file_stem().unwrap_or_default().as_encoded_bytes());
        Ok(Self { name, entries: archive.entries(students), archive: Some(archive) })
    }

    /// The text of a file that the course system has added.
    pub fn read(&self, path: &str) -> io::Result<String> {
        let entry = self.entries.iter().find(|entry| entry.path == path);
        match (entry.map(|entry| &entry.content), &self.archive) {
            (Some(Content::OnDisk(path)), _) => read_all(File::open(path)?, LONGEST_LIST),
            (Some(&Content::Packed { index, size }), Some(archive)) if size <= LONGEST_LIST => {
                let mut bytes = Vec::new();
                archive.unpack(index, &mut bytes)?;
                read_all(&bytes[..], LONGEST_LIST)
            }
            _ => Err(io::Error::other("it is too large, or no ordinary file")),
        }
    }
}

/// Whether it is the zip file that the class's `folder` was unpacked from, and so no student's.
fn was_unpacked(entry: &Entry, folder: &Path, students: &[String]) -> bool {
    let Content::OnDisk(path) = &entry.content else { return false };
    if !is_zip(&entry.path) || entry.path.contains('/') {
        return false;
    }
    let archive = File::open(path).and_then(|file| Archive::open(file, LONGEST_STUDENTS_LIST));
    let mut entries = archive.map(|archive| archive.entries(students)).unwrap_or_default();
    entries.retain(|inner| !matches!(inner.content, Content::PassedOver(_)));
    let tops: HashSet<&str> = entries.iter().filter_map(|it| it.path.split('/').next()).collect();
    let lies_here = |it: &Entry| [&it.path, &it.spelling].iter().any(|it| folder.join(it).exists());
    tops.len() > 1 && entries.iter().all(lies_here)
}

pub fn is_other_archive(name: &str) -> bool {
    const ENDINGS: &[&str] = &[".7z", ".bz2", ".gz", ".jar", ".rar", ".tar", ".tgz", ".xz", ".zst"];
    let name = name.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}
