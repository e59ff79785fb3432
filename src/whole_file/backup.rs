//! Backs up a user's file before it is replaced.
//!
//! The cache holds a digest of what was last written to each path. A file that still has that
//! digest needs no backup. If the cache is lost, the only cost is an extra backup.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::home;
use crate::text::hex;

/// Backups have a folder of their own, so that none is mistaken for a student's work or for a test.
pub const FOLDER: &str = "turnwise-backup";

#[derive(Debug, thiserror::Error)]
#[error("the old {} is kept as {}", original.display(), copy.display())]
pub struct Backup {
    original: PathBuf,
    copy: PathBuf,
}

/// As [`super::write`], with a backup if the old file's content would be lost.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<Option<Backup>> {
    let is_link_to_a_file = path.is_symlink() && path.is_file();
    let file = if is_link_to_a_file { path.canonicalize()? } else { path.to_owned() };
    let (folder, name) = (file.parent(), file.file_name());
    let backup = make(folder.unwrap_or(&file), name.unwrap_or_default().as_ref(), bytes)?;
    super::write(path, bytes)?;
    remember(path, bytes);
    Ok(backup)
}

/// Backs up the file `name` under `folder`, unless `new` can replace it with no loss.
pub fn make(folder: &Path, name: &Path, new: &[u8]) -> io::Result<Option<Backup>> {
    let original = folder.join(name);
    if !original.is_file() {
        return Ok(None);
    }
    let old = fs::read(&original)?;
    if old.is_empty() || old == new || last_digest(&original).is_some_and(|it| it == digest(&old)) {
        return Ok(None);
    }
    let wanted = folder.join(FOLDER).join(name);
    let copy = write_new(&wanted, &old, original.metadata()?.permissions()).map_err(|error| {
        let message = format!("cannot keep the old file as {}: {error}", wanted.display());
        io::Error::new(error.kind(), message)
    })?;
    Ok(Some(Backup { original, copy }))
}

/// Writes to the first free name, unless an earlier backup already has these `bytes`.
fn write_new(wanted: &Path, bytes: &[u8], permissions: fs::Permissions) -> io::Result<PathBuf> {
    fs::create_dir_all(wanted.parent().unwrap_or(wanted))?;
    let mut number = 1;
    loop {
        let path = numbered(wanted, number);
        match File::create_new(&path) {
            Ok(mut file) => {
                file.set_permissions(permissions)?;
                file.write_all(bytes)?;
                return file.sync_all().map(|()| path);
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) if !path.is_symlink() && fs::read(&path).is_ok_and(|it| it == bytes) => {
                return Ok(path);
            }
            Err(_) => number += 1,
        }
    }
}

/// `game.in`, `game-2.in`, `game-3.in`.
pub fn numbered(path: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

/// Notes that Turnwise has written `bytes` to `path`.
pub fn remember(path: &Path, bytes: &[u8]) {
    // The file itself is written, and that must not fail just because there is no cache.
    let _ = record_of(path).and_then(|record| {
        fs::create_dir_all(record.parent().unwrap_or(&record))?;
        fs::write(record, digest(bytes))
    });
}

/// Whether Turnwise has written to `path`. The file may have been edited since.
pub fn was_written(path: &Path) -> bool {
    last_digest(path).is_some()
}

fn last_digest(path: &Path) -> Option<String> {
    record_of(path).and_then(fs::read_to_string).ok()
}

fn record_of(path: &Path) -> io::Result<PathBuf> {
    let name = digest(path.canonicalize()?.as_os_str().as_encoded_bytes());
    Ok(home::cache_dir()?.join("written").join(name))
}

fn digest(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}
