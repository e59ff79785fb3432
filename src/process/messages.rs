//! What a student can be told about starting a process, and about how the system ended it.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// The standard names of crashes, which a student can search for.
pub const SEGMENTATION_FAULT: &str = "segmentation fault";
pub const ARITHMETIC_ERROR: &str = "arithmetic error, such as a division by zero";
pub const ILLEGAL_INSTRUCTION: &str = "illegal instruction";
pub const ABORTED: &str = "aborted";
pub const STACK_OVERFLOW: &str = "stack overflow";
#[cfg(unix)]
pub const FILE_TOO_LARGE: &str = "the program wrote a file that is too large";

/// Why a process could not be run. This is never the program's fault.
#[derive(Debug, thiserror::Error)]
pub enum ProcessError {
    #[error("cannot start {}: {reason}", program.display())]
    CannotStart { program: PathBuf, reason: io::Error },

    #[error("cannot {action}: {reason}")]
    System { action: String, reason: io::Error },

    #[error(
        "the computer is too busy to check the program. In {} seconds, the program got almost no \
         time to run",
        .0.as_secs()
    )]
    MachineTooBusy(Duration),

    #[error("cancelled")]
    Cancelled,
}

/// Says what we were doing when the machine refused.
pub trait Doing<T> {
    /// `action` completes "cannot …".
    fn doing(self, action: impl Display) -> Result<T, ProcessError>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: impl Display) -> Result<T, ProcessError> {
        self.map_err(|reason| ProcessError::System { action: action.to_string(), reason })
    }
}
