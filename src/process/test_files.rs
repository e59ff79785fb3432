//! A test's files: put into a scratch folder before a run, and read back after it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::Path;

use walkdir::WalkDir;

use super::scratch::MOST_FILES;
use crate::interface::files::{Files, TestSetup};

/// `folder` must be empty, so that no link can lead out of it.
pub fn write(folder: &Path, setup: &TestSetup) -> io::Result<()> {
    for (name, text) in &setup.files {
        let path = folder.join(name);
        if name.contains('/') {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
        }
        File::create_new(path)?.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// The plain files that count. `None` if they are more than `room` bytes larger than those given.
pub fn read(folder: &Path, setup: &TestSetup, room: u64) -> Option<Files> {
    let given: usize = setup.files.values().map(String::len).sum();
    let mut room = room.saturating_add(given as u64);
    let mut files = Files::new();
    let entries = WalkDir::new(folder).follow_root_links(false).min_depth(1).into_iter().flatten();
    for (count, entry) in entries.enumerate() {
        if count >= MOST_FILES {
            return None;
        }
        let parts = entry.path().strip_prefix(folder).into_iter().flatten();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if entry.file_type().is_file()
            && setup.counts(&name)
            && let Ok(bytes) = read_start(entry.path(), room.saturating_add(1))
        {
            room = room.checked_sub(bytes.len() as u64)?;
            files.insert(name, bytes);
        }
    }
    Some(files)
}

/// Follows no link and waits for no pipe, even if one has just taken the file's place.
fn read_start(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NOFOLLOW | libc::O_NONBLOCK,
    );
    let mut bytes = Vec::new();
    options.read(true).open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
