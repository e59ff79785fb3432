//! A temporary folder that goes away whatever a program did in it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

use super::cleanup::CleanupGuard;
use super::messages::{Doing, ProcessError};
use super::platform;

/// More than any ordinary program makes.
pub(super) const MOST_FILES: usize = 4096;

pub struct Scratch {
    path: PathBuf,
    _guard: CleanupGuard,
}

impl Scratch {
    pub fn new() -> Result<Self, ProcessError> {
        Self::within(&platform::ascii_name(env::temp_dir()))
    }

    pub fn within(parent: &Path) -> Result<Self, ProcessError> {
        let make = || {
            let folder = tempfile::TempDir::with_prefix_in("turnwise-", parent)?;
            // On Unix this also shuts out other users.
            platform::grant_owner_access(folder.path())?;
            let path = folder.keep();
            Ok((path.clone(), move || remove(&path)))
        };
        let (path, _guard) =
            CleanupGuard::new(make).doing(format!("make a folder in {}", parent.display()))?;
        Ok(Self { path, _guard })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_empty(&self) -> bool {
        !self.path.is_symlink()
            && fs::read_dir(&self.path).is_ok_and(|mut entries| entries.next().is_none())
    }

    /// Removes what it holds, as far as that is easy. A worker keeps it as its working folder.
    pub fn clear(&self) {
        // A link that has taken the folder's place must not be followed.
        if !fs::symlink_metadata(&self.path).is_ok_and(|folder| folder.is_dir()) {
            return;
        }
        let _ = platform::grant_owner_access(&self.path);
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }

    /// Whether it holds more than `bytes`, or more files than any ordinary program makes.
    pub fn holds_more_than(&self, bytes: u64) -> bool {
        let mut total = 0;
        let entries = WalkDir::new(&self.path).min_depth(1).into_iter().flatten();
        entries.enumerate().any(|(count, entry)| {
            total += entry.metadata().map_or(0, |file| file.len());
            total > bytes || count >= MOST_FILES
        })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}

/// Removes a folder as far as possible, even if parts of it were made inaccessible.
pub fn remove(folder: &Path) {
    // More than once, because a killed program may still be finishing a call.
    for _ in 0..3 {
        match fs::remove_dir_all(folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => unlock(folder),
            _ => return,
        }
    }
}

fn unlock(folder: &Path) {
    let _ = platform::grant_owner_access(folder);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // The entry's own type, so that no link leads us out of the folder.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            unlock(&entry.path());
        }
    }
}
