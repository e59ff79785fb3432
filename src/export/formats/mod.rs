//! The judges' formats: a file each, and a line in [`FORMATS`].

mod icpc;
mod icpc_2025;
mod icpc_common;
mod oj;
mod softuni;
mod zerojudge;

use std::path::Path;

use super::files::Output;
use super::{Error, Problem};

pub const FORMATS: &[Format] =
    &[icpc::FORMAT, icpc_2025::FORMAT, oj::FORMAT, softuni::FORMAT, zerojudge::FORMAT];

/// What goes to the path, and advice on what to do with it there.
type Built = Result<(Output, String), Error>;

#[derive(Clone)]
pub struct Format {
    pub name: &'static str,
    /// For the command's help.
    pub summary: &'static str,
    pub(super) holds_interactive: bool,
    pub(super) most_tests: usize,
    pub(super) build: fn(&Problem, &Path) -> Built,
}

pub(super) fn interactive_names() -> Vec<&'static str> {
    FORMATS.iter().filter(|format| format.holds_interactive).map(|format| format.name).collect()
}
