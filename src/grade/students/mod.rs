//! Tells whose a file is, by the names that learning platforms give to what they pack.

mod attempts;
mod canvas;
mod github;
mod google;
mod moodle;
mod owner;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
pub use owner::{NamedBy, Owner, Student};
use owner::{is_game, split_ending};

use crate::program::project::{clutter, is_program_file};

/// How many folders may stand around a class, one inside the other.
const MOST_WRAPPERS: usize = 3;
/// A loose file of these kinds may be the teacher's own, so it makes no student.
const TEACHERS_FILES: &[&str] =
    &[".csv", ".html", ".in", ".json", ".md", ".ods", ".out", ".txt", ".xlsx", ".xml", ".yml"];
/// What many students call their program.
const COMMON_NAMES: &[&str] =
    &["app", "code", "game", "homework", "index", "main", "program", "solution"];

/// Reads names in the way that suits the whole class.
pub struct Naming {
    /// The folders around the class, with a `/` at the end.
    wrapper: String,
    platform: Option<Platform>,
}

enum Platform {
    Moodle,
    /// Blackboard or Brightspace.
    Attempts,
    Canvas(canvas::Class),
    Google,
    /// With what stands before each student's login.
    GitHub(String),
}

impl Naming {
    /// `name` is the download's own, and `paths` are all that it holds.
    pub fn of(name: &str, paths: &[&str], is_zip: bool) -> Self {
        let mut wrapper = String::new();
        let mut plain_wrapper = String::new();
        let (mut name, mut paths) = (name, paths.to_vec());
        for depth in 0..=MOST_WRAPPERS {
            if let Some(platform) = Platform::of(name, &paths) {
                return Self { wrapper, platform: Some(platform) };
            }
            let Ok(only) = top_names(&paths).into_iter().exactly_one() else { break };
            let Some(folder) = only.strip_suffix('/') else { break };
            wrapper += only;
            paths = paths.iter().filter_map(|path| path.strip_prefix(only)).collect();
            // Zipping a class's folder puts that folder into the zip file.
            if is_zip && depth == 0 && (folder == name || top_names(&paths).len() > 1) {
                plain_wrapper = wrapper.clone();
            }
            name = folder;
        }
        Self { wrapper: plain_wrapper, platform: None }
    }

    /// How many folders stand around the class.
    pub fn depth(&self) -> usize {
        self.wrapper.matches('/').count()
    }

    /// The part of `path` that names a student, if any can.
    pub fn top<'a>(&self, path: &'a str) -> Option<&'a str> {
        top_name(path.strip_prefix(&self.wrapper)?)
    }

    /// Whether `path` ends with the part that names a student.
    pub fn is_top(&self, path: &str) -> bool {
        self.top(path).is_some_and(|top| self.wrapper.len() + top.len() == path.len())
    }

    /// `None` for what is nobody's work.
    pub fn owner(&self, path: &str) -> Option<Owner> {
        let path = path.strip_prefix(&self.wrapper)?;
        top_name(path)?;
        let known = match &self.platform {
            Some(Platform::Moodle) => moodle::owner(path),
            Some(Platform::Attempts) => attempts::owner(path),
            Some(Platform::Canvas(class)) => class.owner(path),
            Some(Platform::Google) => google::owner(path),
            Some(Platform::GitHub(prefix)) => github::owner(prefix, path),
            None => None,
        };
        known.or_else(|| plain_owner(path))
    }
}

impl Platform {
    fn of(name: &str, paths: &[&str]) -> Option<Self> {
        let tops = top_names(paths);
        let (mut folders, files): (Vec<&str>, Vec<&str>) =
            tops.iter().partition(|it| it.ends_with('/'));
        if tops.iter().any(|top| moodle::owner(top).is_some()) {
            return Some(Self::Moodle);
        }
        if tops.iter().any(|top| attempts::owner(top).is_some()) {
            return Some(Self::Attempts);
        }
        folders.retain(|folder| !clutter::may_be_a_name(folder));
        let canvas = canvas::Class::of(&files).map(Self::Canvas);
        let google = || google::is_class(&files).then_some(Self::Google);
        canvas.or_else(google).or_else(|| github::prefix(name, &folders, paths).map(Self::GitHub))
    }
}

/// The student whom a platform has put into the name of a file or folder, if that is beyond doubt.
pub fn account_in(name: &str) -> Option<String> {
    let owner = moodle::owner(name).or_else(|| attempts::owner(name));
    owner.map(|owner| owner.student.key).or_else(|| canvas::sure_name(name))
}

fn top_names<'a>(paths: &[&'a str]) -> BTreeSet<&'a str> {
    paths.iter().filter_map(|path| top_name(path)).collect()
}

/// The first part of `path` with its `/`, if that can be a student's.
fn top_name(path: &str) -> Option<&str> {
    let top = path.split_inclusive('/').next()?;
    let is_tools = top.ends_with('/')
        && clutter::is_build_folder(Path::new(top))
        && !clutter::may_be_a_name(top);
    // Someone with a single name may have a dot for the other. `._` starts a file of macOS's own.
    let is_moodles = !top.starts_with("._") && moodle::owner(top).is_some();
    let is_hidden = clutter::is_hidden(top.trim_end_matches('/')) && !is_moodles;
    let is_root = top == "/" || top.len() == 3 && top.ends_with(":/");
    (!is_hidden && !is_tools && !is_root).then_some(top)
}

/// A folder is a student, and so is a loose file.
fn plain_owner(path: &str) -> Option<Owner> {
    if let Some((folder, own_path)) = path.split_once('/') {
        return Some(Owner::new(Student::named(folder), own_path, NamedBy::Teacher));
    }
    let (stem, ending) = split_ending(path);
    let is_teachers = TEACHERS_FILES.iter().any(|kind| ending.eq_ignore_ascii_case(kind))
        && !is_program_file(Path::new(path));
    let name = without_game(stem).unwrap_or(stem);
    let is_common = is_game(name) || COMMON_NAMES.iter().any(|it| name.eq_ignore_ascii_case(it));
    let named_by = if is_common { NamedBy::SharedName } else { NamedBy::Teacher };
    (!is_teachers).then(|| Owner::new(Student::named(name), path, named_by))
}

/// `NAME` from `NAME-GAME`, so that one student's loose files count as one student's.
fn without_game(stem: &str) -> Option<&str> {
    let (name, last_word) = stem.rsplit_once(['-', '_', ' ', '.'])?;
    (is_game(last_word) && !name.is_empty()).then_some(name)
}
