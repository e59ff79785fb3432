//! What each judge's format provides.

use std::path::Path;

use crate::export::files::Output;
use crate::export::{Error, Problem};

/// What goes to the path, and advice on what to do with it there.
pub type Packed = Result<(Output, String), Error>;

#[derive(Clone)]
pub struct Format {
    pub name: &'static str,
    /// For the command's help.
    pub summary: &'static str,
    pub holds_interactive: bool,
    pub most_tests: usize,
    pub build: fn(&Problem, &Path) -> Packed,
}
