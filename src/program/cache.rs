//! The folder of finished builds, which any number of checks can share.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use sha2::{Digest, Sha256};

use super::{
    error::{Doing, Error},
    scratch::{self, Scratch},
};

/// Rewritten whenever an entry is used, so that its age tells when that last was.
const USED: &str = "used";
const KEPT_FOR: Duration = Duration::from_hours(7 * 24);

pub fn root() -> io::Result<PathBuf> {
    if cfg!(test) {
        // Beside the test binary, so that tests leave the user's cache alone.
        return Ok(std::env::current_exe()?.with_file_name("turnwise-test-cache"));
    }
    crate::home::cache_dir()
}

/// A part of the cache, made if need be.
pub fn section(name: &str) -> Result<PathBuf, Error> {
    let folder = root().doing("find the cache folder")?.join(name);
    fs::create_dir_all(&folder)
        .doing(format_args!("make {} (TURNWISE_HOME can name another place)", folder.display()))?;
    Ok(folder)
}

/// A file name that stands for all of `parts`.
pub fn key(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part.as_ref().len().to_le_bytes());
        hash.update(part);
    }
    crate::text::hex(&hash.finalize()[..16])
}

/// The build under `key`. If there is none, `fill` makes it in a folder that takes its place only
/// once it is whole.
pub fn build<E: From<Error>>(
    key: &str,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<PathBuf, E> {
    let builds = section("builds")?;
    let entry = builds.join(key);
    if File::create(entry.join(USED)).is_ok() {
        return Ok(entry);
    }
    forget_unused(&builds);
    let draft = Scratch::within(&builds)?;
    fill(draft.path())?;
    match fs::rename(draft.path(), &entry) {
        // Another check has built the same in the meantime.
        Err(_) if entry.is_dir() => {}
        stored => stored.doing(format_args!("store a build in {}", builds.display()))?,
    }
    Ok(entry)
}

fn forget_unused(builds: &Path) {
    for entry in fs::read_dir(builds).into_iter().flatten().flatten() {
        let folder = entry.path();
        let age = age(&folder.join(USED)).or_else(|| age(&folder));
        // Out of sight first, so that nobody finds half a build.
        let doomed = folder.with_extension("old");
        if age.is_some_and(|age| age > KEPT_FOR) && fs::rename(&folder, &doomed).is_ok() {
            scratch::remove(&doomed);
        }
    }
}

/// How long ago a file was last changed.
pub fn age(path: &Path) -> Option<Duration> {
    fs::metadata(path).ok()?.modified().ok()?.elapsed().ok()
}
