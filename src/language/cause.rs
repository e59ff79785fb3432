//! Why a program ended badly, according to its stack trace.

use std::fmt::{self, Display, Formatter};

#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    OutOfMemory,
    Crash(Crash),
}

impl Cause {
    /// A crash, described by the start of the first line of `message`.
    pub fn crash(message: &str, place: Option<Place>) -> Self {
        const LONGEST: usize = 300;
        let message = message.trim().lines().next().unwrap_or_default();
        let message = message[..message.floor_char_boundary(LONGEST)].to_owned();
        Self::Crash(Crash { message, place })
    }
}

/// An uncaught error, a fatal signal or an exit code other than 0.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Crash {
    /// One line, such as `IndexError: list index out of range` or `exit code 3`.
    pub message: String,
    pub place: Option<Place>,
}

/// A line of the program's own source.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Place {
    /// Only for a program in several files.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.file {
            Some(file) => write!(out, "line {} of {file}", self.line),
            None => write!(out, "line {}", self.line),
        }
    }
}
