//! What a file's name tells, and where a path in a source leads.

use std::path::{Path, PathBuf};

use crate::language::Language;

/// How far above its own folder a file may reach for another.
pub const MOST_LEVELS_UP: usize = 3;

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Strips the `.txt` that Notepad adds to a source's name, and that some sites require. Also strips
/// the `.json` that a browser adds to a notebook's name.
pub fn without_txt(path: &Path) -> PathBuf {
    let inner = path.with_extension("");
    let is_wrapped = match has_extension(&inner, &["ipynb"]) {
        true => has_extension(path, &["json", "txt"]),
        false => has_extension(path, &["txt"]) && Language::of_path(&inner).is_some(),
    };
    if is_wrapped { inner } else { path.to_owned() }
}

pub fn is_notebook(path: &Path) -> bool {
    has_extension(&without_txt(path), &["ipynb"])
}

pub fn is_in(path: &Path, language: Language) -> bool {
    Language::of_path(&without_txt(path)) == Some(language)
}

/// Whether the last `parts` of a path have one of these `words`, in any case.
fn has_word(path: &Path, parts: usize, words: &[&str]) -> bool {
    let mut parts = path.iter().rev().take(parts).map(|part| part.to_string_lossy().to_lowercase());
    parts.any(|part| part.split(|it: char| !it.is_alphabetic()).any(|word| words.contains(&word)))
}

/// Sorts `board` before `board - Copy`, `board (2)` and `old/board`.
pub fn likeness_to_a_copy(path: &Path) -> (bool, usize) {
    let is_marked = has_word(path, 2, &["backup", "bak", "copy", "old"]);
    (is_marked, path.file_name().unwrap_or_default().len())
}

pub fn is_named_as_a_test(path: &Path) -> bool {
    has_word(path, 1, &["spec", "test", "tests"])
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// A file that a program needs.
pub struct Need {
    pub path: PathBuf,
    /// The highest folder on the way to it. The build needs all below it in the same shape.
    pub top: PathBuf,
}

impl Need {
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), top: folder_of(path).to_owned() }
    }

    /// Where `relative` leads from `folder`. `None` if that is hidden, or far outside.
    pub fn resolve(folder: &Path, relative: &str) -> Option<Self> {
        let mut need = Self { path: folder.to_owned(), top: folder.to_owned() };
        if relative.starts_with(['/', '\\']) || relative.contains(':') {
            return None;
        }
        for part in relative.split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => need.path = need.path.parent()?.to_owned(),
                _ if part.starts_with('.') => return None,
                _ => need.path.push(part),
            }
            if need.top.starts_with(&need.path) {
                need.top = need.path.clone();
            }
        }
        folder.ancestors().take(MOST_LEVELS_UP + 1).any(|it| it == need.top).then_some(need)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_in_a_source_stays_near_and_out_of_hidden_folders() {
        let path = |relative| Need::resolve(Path::new("a/b/c/d"), relative).map(|need| need.path);
        assert_eq!(path(r".\..\x/./y.h"), Some("a/b/c/x/y.h".into()));
        for relative in ["/etc/x.h", "C:/x.h", "../.secret/x.h", "../../../../x.h"] {
            assert_eq!(path(relative), None, "{relative}");
        }
        assert!(Need::resolve(Path::new("a"), "../../x.h").is_none());
    }
}
