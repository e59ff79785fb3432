//! Finds a student's programs in a folder, and the files that each of them needs.
//!
//! The `Finder` asks a language's `ProjectRules` which file is needed next, until none is.

pub mod clutter;
mod disk;
mod finder;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use disk::{Disk, is_program_file, is_source_file, largest_size};
pub use finder::{Candidate, Finder, Program};

use crate::toolchain::common::Error;
use crate::toolchain::common::project::folder_of;
pub use crate::toolchain::common::project::{Files, without_txt};
use crate::toolchain::{self, msbuild};

/// How far above a helper its program is looked for. Packages can make deep folders.
const MOST_LEVELS_TO_A_PROGRAM: usize = 6;

/// Whether `path` is a folder or a project's file, in which a program has yet to be found.
pub fn is_project(path: &Path) -> bool {
    path.is_dir() || msbuild::is_project_file(path) || is_build_file(path)
}

fn is_build_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    let mut build_files = toolchain::gather(|it| it.project.build_files);
    build_files.any(|known| name.eq_ignore_ascii_case(known)) && path.is_file()
}

/// The program that starts in the file at `path`.
pub fn open(path: &Path) -> Result<Program, Error> {
    let with_given_path = |error| match error {
        Error::Unreadable { path: at, reason } if at.file_name() == path.file_name() => {
            unreadable(path, reason)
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
    let real = real_folder(given, path)?;
    let files = match path.is_dir() || is_build_file(path) {
        true => Disk.all_in(&real)?,
        false => msbuild::sources(&Disk, &real_place(path)?)?,
    };
    Ok(as_given(Finder::new(&Disk).candidates(&files), &real, given))
}

/// The nearest programs that the file at `path` is a helper of. Their paths start as `path` does.
pub fn users_of(path: &Path) -> Vec<Candidate> {
    let finder = Finder::new(&Disk);
    let is_helper = |file: &PathBuf| file.is_file() && finder.may_be_a_helper(file);
    let Some(file) = real_place(path).ok().filter(is_helper) else { return Vec::new() };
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

/// The programs and projects beside `path` that have its name and then a file ending.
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
    Ok(real_folder(folder_of(path), path)?.join(path.file_name().unwrap_or_default()))
}

/// An error names the `given` path.
fn real_folder(folder: &Path, given: &Path) -> Result<PathBuf, Error> {
    fs::canonicalize(Path::new(".").join(folder)).map_err(|reason| unreadable(given, reason))
}

fn unreadable(path: &Path, reason: io::Error) -> Error {
    Error::Unreadable { path: path.to_owned(), reason }
}
