//! Where `--save` writes: the named file for the first finished game, and numbered ones after it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::whole_file;
use crate::whole_file::backup::{self, Backup};

pub struct SaveFile {
    path: PathBuf,
    /// Whether the named file itself has been written, and whether any has.
    is_used: bool,
    has_game: bool,
    backup: Option<Backup>,
}

impl SaveFile {
    /// Finds out now, and without changing the file, whether a game could be written there.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        whole_file::writable_place(&path)?;
        Ok(Self { path, is_used: false, has_game: false, backup: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_game(&self) -> bool {
        self.has_game
    }

    /// That of the file which the first game has replaced.
    pub fn backup(&self) -> Option<&Backup> {
        self.backup.as_ref()
    }

    /// Returns where the game went. Only the first finished game may replace a file.
    pub fn write(&mut self, input: &str, is_finished: bool) -> io::Result<PathBuf> {
        // A device or a pipe takes any number of games.
        let is_stream = self.path.exists() && !self.path.is_file() && !self.path.is_dir();
        if is_stream || (is_finished && !self.is_used) {
            self.backup = backup::replace(&self.path, input.as_bytes())?;
            (self.is_used, self.has_game) = (true, true);
            return Ok(self.path.clone());
        }
        let mut number = if self.is_used { 2 } else { 1 };
        loop {
            let path = backup::numbered(&self.path, number);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                created => {
                    (self.is_used, self.has_game) = (self.is_used || number == 1, true);
                    created?.write_all(input.as_bytes())?;
                    backup::remember(&path, input.as_bytes());
                    return Ok(path);
                }
            }
        }
    }
}
