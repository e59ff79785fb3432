//! What each language is asked to build.

use std::path::PathBuf;

use crate::program::build::BuildError;
use crate::program::recipe::Staged;
use crate::program::toolchain::Toolchain;
use crate::program::{Error, Options};

/// One file to build, and what to build it with.
pub struct BuildJob<'a> {
    /// The name under which its author knows it.
    pub name: &'a str,
    pub text: &'a str,
    pub toolchain: &'a Toolchain,
    pub options: &'a Options,
}

impl BuildJob<'_> {
    /// Puts the author's file name in place of `staged` in a compiler's complaint.
    pub fn as_author<T>(
        &self,
        staged: &str,
        built: Result<T, BuildError>,
    ) -> Result<T, BuildError> {
        built.map_err(|error| match error {
            BuildError::Rejected(message) => {
                BuildError::Rejected(message.replace(staged, self.name))
            }
            fault => fault,
        })
    }

    pub fn staged_at(&self, copy: &str) -> Option<Staged> {
        Some(Staged { copy: copy.to_owned(), original: self.name.to_owned() })
    }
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
