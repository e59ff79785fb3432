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
    /// Is given the time limit in seconds, if the author has set one.
    pub most_tests: fn(Option<f64>) -> usize,
    pub build: fn(&Problem, &Path) -> Packed,
}
