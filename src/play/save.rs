//! Where `--save` writes: the named file for the first finished game, and numbered ones after it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::whole_file;

pub struct SaveFile {
    path: PathBuf,
    /// Whether the named file itself has been written, and whether any has.
    is_used: bool,
    has_game: bool,
}

impl SaveFile {
    /// Finds out now, and without changing the file, whether a game could be written there.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        whole_file::writable_place(&path)?;
        Ok(Self { path, is_used: false, has_game: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_game(&self) -> bool {
        self.has_game
    }

    /// Returns where the game went. Only the first finished game may replace a file.
    pub fn write(&mut self, input: &str, is_finished: bool) -> io::Result<PathBuf> {
        // A device or a pipe takes any number of games.
        let is_stream = self.path.exists() && !self.path.is_file() && !self.path.is_dir();
        if is_stream || (is_finished && !self.is_used) {
            whole_file::write(&self.path, input.as_bytes())?;
            (self.is_used, self.has_game) = (true, true);
            return Ok(self.path.clone());
        }
        let mut number = if self.is_used { 2 } else { 1 };
        loop {
            let path = self.numbered(number);
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                created => {
                    (self.is_used, self.has_game) = (self.is_used || number == 1, true);
                    return created?.write_all(input.as_bytes()).map(|()| path);
                }
            }
        }
    }

    /// `game.in`, `game-2.in`, `game-3.in`.
    fn numbered(&self, number: u64) -> PathBuf {
        if number == 1 {
            return self.path.clone();
        }
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        self.path
            .with_file_name(name)
            .with_added_extension(self.path.extension().unwrap_or_default())
    }
}
