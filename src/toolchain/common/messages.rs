//! What a student can be told about a build, in any language.

use std::io;
use std::path::PathBuf;

use crate::language::{Language, Warning};
use crate::process::ProcessError;

/// Why a program could not be judged: a problem with the request or the machine.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Misfit(#[from] crate::interface::Misfit),
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: io::Error },

    #[error("cannot check {}: {reason}", path.display())]
    Unsupported { path: PathBuf, reason: String },

    #[error(
        "cannot tell the language of {}: the file name must end in {}", .0.display(), usual_endings()
    )]
    UnknownLanguage(PathBuf),

    #[error("no {language} toolchain was found: install {install}")]
    MissingToolchain { language: &'static str, install: &'static str },

    #[error("{toolchain} does not work: {reason}")]
    BrokenToolchain { toolchain: String, reason: String },

    #[error("{name} does not compile:\n{message}")]
    DoesNotCompile { name: String, message: String },

    #[error("command not found: {0}")]
    CommandNotFound(String),

    #[error(transparent)]
    Process(#[from] ProcessError),
}

/// The usual file ending of each language, and a notebook's.
pub fn usual_endings() -> String {
    Language::ALL.map(|it| format!(".{}", it.spec().extensions[0])).join(", ") + " or .ipynb"
}

/// A limit that the compiler went over, with the name of the file.
#[derive(Debug, thiserror::Error)]
pub enum CompilerLimit<'a> {
    #[error("{0}: compiling this file takes too much time")]
    Time(&'a str),
    #[error("{0}: compiling this file takes too much memory")]
    Memory(&'a str),
    #[error("{0}: compiling this file creates too much data")]
    Output(&'a str),
}

pub fn invalid_project(reason: roxmltree::Error) -> io::Error {
    io::Error::other(format!("it is not valid XML: {reason}"))
}

pub fn needs_keyboard(name: &str, file: &str, line: usize, remedy: &str) -> Warning {
    let message = format!(
        "`{name}` on line {line} of {file} needs a keyboard, but an online judge has no keyboard. \
         The judge sends lines of text to standard input. Read them with {remedy}."
    );
    Warning::new("needs-keyboard", message)
}
