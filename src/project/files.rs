//! Where a program's files may come from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::clutter;
use super::paths::{is_notebook, is_source_file};
use crate::home;
use crate::program::{Error, LARGEST_SOURCE, read_text};

/// A notebook also holds its outputs, which may be pictures.
const LARGEST_NOTEBOOK: u64 = 16 << 20;
/// A folder with more than this is no student's project. It may be their whole home.
const MOST_ENTRIES: usize = 20_000;
const MOST_SOURCES: usize = 2_000;

/// In bytes. A larger file is not read.
pub fn largest_size(path: &Path) -> u64 {
    if is_notebook(path) { LARGEST_NOTEBOOK } else { LARGEST_SOURCE }
}

/// A program can take no file but these.
pub trait Files {
    fn read(&self, path: &Path) -> Result<String, Error>;

    /// The files that lie directly in `folder`, by name.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The source files under `folder`, by path, without hidden ones and build output.
    fn all_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Error>;
}

/// All the user's own files.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<String, Error> {
        read_text(path, largest_size(path))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_ENTRIES);
        let shown =
            entries.filter(|entry| !clutter::is_hidden(&entry.file_name().to_string_lossy()));
        let mut files: Vec<_> = shown.map(|entry| entry.path()).filter(|it| it.is_file()).collect();
        files.sort();
        files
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
                let reason = "it holds too many files to look through. Name the program's file";
                return Err(unreadable(io::Error::other(reason)));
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
