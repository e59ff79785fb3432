//! The folder of finished builds, which any number of checks can share.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::exercise::BoxError;
use crate::language::path_pattern;
use crate::process::{Doing, ProcessError, Scratch, access, platform, scratch};

/// Rewritten whenever an entry is used, so that its age tells when that last was. Whoever checks
/// or makes the entry holds a lock on it.
const USED: &str = "used";
/// An entry's build, and the digest that it had when it was made.
const FILES: &str = "files";
const DIGEST: &str = "digest";
const KEPT_FOR: Duration = Duration::from_hours(7 * 24);

/// A subfolder of the cache, created if it is missing.
pub fn section(name: &str) -> Result<PathBuf, ProcessError> {
    let folder = access::cache_root().doing("find the cache folder")?.join(name);
    fs::create_dir_all(&folder)
        .doing(format_args!("make {} (TURNWISE_HOME can name another place)", folder.display()))?;
    Ok(platform::ascii_name(folder))
}

/// A hash of `parts`, fit for a file name.
pub fn key(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part.as_ref().len().to_le_bytes());
        hash.update(part);
    }
    crate::text::hex(&hash.finalize()[..16])
}

/// The folder of the build under `key`. If there is none, or it is damaged, `fill` makes it, in a
/// new folder that is inside `drafts` if that is given.
pub fn build<E: From<ProcessError>>(
    key: &str,
    drafts: Option<&Path>,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<PathBuf, E> {
    let builds = section("builds")?;
    let entry = builds.join(key);
    let action = format!("store a build in {}", builds.display());
    fs::create_dir_all(&entry).doing(&action)?;
    let lock = File::create(entry.join(USED)).doing(&action)?;
    // Some network folders have no locks. There, two checks may do the same work.
    let _ = lock.lock();

    let files = entry.join(FILES);
    if is_intact(&entry) {
        return Ok(files);
    }
    forget_unused(&builds);
    let draft = Scratch::within(drafts.unwrap_or(&builds))?;
    fill(draft.path())?;
    if !is_intact(&entry) {
        scratch::remove(&files);
        fs::write(entry.join(DIGEST), digest(draft.path()).doing(&action)?).doing(&action)?;
        // Windows cannot rename a folder while a virus scanner reads the new executable in it.
        retry_while_denied(|| fs::rename(draft.path(), &files)).doing(&action)?;
    }
    Ok(files)
}

/// The result of `work`, cached under `texts`. A failure is not cached.
pub fn remembered<T: Serialize + DeserializeOwned>(
    texts: impl IntoIterator<Item: AsRef<[u8]>>,
    work: impl FnOnce() -> Result<T, BoxError>,
) -> Result<T, BoxError> {
    const FILE: &str = "result.json";
    let folder = build(&key([env!("CARGO_PKG_VERSION"), &key(texts)]), None, |folder| {
        let json = serde_json::to_vec(&work()?)?;
        Ok::<_, BoxError>(fs::write(folder.join(FILE), json).doing("write to the cache")?)
    })?;
    Ok(serde_json::from_slice(&fs::read(folder.join(FILE)).doing("read the cache")?)?)
}

/// Gives up after five seconds.
fn retry_while_denied(mut action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for _ in 0..50 {
        match action() {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                std::thread::sleep(Duration::from_millis(100));
            }
            result => return result,
        }
    }
    action()
}

/// A crash, a full disk or a cleaning tool can empty or remove any file of a build.
fn is_intact(entry: &Path) -> bool {
    let recorded = fs::read_to_string(entry.join(DIGEST));
    recorded.is_ok_and(|recorded| digest(&entry.join(FILES)).is_ok_and(|found| found == recorded))
}

/// A hash of the names, permissions and contents of all files under `folder`.
fn digest(folder: &Path) -> io::Result<String> {
    let mut parts = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            parts.push(format!("{name:?} {:?}", entry.metadata()?.permissions()).into_bytes());
            parts.push(fs::read(entry.path())?);
        }
    }
    Ok(key(parts))
}

/// Strips the folders of builds, finished or not, from the paths in `text`.
pub fn without_build_folders(text: &str) -> String {
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| {
        let builds = path_pattern(&section("builds").unwrap_or_default().to_string_lossy());
        let folder = format!(r"(file:///?)?{builds}[/\\][\w-]+[/\\]({FILES}[/\\])?");
        Regex::new(&folder).expect("the path is escaped")
    });
    FOLDER.replace_all(text, "").into()
}

fn forget_unused(builds: &Path) {
    for entry in fs::read_dir(builds).into_iter().flatten().flatten() {
        let folder = entry.path();
        let age = age(&folder.join(USED)).or_else(|| age(&folder));
        // Renamed first, so that nobody finds a half-removed build.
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

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// An entry of its own, which counts how often it is made.
    struct Entry {
        key: String,
        builds: AtomicUsize,
    }

    impl Entry {
        fn new() -> Self {
            Self { key: key([rand::random::<u128>().to_le_bytes()]), builds: AtomicUsize::new(0) }
        }

        fn get(&self) -> PathBuf {
            let fill = |folder: &Path| {
                self.builds.fetch_add(1, Ordering::Relaxed);
                // Long enough for the other threads to arrive, as they would during a real build.
                std::thread::sleep(Duration::from_millis(50));
                fs::write(folder.join("program"), "whole").doing("write")
            };
            build(&self.key, None, fill).unwrap().join("program")
        }
    }

    #[test]
    fn a_build_is_made_once_however_many_ask() {
        let (entry, start) = (Entry::new(), Barrier::new(4));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!(fs::read_to_string(entry.get()).unwrap(), "whole");
                });
            }
        });
        entry.get();
        assert_eq!(entry.builds.into_inner(), 1);
    }

    #[test]
    fn only_what_is_denied_is_tried_again() {
        use io::ErrorKind::{NotFound, PermissionDenied};
        for last in [Ok(()), Err(NotFound)] {
            let mut results = [Err(PermissionDenied), last].into_iter();
            let result = retry_while_denied(|| Ok(results.next().unwrap()?));
            assert_eq!(result.map_err(|error| error.kind()), last);
        }
    }

    #[test]
    fn a_damaged_build_is_made_again() {
        let entry = Entry::new();
        let damages: [fn(&Path) -> io::Result<()>; 5] = [
            |file| fs::write(file, ""),
            |file| fs::write(file, "who"),
            |file| fs::write(file, "whale"),
            |file| fs::remove_file(file),
            |file| fs::remove_dir_all(file.parent().unwrap()),
        ];
        for damage in damages {
            damage(&entry.get()).unwrap();
            assert_eq!(fs::read_to_string(entry.get()).unwrap(), "whole");
        }
        assert_eq!(entry.builds.into_inner(), 1 + damages.len());
    }
}
