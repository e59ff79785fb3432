//! A small working exercise for a teacher to change.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

const FILES: [(&str, &str); 7] = [
    ("examples/1.in", "3\n4 -2 7\n"),
    ("examples/1.out", "7\n"),
    ("exercise.toml", include_str!("template/exercise.toml")),
    ("input.txt", include_str!("template/input.txt")),
    ("mistakes/starts-at-zero.py", include_str!("template/starts_at_zero.py")),
    ("reference.py", include_str!("template/reference.py")),
    ("statement.md", include_str!("template/statement.md")),
];

/// Gives the names of the files. `folder` must be new, or hold only such things as `.git`.
pub fn create(folder: &Path) -> io::Result<Vec<&'static str>> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        if !super::layout::is_clutter(&entry?.path()) {
            return Err(io::Error::other("it is not empty; choose a new folder"));
        }
    }
    for (name, text) in FILES {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::File::create_new(path)?.write_all(text.as_bytes())?;
    }
    Ok(FILES.map(|(name, _)| name).into())
}
