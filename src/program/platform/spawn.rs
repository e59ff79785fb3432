//! All that is needed to start a process.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::{Role, Sandbox};

pub struct Spawn<'a> {
    pub program: &'a Path,
    pub args: &'a [OsString],
    /// The whole environment.
    pub env: &'a [(OsString, OsString)],
    pub folder: &'a Path,
    #[cfg_attr(windows, expect(dead_code, reason = "all processes start alike"))]
    pub role: Role,
    /// The kernel ends the process after this much, in case nobody is left to watch it.
    #[cfg_attr(windows, expect(dead_code, reason = "a job ends with its owner"))]
    pub cpu_backstop: Duration,
    #[cfg_attr(windows, expect(dead_code, reason = "only a sandbox limits files"))]
    pub largest_file: u64,
    #[cfg_attr(windows, expect(dead_code, reason = "the executable sets the size of its stack"))]
    pub stack: u64,
    #[cfg_attr(windows, expect(dead_code, reason = "there is no sandbox"))]
    pub sandbox: Option<&'a Sandbox>,
}
