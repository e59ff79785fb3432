//! What each language is asked to build.

use std::path::PathBuf;

use crate::check::Source;
use crate::program::build::BuildError;
use crate::program::toolchain::Toolchain;
use crate::program::{Error, Options};
use crate::staging::Staging;

/// A program to build, and what to build it with.
pub struct BuildJob<'a> {
    pub source: &'a Source,
    pub toolchain: &'a Toolchain,
    pub options: &'a Options,
}

impl BuildJob<'_> {
    /// The text of each file, to be changed for the build.
    pub fn texts(&self) -> Vec<String> {
        self.source.files.iter().map(|file| file.text.clone()).collect()
    }
}

/// Each of `texts` with its path.
pub fn staged<'a>(staging: &'a Staging, texts: &'a [String]) -> Vec<(&'a str, &'a str)> {
    let paths = staging.paths.iter().map(String::as_str);
    paths.zip(texts.iter().map(String::as_str)).collect()
}

/// Puts the author's file names into a compiler's complaint.
pub fn as_author<T>(staging: &Staging, built: Result<T, BuildError>) -> Result<T, BuildError> {
    built.map_err(|error| error.reworded(|message| staging.as_author(message)))
}

/// For a build that is only a help: its rejection means that we do without it.
pub fn optional(built: Result<PathBuf, BuildError>) -> Result<Option<PathBuf>, Error> {
    match built {
        Ok(folder) => Ok(Some(folder)),
        Err(BuildError::Rejected(_) | BuildError::Machine(Error::BrokenToolchain { .. })) => {
            Ok(None)
        }
        Err(BuildError::Machine(error)) => Err(error),
    }
}
