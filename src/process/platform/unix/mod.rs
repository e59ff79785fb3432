//! Processes on Linux and macOS: one process group per run, watched with `poll`.

mod forked;
mod pipes;
mod process;
mod signals;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use process::Process;
pub use signals::on_interrupt;

/// Lets the owner read, write and run a file, or enter a folder.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

/// On Unix, every program can handle any name.
pub fn ascii_name(folder: PathBuf) -> PathBuf {
    folder
}
