//! How a program is changed for an exercise that ignores prompts, or that has a driver.

use super::reference::Changes;
use crate::language::syntax::{Node, Tree, edited};

/// The bytes that a program prints, among its other output, to show where it reads.
pub mod mark {
    /// It is about to read a line or a value.
    pub const READ: u8 = 5;
    /// It is about to read one character, or more of a line that it has begun.
    pub const READ_ON: u8 = 6;
    /// All from here to the next [`READ`] is a prompt, such as the argument of `input`.
    pub const PROMPT: u8 = 14;
}

/// The text of a file with code that prints a [`mark`] at each read. Its lines keep their numbers.
/// `file` is its index in the program, for names that must differ between files.
pub type MarkReads = fn(&Tree, file: usize) -> String;

/// For a language whose programs can be built with a teacher's main program.
pub struct Drivers {
    /// A driver that calls nothing. An error in a build with it is the student's own.
    pub empty: &'static str,
    /// The text of a file whose own main program does not start. Its lines keep their numbers.
    pub without_main: fn(&Tree) -> String,
}

/// As long as `main`, so that a compiler's message still points at the right column.
pub const RENAMED_MAIN: &str = "tw_m";

pub fn with_main_renamed(tree: &Tree) -> String {
    let names = tree.root().tokens().filter(|it| it.is_name() && it.text() == "main");
    edited(tree.text(), names.map(|it| (it.range(), RENAMED_MAIN.into())).collect())
}

/// Puts text around a node, and leaves room for other changes inside it.
pub fn surround(changes: &mut Changes, node: Node, before: impl Into<String>, after: &str) {
    changes.push((node.start()..node.start(), before.into()));
    changes.push((node.end()..node.end(), after.into()));
}

/// The text after `changes`, and then the `helper` that they call, if there are any.
pub fn with_helper(tree: &Tree, changes: Changes, helper: &str) -> String {
    if changes.is_empty() {
        return tree.text().into();
    }
    format!("{}\n{helper}\n", edited(tree.text(), changes))
}
