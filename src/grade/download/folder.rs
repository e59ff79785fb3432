//! Lists a class's folder on the disk.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::{Content, Entry};
use crate::grade::Reason;
use crate::program::project::clutter;
use crate::text::escape_bytes;

/// `folder` has no links in its path.
pub fn entries(folder: &Path, not_these: &[PathBuf], students: &[String]) -> Vec<Entry> {
    let not_these: Vec<PathBuf> = not_these.iter().flat_map(fs::canonicalize).collect();
    let is_wanted = |entry: &DirEntry| !not_these.iter().any(|path| path == entry.path());
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let mut walk = walk.into_iter().filter_entry(is_wanted);
    let mut entries = Vec::new();
    while let Some(found) = walk.next() {
        let entry = match found {
            Ok(found) => {
                let is_folder = found.file_type().is_dir();
                let path = path_within(folder, found.path()) + if is_folder { "/" } else { "" };
                let content = content_of(&found, students.contains(&path));
                if is_folder && matches!(content, Content::PassedOver(_)) {
                    walk.skip_current_dir();
                }
                Entry::new(path, content)
            }
            Err(error) => {
                let path = path_within(folder, error.path().unwrap_or(folder)) + "/";
                let why = error.io_error().map_or_else(|| error.to_string(), |it| it.to_string());
                Entry::new(path, Content::Unreadable(why))
            }
        };
        entries.push(entry);
    }
    entries
}

fn content_of(entry: &DirEntry, is_student: bool) -> Content {
    let (name, kind) = (entry.file_name().to_string_lossy(), entry.file_type());
    if clutter::is_hidden(&name) && !is_student {
        Content::PassedOver(Reason::Hidden)
    } else if kind.is_symlink() {
        // It could name a classmate's work, or a file of the teacher's for a compiler to quote.
        Content::PassedOver(Reason::Link)
    } else if kind.is_dir() && !is_student && clutter::is_build_folder_on_disk(entry.path()) {
        Content::PassedOver(Reason::BuildOutput)
    } else if kind.is_dir() {
        Content::Folder
    } else if kind.is_file() {
        Content::OnDisk(entry.path().to_owned())
    } else {
        Content::PassedOver(Reason::SpecialFile)
    }
}

/// Stray bytes are spelled out, not replaced, so that two such names stay apart.
fn path_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| escape_bytes(part.as_encoded_bytes())).join("/")
}
