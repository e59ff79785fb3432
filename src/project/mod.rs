//! Finds a student's programs in a folder, and the files that each of them needs.
//!
//! Files are only read: no build script of a project is run. Each language has a module that
//! `outline`s a file and says which other file is needed next. The `Finder` asks until none is.

pub mod clutter;
mod csharp;
mod files;
mod finder;
mod java;
mod javascript;
mod lookup;
mod native;
mod notebook;
mod outline;
mod paths;
mod python;
mod rust;
#[cfg(test)]
mod tests;
mod visual_studio;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use files::{Disk, Files, largest_size};
pub use finder::{Candidate, Finder, Program};
pub use paths::{is_program_file, is_source_file, without_txt};

use crate::program::Error;

/// Whether `path` is a folder or a project's file, in which a program has yet to be found.
pub fn is_project(path: &Path) -> bool {
    path.is_dir() || visual_studio::is_project_file(path)
}

/// The program that starts in the file at `path`.
pub fn open(path: &Path) -> Result<Program, Error> {
    let as_given = |error| match error {
        Error::Unreadable { path: at, reason } if at.file_name() == path.file_name() => {
            Error::Unreadable { path: path.to_owned(), reason }
        }
        Error::Unsupported { reason, .. } => Error::Unsupported { path: path.to_owned(), reason },
        Error::UnknownLanguage(_) => Error::UnknownLanguage(path.to_owned()),
        other => other,
    };
    Finder::new(&Disk).program(&real_place(path)?).map_err(as_given)
}

/// The programs in a folder or in a project of Visual Studio. Their paths start as `path` does.
pub fn candidates(path: &Path) -> Result<Vec<Candidate>, Error> {
    let finder = Finder::new(&Disk);
    let given = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let real = real_folder(given).map_err(|reason| unreadable(path, reason))?;
    let files = match path.is_dir() {
        true => Disk.all_in(&real)?,
        false => visual_studio::sources(&Disk, &real_place(path)?)?,
    };
    let mut candidates = finder.candidates(&files);
    for Candidate { path, .. } in &mut candidates {
        if let Ok(inner) = path.strip_prefix(&real) {
            *path = given.strip_prefix(".").unwrap_or(given).join(inner);
        }
    }
    Ok(candidates)
}

/// With no `..` or link among its folders, so that a path beside it can be worked out as text.
fn real_place(path: &Path) -> Result<PathBuf, Error> {
    let folder = real_folder(path.parent().unwrap_or(path)).map_err(|it| unreadable(path, it))?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

fn real_folder(folder: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(Path::new(".").join(folder))
}

fn unreadable(path: &Path, reason: io::Error) -> Error {
    Error::Unreadable { path: path.to_owned(), reason }
}
