//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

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
    // Made as any new file is, since a temporary file would be readable by its owner alone.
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

/// The real place of `path`, once it has proved that a file can be made there.
pub fn writable_place(path: &Path) -> io::Result<PathBuf> {
    let place = match path.canonicalize() {
        Ok(place) => place,
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        // Such as `/dev/stdout`, where that is a pipe.
        Err(_) if path.exists() => path.to_owned(),
        Err(_) => path::absolute(path)?,
    };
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
