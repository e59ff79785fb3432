//! Faults of the call or of the machine. What a judged program does wrong is never one of them.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// Why a program could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: io::Error },

    #[error("cannot check {}: {reason}", path.display())]
    Unsupported { path: PathBuf, reason: String },

    #[error(
        "cannot tell the language of {}: expected a name that ends in \
         .py, .js, .java, .cs, .c, .cpp, .rs or .ipynb",
        .0.display()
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

    #[error("cannot start {}: {reason}", program.display())]
    CannotStart { program: PathBuf, reason: io::Error },

    #[error("cannot {action}: {reason}")]
    System { action: String, reason: io::Error },

    #[error(
        "the machine is too busy to judge the program, which got almost no processor time in {} s",
        .0.as_secs()
    )]
    MachineTooBusy(Duration),

    #[error("cancelled")]
    Cancelled,
}

/// Says what we were doing when the machine refused.
pub(super) trait Doing<T> {
    /// `action` completes "cannot …".
    fn doing(self, action: impl Display) -> Result<T, Error>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: impl Display) -> Result<T, Error> {
        self.map_err(|reason| Error::System { action: action.to_string(), reason })
    }
}
