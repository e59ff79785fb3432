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
pub use finder::{Candidate, Finder, Program, game_of};
use paths::folder_of;
pub use paths::{is_program_file, is_source_file, without_txt};

use crate::program::Error;

/// Each stands for its folder.
const BUILD_FILES: &[&str] = &[
    "build.gradle",
    "build.gradle.kts",
    "Cargo.toml",
    "CMakeLists.txt",
    "Makefile",
    "package.json",
    "pom.xml",
    "pyproject.toml",
];
/// How far above a helper its program is looked for. Java's packages make deep folders.
const MOST_LEVELS_TO_A_PROGRAM: usize = 6;

/// Whether `path` is a folder or a project's file, in which a program has yet to be found.
pub fn is_project(path: &Path) -> bool {
    path.is_dir() || visual_studio::is_project_file(path) || is_build_file(path)
}

fn is_build_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    BUILD_FILES.iter().any(|known| name.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The program that starts in the file at `path`.
pub fn open(path: &Path) -> Result<Program, Error> {
    let with_given_path = |error| match error {
        Error::Unreadable { path: at, reason } if at.file_name() == path.file_name() => {
            Error::Unreadable { path: path.to_owned(), reason }
        }
        Error::Unsupported { reason, .. } => Error::Unsupported { path: path.to_owned(), reason },
        Error::UnknownLanguage(_) => Error::UnknownLanguage(path.to_owned()),
        other => other,
    };
    Finder::new(&Disk).program(&real_place(path)?).map_err(with_given_path)
}

/// The programs in a folder or in a project. Their paths start as `path` does.
pub fn candidates(path: &Path) -> Result<Vec<Candidate>, Error> {
    let given = if path.is_dir() { path } else { folder_of(path) };
    let real = real_folder(given).map_err(|reason| unreadable(path, reason))?;
    let files = match path.is_dir() || is_build_file(path) {
        true => Disk.all_in(&real)?,
        false => visual_studio::sources(&Disk, &real_place(path)?)?,
    };
    Ok(as_given(Finder::new(&Disk).candidates(&files), &real, given))
}

/// The nearest programs that the file at `path` is a helper of. Their paths start as `path` does.
pub fn users_of(path: &Path) -> Vec<Candidate> {
    let finder = Finder::new(&Disk);
    let Ok(file) = real_place(path) else { return Vec::new() };
    if !file.is_file() || !finder.may_be_a_helper(&file) {
        return Vec::new();
    }
    let mut given = folder_of(path).to_owned();
    for real in folder_of(&file).ancestors().take(MOST_LEVELS_TO_A_PROGRAM + 1) {
        let users = finder.users_of(&file, &sources_at(real));
        if !users.is_empty() {
            return as_given(users, real, &given);
        }
        given = folder_above(&given);
    }
    Vec::new()
}

/// The files beside `path` that have its name and then an ending, as `game.py` has for `game`.
pub fn with_an_ending(path: &Path) -> Vec<PathBuf> {
    let name_of =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let start = name_of(path) + ".";
    let mut files = Disk.list(&Path::new(".").join(folder_of(path)));
    files.retain(|file| name_of(file).starts_with(&start));
    files.retain(|file| is_program_file(file) || is_project(file));
    files.iter().filter_map(|file| file.file_name()).map(|name| path.with_file_name(name)).collect()
}

/// The files in `folder` and under its `src`. Only in a project do other subfolders belong together.
fn sources_at(folder: &Path) -> Vec<PathBuf> {
    let mut files = Disk.list(folder);
    if files.iter().any(|file| is_project(file))
        && let Ok(all) = Disk.all_in(folder)
    {
        return all;
    }
    files.extend(Disk.all_in(&folder.join("src")).unwrap_or_default());
    files
}

fn folder_above(folder: &Path) -> PathBuf {
    let has_own_name = folder.file_name().is_some() && !folder.is_symlink();
    if has_own_name { folder_of(folder).to_owned() } else { folder.join("..") }
}

/// With the `real` folder in their paths spelled as it was `given`.
fn as_given(mut candidates: Vec<Candidate>, real: &Path, given: &Path) -> Vec<Candidate> {
    let given = given.strip_prefix(".").unwrap_or(given);
    for Candidate { path, .. } in &mut candidates {
        if let Ok(inner) = path.strip_prefix(real) {
            *path = given.join(inner);
        }
    }
    candidates
}

/// With no `..` or link among its folders, so that a path beside it can be worked out as text.
fn real_place(path: &Path) -> Result<PathBuf, Error> {
    let folder = real_folder(folder_of(path)).map_err(|it| unreadable(path, it))?;
    Ok(folder.join(path.file_name().unwrap_or_default()))
}

fn real_folder(folder: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(Path::new(".").join(folder))
}

fn unreadable(path: &Path, reason: io::Error) -> Error {
    Error::Unreadable { path: path.to_owned(), reason }
}
