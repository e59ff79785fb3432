//! What a language needs in order to say which files belong to a program.
//!
//! Files are only read: no build script of a project is run.

mod lookup;
mod outline;
mod paths;

use std::path::Path;

pub use lookup::{Files, Lookup, Taken, is_taken};
pub use outline::*;
pub use paths::*;

use crate::language::SourceFile;
use crate::language::syntax::Tree;

type Names = &'static [&'static str];
type CellReader = fn(name: &str, text: &str) -> Result<Vec<SourceFile>, String>;
/// Guesses which game the program is for.
pub type GuessGame<'a> = &'a dyn Fn() -> Option<&'static str>;

pub struct ProjectRules {
    pub outline: fn(&Tree) -> Outline,
    /// The next file that the program needs, given those taken so far.
    pub next_need: fn(&Lookup, &[Taken]) -> Option<Need>,
    /// Why we cannot build the program from its files, where a verdict would be unfair to it.
    pub obstacle: fn(&Lookup, &[Taken], GuessGame) -> Option<String>,
    pub subsets: fn(&[SourceFile]) -> Subsets,
    /// Extracts the code from a file that is not plain source.
    pub code_in: fn(&Path, String) -> String,
    /// Splits a notebook into cells, if notebooks are in this language.
    pub cells: Option<CellReader>,
    /// Whether a program can include this file, though its ending is not the language's own.
    pub can_include: fn(&Path) -> bool,
    /// The extensions of other files that a program may need.
    pub other_extensions: Names,
    /// Files that stand for the project in their folder.
    pub build_files: Names,
    /// Build folders whose names a person or a login may have too.
    pub build_folders: Names,
    /// Folders that only a tool would make. A final `*` matches any ending.
    pub tool_folders: Names,
    /// Folders that hold sources, though they are named like build folders.
    pub source_folders: Names,
    /// A folder with one of these files is a tool's own, unless it also holds a program.
    pub build_marks: Names,
    /// The endings of source files that an IDE or a build tool writes.
    pub generated_files: Names,
    /// The endings of files that a compiler writes.
    pub compiled_files: Names,
}

/// Shorter lists of files to try, for a language that does not name the files that it needs. A
/// neighbour may have been taken for a name that the library has too, such as `Stack`.
#[derive(Default)]
pub struct Subsets {
    /// How many of the first files to keep, best first.
    pub counts: Vec<usize>,
    /// Whether to keep all files if they compile. In an IDE, a student's own class or header
    /// takes precedence over the library's.
    pub prefers_all: bool,
}
