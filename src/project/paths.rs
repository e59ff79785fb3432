//! What a file's name tells, and where a path in a source leads.

use std::path::{Path, PathBuf};

use crate::check::Language;

const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];
/// How far above its own folder a file may reach for another.
pub const MOST_LEVELS_UP: usize = 3;

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// `game.py` for `game.py.txt`, as Notepad saves it and as some sites want it. A browser also saves
/// a notebook as `game.ipynb.json`.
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

pub fn is_header(path: &Path) -> bool {
    has_extension(path, HEADERS)
}

/// The language of a file in which a program can start.
pub fn language_of(path: &Path) -> Option<Language> {
    if is_notebook(path) { Some(Language::Python) } else { Language::of_path(&without_txt(path)) }
}

pub fn is_program_file(path: &Path) -> bool {
    language_of(path).is_some()
}

/// Whether a program may need it, or a project's file may tell what a program needs.
pub fn is_source_file(path: &Path) -> bool {
    is_program_file(path) || is_header(path) || has_extension(path, &["csproj", "json", "vcxproj"])
}

/// The words in the last `parts` of a path, in lower case.
fn words_of(path: &Path, parts: usize) -> Vec<String> {
    let parts = path.iter().rev().take(parts).map(|part| part.to_string_lossy().to_lowercase());
    let split = |part: String| {
        part.split(|it: char| !it.is_alphabetic()).map(String::from).collect::<Vec<_>>()
    };
    parts.flat_map(split).collect()
}

/// Sorts `board.c` before `board - Copy.c`, `board (2).c` and `old/board.c`.
pub fn likeness_to_a_copy(path: &Path) -> (bool, usize) {
    let is_sign = |word: &String| ["backup", "bak", "copy", "old"].contains(&word.as_str());
    (words_of(path, 2).iter().any(is_sign), path.file_name().unwrap_or_default().len())
}

pub fn is_named_as_a_test(path: &Path) -> bool {
    words_of(path, 1).iter().any(|word| ["spec", "test", "tests"].contains(&word.as_str()))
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
