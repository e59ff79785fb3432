//! How a program is made to tell what it does, for the step table.
//!
//! Each language has a *tracer*, which is added to a copy of the program. It prints records among
//! the program's own output, each between the bytes 1 and 2:
//!
//! | Function | Record | |
//! |---|---|---|
//! | `mark` | `HOOK` | After 300 kB of records, a hook is heard only the first 20 times. Otherwise the record is `0`, once in a row, and `mark` is false. In mode 1, the program then ends. In mode 2 it is always false, and a hook is heard only at its 1st, 2nd, 4th, 8th… use |
//! | `show` | `HOOK LENGTH TEXT` | `TEXT` ends soon after 100 characters, has no control characters, and is `...` for a thing such as a stream. `LENGTH` is -1 for what has none. It is always true |
//! | `result` | both | It gives back the value |
//!
//! A tracer runs none of the program's own code, such as a `toString`, where it can avoid that.

use super::reference::Changes;
use crate::language::syntax::{Node, Tree};

/// In the code of each field, `#` is a hook's number and `$` a value. [`TRACER`] gets the number
/// of the file.
pub struct Tracing {
    /// Adds the tracer to the file with this index.
    pub tracer: fn(&Tree, file: usize) -> Changes,
    /// Makes the program's own types readable. It is left out if it does not compile.
    pub own_types: fn(&Tree) -> Changes,
    /// `@` is the mode.
    pub mark: &'static str,
    pub show: fn(Shown) -> String,
    /// What goes before and after the value of a `return`.
    pub result: [&'static str; 2],
    /// Patterns for the message of a crash. The first that matches counts.
    pub classics: &'static [(&'static str, Classic)],
    /// For a language in which two readers of standard input take text from each other: the
    /// changes that make them one.
    pub one_reader: Option<fn(&Tree) -> Changes>,
}

/// The name of a tracer that each file needs a copy of.
pub const TRACER: &str = "TwTracer";

/// What a value is in the source.
#[derive(Clone, Copy)]
pub enum Shown<'t> {
    /// With its name where it is declared.
    Variable(Node<'t>),
    /// Anything else that can be assigned to, such as `a[i]`.
    Place,
    /// A calculation such as `i + 1`.
    Index,
}

/// A crash that most beginners meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Classic {
    IndexOutOfRange,
    MissingKey,
    UnknownName,
    SeveralNumbersInOne,
    EmptyTextAsNumber,
    NumberTooLarge,
    NoNumber,
    TextWithNumber,
    ReadsPastTheEnd,
    TwoReaders,
    DivisionByZero,
    NoObject,
    EndlessRecursion,
    ChangedWhileLooping,
}

/// For a tracer that may stand after the program.
pub fn at_the_end(tree: &Tree, code: &str) -> Changes {
    let end = tree.text().len();
    vec![(end..end, format!("\n{code}"))]
}
