//! Stands for the sandbox on platforms that have none.

use std::io;
use std::path::PathBuf;

const WHY: &str = "programs can be confined only on Linux";

/// Has no values.
pub enum Sandbox {}

impl Sandbox {
    pub fn available() -> Result<(), String> {
        Err(WHY.to_owned())
    }

    pub fn new(_readable: &[PathBuf], _writable: &[PathBuf], _vet_forks: bool) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, WHY))
    }
}
