//! Tells which paths belong to an exercise, so that no command writes over them.

use std::path::Path;

use walkdir::WalkDir;

use super::examples::{FOLDERS, INPUT_ENDINGS, OUTPUT_ENDINGS};
use super::files::{MISTAKES, PROGRAMS};
use crate::custom::{handout, settings};
use crate::whole_file::{file_id, real_place};

const TEXTS: [&str; 5] =
    [settings::FILE, handout::FILE, "input.txt", "problem.yaml", "statement.md"];

/// Whether the folder or handout at `exercise` is read from `path`, or would be if it were there.
pub fn includes(exercise: &Path, path: &Path) -> bool {
    let Ok(exercise) = exercise.canonicalize() else { return false };
    let is_part = |path: &Path| {
        let top = path.strip_prefix(&exercise).ok().and_then(|inner| inner.iter().next());
        top.is_some_and(|top| is_read(&top.to_string_lossy().to_lowercase()))
    };
    // A link may give one of its files another name.
    let has_file = |id| {
        let walk = WalkDir::new(&exercise).follow_links(true).into_iter();
        let parts = walk.filter_entry(|entry| entry.depth() == 0 || is_part(entry.path()));
        parts.flatten().any(|entry| file_id(entry.path()).as_ref() == Some(&id))
    };
    real_place(path).is_ok_and(|place| is_part(&place))
        || path.is_file() && file_id(path).is_some_and(has_file)
}

/// `name` is that of a file or folder at the top of an exercise's folder.
fn is_read(name: &str) -> bool {
    name == MISTAKES
        || FOLDERS.iter().any(|folder| Path::new(folder).starts_with(name))
        || name.split_once('.').is_some_and(|(stem, _)| PROGRAMS.contains(&stem))
        || TEXTS.iter().any(|text| name == *text || name.strip_suffix(".txt") == Some(text))
        || INPUT_ENDINGS.iter().chain(&OUTPUT_ENDINGS).any(|ending| name.ends_with(ending))
}
