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
    pub(super) build: fn(&Problem, &Path) -> Built,
}

pub(super) fn interactive_names() -> Vec<&'static str> {
    FORMATS.iter().filter(|format| format.holds_interactive).map(|format| format.name).collect()
}

/// `path` as an argument in a shell command.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    match cfg!(windows) {
        true => format!("\"{text}\""),
        false => shlex::try_quote(&text).map_or(text.clone(), Into::into),
    }
}
