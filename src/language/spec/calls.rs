//! How a test calls the functions and classes in a student's file.

use super::reference::Changes;
use crate::language::syntax::{Node, Tree};

pub struct CallSupport {
    /// Describes one statement at the top level of a file.
    pub statement: for<'t> fn(Node<'t>) -> Statement<'t>,
    /// Names by which a program reads input. No code that uses one runs before a test.
    pub input_names: &'static str,
    /// Names by which a program prints.
    pub printing_names: &'static str,
    /// Other names that give a trial away: it ends the program, runs tests, or opens a file.
    pub trial_names: &'static str,
    /// A statement that does nothing. Line breaks may stand between its two parts.
    pub nothing: [&'static str; 2],
    /// The changes to the last file that make it run a test. `interface/calls/transcript.rs` says
    /// what the added code must print.
    pub runner: fn(&LastFile) -> Changes,
}

pub struct Statement<'t> {
    /// Whether it defines a function or a class, or imports something.
    pub is_definition: bool,
    /// The names that it defines or assigns to. For `a.b = 1`, that is `a`.
    pub binds: Vec<&'t str>,
    /// The names from outside it that it mentions.
    pub uses: Vec<&'t str>,
}

/// The file that is loaded last. Only a notebook has others before it.
pub struct LastFile<'a> {
    pub tree: &'a Tree,
    pub name: &'a str,
    /// What a crash in it is reported under. It is empty if the program has no other file.
    pub label: &'a str,
    /// All that the loaded files define or assign to at their top level.
    pub names: &'a [&'a str],
}
