//! The files on disk, and which of them can be part of a program.

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::clutter;
use crate::language::Language;
use crate::program::messages::Message;
use crate::program::source::{LARGEST_SOURCE, read_text};
use crate::toolchain::common::Error;
use crate::toolchain::common::project::{
    Files, ProjectRules, has_extension, is_notebook, without_txt,
};
use crate::{home, toolchain};

/// A notebook also holds its outputs, which may be pictures.
const LARGEST_NOTEBOOK: u64 = 16 << 20;
/// A folder with more than this is not a student's project. It may be their whole home.
const MOST_ENTRIES: usize = 20_000;
const MOST_SOURCES: usize = 2_000;

/// In bytes. A larger file is not read.
pub fn largest_size(path: &Path) -> u64 {
    if is_notebook(path) { LARGEST_NOTEBOOK } else { LARGEST_SOURCE }
}

/// The language of a file in which a program can start.
pub fn language_of(path: &Path) -> Option<Language> {
    match is_notebook(path) {
        true => Language::ALL.into_iter().find(|&it| toolchain::of(it).project.cells.is_some()),
        false => Language::of_path(&without_txt(path)),
    }
}

pub fn is_program_file(path: &Path) -> bool {
    language_of(path).is_some()
}

/// Whether a program may need it, or it tells what a program needs.
pub fn is_source_file(path: &Path) -> bool {
    let is_known =
        |it: &ProjectRules| (it.can_include)(path) || has_extension(path, it.other_extensions);
    is_program_file(path) || toolchain::all().any(|it| is_known(&it.project))
}

/// All the user's own files.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<String, Error> {
        read_text(path, largest_size(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_ENTRIES);
        let shown = entries.filter(|it| !clutter::is_hidden(&it.file_name().to_string_lossy()));
        shown.map(|entry| entry.path()).filter(|path| path.is_file()).sorted().collect()
    }

    fn all_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let unreadable = |reason| Error::Unreadable { path: folder.to_owned(), reason };
        fs::read_dir(folder).map_err(unreadable)?;
        let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        // Our cache holds a copy of every program that has been checked.
        let cache = home::cache_dir().and_then(fs::canonicalize).ok();
        let walk = walk.filter_entry(|it| !is_clutter(it) && Some(it.path()) != cache.as_deref());
        let mut sources = Vec::new();
        for (count, entry) in walk.flatten().enumerate() {
            if count >= MOST_ENTRIES || sources.len() >= MOST_SOURCES {
                return Err(unreadable(io::Error::other(Message::FolderTooLarge)));
            }
            if is_source_file(entry.path()) && entry.path().is_file() {
                sources.push(entry.into_path());
            }
        }
        Ok(sources)
    }
}

fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    clutter::is_hidden(&name)
        || clutter::is_generated(&name)
        || entry.file_type().is_dir() && clutter::is_build_folder_on_disk(entry.path())
}
