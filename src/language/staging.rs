//! The paths of a program's files in its build folder, and how to map them back to their own names.

use std::cmp::Reverse;

use itertools::Itertools;
use percent_encoding::percent_decode_str;
use regex_lite::{Captures, Regex};

use crate::language::{Place, SourceFile};

/// Holds the files of a program that has several, so that no name clashes with one of ours.
pub const FOLDER: &str = "turnwise-source/";

#[derive(Clone, Default)]
pub struct Staging {
    /// For each file of the source, its path in the build.
    pub paths: Vec<String>,
    names: Vec<String>,
}

impl Staging {
    pub fn new(files: &[SourceFile], paths: Vec<String>) -> Self {
        Self { paths, names: files.iter().map(|file| file.name.clone()).collect() }
    }

    pub fn of_one(name: &str, path: &str) -> Self {
        Self { paths: vec![path.to_owned()], names: vec![name.to_owned()] }
    }

    /// A single file gets a `plain` name, so that its own never matters. Several files keep their
    /// names, since they refer to each other by them.
    pub fn by_name(files: &[SourceFile], plain: &str) -> Self {
        let paths = match files {
            [_] => vec![plain.to_owned()],
            files => files.iter().map(|file| format!("{FOLDER}{}", file.name)).collect(),
        };
        Self::new(files, paths)
    }

    /// The folder of a file, with a `/` at its end. It is empty for the build's own.
    pub fn folder_of(&self, file: usize) -> &str {
        let path = &self.paths[file];
        &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
    }

    /// `text` with the author's name for each file.
    pub fn as_author(&self, text: &str) -> String {
        let paths = self.paths.iter().map(String::as_str).sorted_by_key(|it| Reverse(it.len()));
        let pattern = paths.chain([FOLDER]).map(path_pattern).join("|");
        let Ok(pattern) = Regex::new(&pattern) else { return text.to_owned() };
        let name = |found: &Captures| {
            let file = self.paths.iter().position(|path| *path == found[0].replace('\\', "/"));
            file.map_or("", |file| &self.names[file])
        };
        pattern.replace_all(text, name).into()
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        let text = text.replace('\\', "/");
        self.paths.iter().any(|path| text.contains(path))
    }

    /// The program's own lines among those that `pattern` finds. Its first group ends with a path,
    /// and its second is a line's number.
    pub fn places(&self, pattern: &Regex, text: &str) -> impl Iterator<Item = Place> {
        pattern.captures_iter(text).filter_map(|found| self.place(&found[1], &found[2]))
    }

    pub fn place(&self, path: &str, line: &str) -> Option<Place> {
        let name = &self.names[self.file_at(path)?];
        Some(Place { file: (self.names.len() > 1).then(|| name.clone()), line: line.parse().ok()? })
    }

    /// The index of the file that a compiler or a runtime means by `path`.
    pub fn file_at(&self, path: &str) -> Option<usize> {
        let mut path = path.replace('\\', "/");
        if path.contains("file://") {
            path = percent_decode_str(&path).decode_utf8_lossy().into();
        }
        let files = || 0..self.paths.len();
        let whole = files().filter(|&file| path.ends_with(&self.paths[file]));
        if let Some(file) = whole.max_by_key(|&file| self.paths[file].len()) {
            return Some(file);
        }
        // Some tools give no folder, and some give a path the way it was included.
        let is_vague = !path.contains('/') || path.contains("./");
        let name = path.rsplit('/').next();
        let alike = files().filter(|&file| self.paths[file].rsplit('/').next() == name);
        alike.exactly_one().ok().filter(|_| is_vague)
    }
}

/// Matches `path` with either kind of slash, since tools on Windows print both.
pub fn path_pattern(path: &str) -> String {
    path.split(['/', '\\']).map(regex_lite::escape).join(r"[/\\]")
}
