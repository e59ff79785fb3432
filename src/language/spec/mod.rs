//! The table that describes a language. Shared code reads it, and never asks which language it is.
//!
//! No field has a default, so the compiler refuses a language that lacks a part. A list of words is
//! one string, with spaces between them. The tables are constants, so a build contains only the
//! parts that it uses.

mod allowlist;
mod browser;
mod calls;
mod grammar;
mod interface;
mod mending;
mod reference;
mod search;
mod tracing;

use regex_lite::Regex;

pub use self::{
    allowlist::*, browser::*, calls::*, grammar::*, interface::*, mending::*, reference::*,
    search::*, tracing::*,
};

pub struct Spec {
    /// The stable name, for machines.
    pub id: &'static str,
    /// The name for people.
    pub name: &'static str,
    /// The usual one comes first.
    pub extensions: &'static [&'static str],
    /// The name that a file with this text must have, without its extension.
    pub required_stem: fn(&str) -> Option<&str>,
    /// A rank and a regex that recognise a program without a file name. The lowest rank that
    /// matches wins.
    pub signature: (u8, &'static str),
    /// Matches a comment that starts its line.
    pub comment: fn() -> &'static Regex,
    pub vocabulary: Vocabulary,
    pub syntax: Syntax,
    pub semantics: Semantics,
    /// `None` where every file is compiled, whether it is used or not.
    pub imports: Option<Imports>,
    pub idioms: Idioms,
    pub switch: Switch,
    /// Reads the compiler's message about rejected schemata.
    pub errors: fn(&str) -> ErrorPlaces<'_>,
    pub costs: Costs,
    pub mending: Mending,
    pub tracing: Tracing,
    pub mark_reads: MarkReads,
    /// `None` if it has no main program that a teacher's could replace.
    pub drivers: Option<Drivers>,
    pub allowlist: Allowlist,
    pub rounding: Rounding,
    /// How an assertion is written, for messages to a teacher.
    pub assertion: &'static str,
    pub assertion_setup: AssertionSetup,
    /// Whether the statement at the start of `code` itself raised the error with this `message`.
    /// Its condition can crash too, as in `assert a[9] > 0`, so the line alone proves nothing.
    pub is_raised_by: fn(message: &str, code: &str) -> bool,
    /// The error of a read after the end of the input, if that is one.
    pub end_of_input: Option<&'static str>,
    /// `None` if a test cannot call its functions without a driver.
    pub calls: Option<CallSupport>,
    /// `None` if the page cannot run it.
    #[cfg_attr(not(feature = "web-check"), allow(dead_code))]
    pub browser: Option<Browser>,
}
