//! How to start a program: its arguments, its environment, and the files that it may touch.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

pub const MIB: u64 = 1 << 20;

/// Variables without which programs do not start.
const ESSENTIAL_VARIABLES: &[&str] = if cfg!(windows) {
    &[
        "PATH",
        "PATHEXT",
        "COMSPEC",
        "SystemRoot",
        "SystemDrive",
        "windir",
        "ProgramData",
        "ProgramFiles",
        "ProgramFiles(x86)",
        "LOCALAPPDATA",
        "INCLUDE",
        "LIB",
    ]
} else {
    &["PATH", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "SDKROOT"]
};

/// Set for every program, so that its output does not depend on the user's settings.
const LOCALE: [(&str, &str); 2] = [("LANG", "C.UTF-8"), ("LC_ALL", "C.UTF-8")];

/// What most systems give a program, and so what runtimes are made for.
const USUAL_STACK: u64 = 8 * MIB;

/// What a process is started for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// One run, watched to its end by the thread that starts it.
    #[default]
    Once,
    /// Many runs, watched by any thread.
    Host,
    /// Like `Host`, and it answers `Process::fork`.
    ForkServer,
}

#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// The working folder, if not the scratch folder.
    pub folder: Option<PathBuf>,
    /// What it may read besides the system's own files.
    pub readable: Vec<PathBuf>,
    /// Where it may write besides the scratch folder.
    pub writable: Vec<PathBuf>,
    /// Whether it is a compiler or a command, which may be a shell. A shell's fork fails if a signal
    /// comes while it waits for our permission, so a tool's new processes are only counted.
    pub is_tool: bool,
    /// The size of its stack in bytes, so that it does not depend on the user's shell.
    #[cfg_attr(windows, expect(dead_code, reason = "the executable sets the size of its stack"))]
    pub stack: u64,
    pub role: Role,
}

impl Launch {
    /// Starts with none of the user's variables but those that the platform needs.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        let launch = Self { program: program.into(), stack: USUAL_STACK, ..Self::default() };
        launch.envs(LOCALE).inherit(ESSENTIAL_VARIABLES)
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.args.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.env.retain(|(known, _)| known != name.as_ref());
        self.env.push((name.as_ref().into(), value.as_ref().into()));
        self
    }

    pub fn envs(
        self,
        variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>,
    ) -> Self {
        variables.into_iter().fold(self, |launch, (name, value)| launch.env(name, value))
    }

    /// Passes on those of our own variables that are set.
    pub fn inherit(self, names: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let variable = |name| env::var_os(&name).map(|value| (name, value));
        self.envs(names.into_iter().filter_map(variable))
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.readable.extend(paths.into_iter().map(Into::into));
        self
    }
}
