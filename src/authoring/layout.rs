//! The names of the files in an exercise's folder.

use std::path::Path;

use walkdir::WalkDir;

use crate::teacher_exercise::{handout, settings};
use crate::whole_file::{file_id, real_place};

pub const EXAMPLES: &str = "examples";
/// Ours, `oj`'s, and an ICPC package's. Its other folders hold tests that are wrong on purpose.
pub const FOLDERS: [&str; 5] = [EXAMPLES, "test", "tests", "data/sample", "data/secret"];
pub const INPUT_ENDINGS: [&str; 2] = [".in", ".in.txt"];
/// In an ICPC package that has both, `.ans` is the answer.
pub const OUTPUT_ENDINGS: [&str; 4] = [".ans", ".out", ".ans.txt", ".out.txt"];
pub const DOCTEST_ENDINGS: [&str; 5] = [".txt", ".doctest", ".md", ".rst", ".py"];
pub const ARGUMENTS_ENDINGS: [&str; 2] = [".args", ".args.txt"];
/// Of the folder with an example's files.
pub const FILES_ENDING: &str = ".files";

/// What the names of a teacher's programs are before their dot.
pub const REFERENCE: &str = "reference";
pub const CHECKER: &str = "checker";
pub const GENERATOR: &str = "generator";
pub const DRIVER: &str = "driver";
pub const STARTER: &str = "starter";
pub const PROGRAMS: [&str; 5] = [REFERENCE, CHECKER, GENERATOR, DRIVER, STARTER];
/// The folder of wrong programs.
pub const MISTAKES: &str = "mistakes";
pub const DESCRIPTION: &str = "input.txt";
pub const STATEMENT: &str = "statement.md";
pub const ICPC_SETTINGS: &str = "problem.yaml";
const TEXTS: [&str; 5] = [settings::FILE, handout::FILE, DESCRIPTION, STATEMENT, ICPC_SETTINGS];

/// What editors and systems leave in a folder.
pub fn is_clutter(path: &Path) -> bool {
    let name = name_of(path);
    name.starts_with(['.', '#']) || name.ends_with('~') || name.starts_with("__")
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether the folder or handout at `exercise` is read from `path`, or would be if it were there.
/// No command may write to such a path.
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
        || name.ends_with(FILES_ENDING)
        || INPUT_ENDINGS
            .iter()
            .chain(&OUTPUT_ENDINGS)
            .chain(&ARGUMENTS_ENDINGS)
            .any(|ending| name.ends_with(ending))
}
