//! How a test reaches a program, and what counts as its answer.
//!
//! A test is always one text, and so is an answer. Shrinking, comparing, reports and handouts know
//! no more than that. A program that does more than read standard input and print is fitted to it
//! here: its source before each build, and its output after each run.

pub mod files;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::language::spec::Parse;
use crate::language::{Source, SourceFile};

/// Handouts store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interface {
    /// The teacher's main program, which is built with the student's functions.
    pub driver: Option<SourceFile>,
    /// What a program writes to ask for input does not count.
    pub ignores_prompts: bool,
    /// A test may have arguments and files, and the files that a program writes count.
    pub has_files: bool,
}

/// Why a program cannot be tested through an [`Interface`].
#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("this exercise has to be solved in {wanted}, and {name} is not a {wanted} file")]
    WrongLanguage { name: String, wanted: &'static str },
    #[error("this exercise needs the program's source file, so it cannot check a command")]
    NoSource,
}

impl Interface {
    /// The program reads standard input, and all that it prints is its answer.
    pub const PLAIN: Self = Self { driver: None, ignores_prompts: false, has_files: false };

    pub fn is_plain(&self) -> bool {
        *self == Self::PLAIN
    }

    /// The source as it is built. Every line of the student's keeps its file and its number.
    pub fn adapt<'s>(&self, source: &'s Source, _parse: Parse) -> Result<Cow<'s, Source>, Misfit> {
        Ok(Cow::Borrowed(source))
    }

    /// The answer in what an adapted program has printed.
    pub fn answer(&self, stdout: Vec<u8>) -> Vec<u8> {
        stdout
    }
}
