//! Processes on Linux and macOS: one process group a run, watched with `poll`.

mod forked;
mod pipes;
mod process;
mod signals;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use process::Process;
pub use signals::on_interrupt;

use super::Conventions;
#[cfg(target_os = "linux")]
use super::linux as os;
#[cfg(target_os = "macos")]
use super::macos as os;

pub const CONVENTIONS: Conventions = Conventions {
    pythons: &["python3", "python"],
    essential_variables: &["PATH", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "SDKROOT"],
    forks: true,
    c_library: "libc.a",
    c_flags: &["-lm", "-pthread"],
    stack_flag: match cfg!(target_os = "macos") {
        true => Some(|bytes| format!("-Wl,-stack_size,{bytes:#x}")),
        false => None,
    },
};

/// Lets the owner read, write and run a file, or enter a folder.
pub fn grant_owner_access(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o700))
}

/// Here every program takes any name.
pub fn ascii_name(folder: PathBuf) -> PathBuf {
    folder
}
