//! How to start a program: its words, its environment, and the files that it may touch.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::options::MIB;
use super::platform::CONVENTIONS;

/// Set for every program, so that its output does not depend on the user's settings.
const FIXED_VARIABLES: &[(&str, &str)] = &[
    ("LANG", "C.UTF-8"),
    ("LC_ALL", "C.UTF-8"),
    ("PYTHONUTF8", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
    // These two need a socket and a huge file, which the sandbox refuses.
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_EnableWriteXorExecute", "0"),
];

/// What most systems give a program, and so what runtimes are made for.
const USUAL_STACK: u64 = 8 * MIB;

#[derive(Clone, Debug)]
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
    /// The size of its stack in bytes, so that the user's shell has no say in it.
    pub stack: u64,
}

impl Launch {
    /// Starts with none of the user's variables but those that the platform needs.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        let fixed = FIXED_VARIABLES.iter();
        let launch = Self {
            program: program.into(),
            args: Vec::new(),
            env: fixed.map(|(name, value)| (name.into(), value.into())).collect(),
            folder: None,
            readable: Vec::new(),
            writable: Vec::new(),
            is_tool: false,
            stack: USUAL_STACK,
        };
        launch.inherit(CONVENTIONS.essential_variables)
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

    /// Passes on those of our own variables that are set.
    pub fn inherit(self, names: &[&str]) -> Self {
        names.iter().fold(self, |launch, name| match env::var_os(name) {
            Some(value) => launch.env(name, value),
            None => launch,
        })
    }

    /// Lets the stack grow to `memory` bytes, as judges do for native programs.
    pub fn with_stack(mut self, memory: u64) -> Self {
        self.stack = memory;
        self
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        self.readable.extend(paths.into_iter().map(Into::into));
        self
    }
}
