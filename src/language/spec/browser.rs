//! How the page runs a language.

// Only the page's engine reads these, so its build finds what is dead here.
#![cfg_attr(feature = "web-check", warn(dead_code))]
#![cfg_attr(not(feature = "web-check"), allow(dead_code))]

use crate::language::syntax::Tree;
use crate::language::{Cause, SourceFile, Staging, Warning};

pub type Parse<'a> = &'a dyn Fn(&str) -> Tree;

pub struct Browser {
    /// The name under which a file is run.
    pub path: &'static str,
    /// How many times slower it runs here. A teacher's time limit is stretched by this much.
    pub slowdown: u32,
    /// Whether the page must download an interpreter first.
    pub needs_interpreter: bool,
    pub prepare: fn(&SourceFile, is_schemata: bool, Parse) -> Result<Prepared, NotPrepared>,
    pub read_crash: fn(&str, &Staging) -> Option<Cause>,
}

/// A file as the page's worker takes it.
#[derive(Default, serde::Serialize)]
pub struct Prepared {
    pub text: String,
    /// The same with a check of the time in each loop.
    pub guarded: Option<String>,
    /// The same without our additions, for the message about a syntax error.
    pub own: Option<String>,
    /// The packages that it asks for, and that no judge has.
    pub packages: Vec<String>,
    /// Whether it uses promises.
    pub is_async: bool,
    /// Whether it must do without `require` and the like.
    pub is_module: bool,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

pub enum NotPrepared {
    /// With a message like a compiler's.
    Invalid(String),
    /// Only the command line can run it. The text completes "it …".
    Unsupported(&'static str),
}
