//! The history's file, shared between processes under a lock and only ever appended to.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::{History, parse};
use crate::home;
use crate::play::entry::Entry;

impl History {
    pub fn load() -> anyhow::Result<Self> {
        let path = path().context("cannot find the history")?;
        let bytes = read(&path, Duration::from_secs(1))
            .with_context(|| format!("cannot read {}", path.display()))?;
        let (entries, skipped) = parse(&bytes);
        Ok(Self { path, entries, skipped })
    }

    /// Stands in for a history that could not be loaded, and which may still take new games.
    pub fn unread() -> Self {
        Self { path: path().unwrap_or_default(), ..Self::default() }
    }
}

fn path() -> io::Result<PathBuf> {
    Ok(home::data_dir()?.join("history.jsonl"))
}

/// A history that does not exist yet is empty.
pub fn read(path: &Path, patience: Duration) -> io::Result<Vec<u8>> {
    let mut file = match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        opened => opened?,
    };
    // Reading without the lock risks no more than a last line that looks torn.
    let _ = wait_for(|| file.try_lock_shared(), patience);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fails with [`ErrorKind::WouldBlock`] if another process holds the lock for all of `patience`.
pub fn append(path: &Path, entry: &Entry, patience: Duration) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    wait_for(|| file.try_lock(), patience)?;
    // A torn last line must not swallow this one.
    let mut line = if is_mid_line(&mut file)? { vec![b'\n'] } else { Vec::new() };
    serde_json::to_writer(&mut line, entry)?;
    line.push(b'\n');
    file.write_all(&line)
}

fn is_mid_line(file: &mut File) -> io::Result<bool> {
    if file.metadata()?.len() == 0 {
        return Ok(false);
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last != *b"\n")
}

/// A blocking lock would freeze the game for as long as its holder is suspended.
fn wait_for(lock: impl Fn() -> Result<(), TryLockError>, patience: Duration) -> io::Result<()> {
    let deadline = Instant::now() + patience;
    loop {
        match lock() {
            Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                thread::sleep(Duration::from_millis(5));
            }
            Err(TryLockError::WouldBlock) => {
                return Err(io::Error::new(ErrorKind::WouldBlock, "another program has it locked"));
            }
            // Where the file system has no locks, a single appending write is the next best thing.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writers_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("new/history.jsonl");
        let (entries, _) = &parse(include_bytes!("../../../tests/stats/history-format-1.jsonl"));
        assert!(entries.len() > 2);
        thread::scope(|scope| {
            for entry in entries {
                let write = move || append(path, entry, Duration::from_secs(60)).unwrap();
                scope.spawn(move || (0..20).for_each(|_| write()));
            }
        });
        let (written, skipped) = parse(&read(path, Duration::ZERO).unwrap());
        assert_eq!(skipped, []);
        for entry in entries {
            assert_eq!(written.iter().filter(|&other| other == entry).count(), 20);
        }
    }
}
