//! How a teacher's reference solution is rewritten: where it rounds, and where it asserts.

use std::ops::Range;

use crate::language::syntax::Node;
use crate::text::{capture, regex};

/// Ranges of a text, each with its replacement.
pub type Changes = Vec<(Range<usize>, String)>;

/// Where a language rounds, and how to nudge a value just before that.
///
/// In the code, `$D` stands for a distance, and `$S` and `$F` for a fraction of a `double` and of a
/// `float`. Zero must stay where it is, or it would print as `-0.00`.
pub struct Rounding {
    /// Functions that round their arguments.
    pub functions: &'static str,
    /// Methods that round what they are called on.
    pub methods: &'static str,
    /// An argument with this word says how to round a half, so its call is left as it is.
    pub explicit_mode: Option<&'static str>,
    /// The values that a node rounds in any other way. It may also add changes of its own.
    pub other_values: fn(Node, &mut Changes) -> Vec<Range<usize>>,
    /// What goes before and after a value.
    pub around: [&'static str; 2],
    /// What goes before and after the program.
    pub helper: [&'static str; 2],
    /// Kinds of statement that must stay in front of the helper.
    pub leading_kinds: &'static [&'static str],
}

/// What it takes for a failed assertion to stop the program in an ordinary build.
pub enum AssertionSetup {
    Nothing,
    /// Each `assert` statement, and each of these calls, is rewritten to throw `error`.
    Throw {
        error: &'static str,
        calls: &'static [&'static str],
    },
    Rewrite(fn(&str) -> String),
}

/// Whether the first line of `code` throws the exception that `message` starts with.
pub fn is_thrown_by_name(message: &str, code: &str) -> bool {
    let line = code.lines().next().unwrap_or_default();
    capture(regex!(r"\b(?:raise|throw)\s+(?:new\s+)?(?:\w+\.)*(\w+)"), line)
        .filter(|name| !name.starts_with("NotImplemented"))
        .is_some_and(|name| message.split([':', ' ']).next() == Some(name))
}
