//! Finds a handout in a folder or a zip.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::exercise::BoxError;
use crate::program::read_text;
use crate::teacher_exercise::handout::{FILE, Handout};

const LARGEST: u64 = 256 << 20;

/// `None` for a folder that is no handout.
pub fn find(path: &Path) -> Result<Option<Handout>, BoxError> {
    let cannot_read = |error| format!("cannot read the exercise {}: {error}", path.display());
    let metadata = path.metadata().map_err(cannot_read)?;
    let json = if metadata.is_dir() {
        // A teacher may have exported it into the exercise, and changed that since.
        if !path.join(FILE).exists() || super::files::has_a_teachers_files(path)? {
            return Ok(None);
        }
        read_text(&path.join(FILE), LARGEST)?
    } else if path.ends_with(FILE) {
        read_text(path, LARGEST)?
    } else if metadata.is_file() {
        unzip(File::open(path).map_err(cannot_read)?).map_err(|why| {
            format!("{} is neither an exercise's folder nor a handout: {why}", path.display())
        })?
    } else {
        return Err(format!("{} is neither a folder nor a file", path.display()).into());
    };
    Ok(Some(Handout::parse(&json)?))
}

fn unzip(file: File) -> Result<String, BoxError> {
    let mut zip = zip::ZipArchive::new(file).map_err(|_| "it is not a zip file")?;
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        // A folder that is zipped by hand has its own name before each file's.
        if entry.enclosed_name().is_some_and(|name| name.ends_with(FILE)) {
            let mut json = String::new();
            entry.take(LARGEST).read_to_string(&mut json)?;
            return Ok(json);
        }
    }
    Err(format!("it has no {FILE}. If it holds tests, unpack it first").into())
}
