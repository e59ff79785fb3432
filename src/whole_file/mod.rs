//! Files that are written whole or not at all.

pub mod backup;

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

/// Replaces `path` with `bytes` in one step, so that a failure leaves what was there before.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link keeps pointing at the file that it names.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe, such as `/dev/stdout`, must never be replaced.
        return std::fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Created like any new file, since only its owner could read a temporary file.
    let mut draft = tempfile::Builder::new()
        .prefix(".turnwise-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| std::fs::File::create_new(draft))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Where `path` leads, without links. The file need not be there yet.
pub fn real_place(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        found => return found,
    }
    // Such as `/dev/stdout`, where that is a pipe.
    if path.exists() {
        return Ok(path.to_owned());
    }
    let path = path::absolute(path)?;
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) => Ok(real_place(folder)?.join(name)),
        None => Ok(path),
    }
}

/// A key that is the same for all paths to one file. `None` if there is no such file.
#[cfg(unix)]
pub fn file_id(path: &Path) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// A hard link counts as a different file here, and [`write()`] leaves that other file as it is.
#[cfg(not(unix))]
pub fn file_id(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// A key that is the same for two names that Windows or macOS treats as one file.
pub fn caseless(name: &str) -> String {
    // Some letters, such as the Greek sigma, have two small forms and one capital.
    name.to_lowercase().to_uppercase().nfd().collect()
}

/// The real place of `path`, after checking that a file can be made there.
pub fn writable_place(path: &Path) -> io::Result<PathBuf> {
    let place = real_place(path)?;
    if place.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
        return Err(io::Error::other("it is a folder, not a file"));
    }
    if place.is_file() {
        std::fs::File::options().append(true).open(&place)?;
    }
    let is_device = place.exists() && !place.is_file();
    if let Some(folder) = place.parent().filter(|_| !is_device) {
        tempfile::tempfile_in(folder.canonicalize()?)?;
    }
    Ok(place)
}

/// The same for a folder that is to hold such files. It need not be there yet.
pub fn writable_folder(path: &Path) -> io::Result<PathBuf> {
    if !path.exists() {
        // Without a slash at its end, it can be tried as a file's name.
        return writable_place(&path.components().collect::<PathBuf>());
    }
    if !path.is_dir() {
        return Err(io::Error::other("it is a file, not a folder"));
    }
    tempfile::tempfile_in(path)?;
    path.canonicalize()
}
