//! Runs the real binary in a folder of its own.

// Each test binary uses its own part of this module.
#![allow(dead_code)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_turnwise");
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
pub const GAMES: [&str; 3] = ["typing", "memory", "rps"];

/// A path in the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn example(name: &str) -> String {
    fs::read_to_string(repo("examples").join(name)).unwrap()
}

/// The binary, with a home that tests share so that builds are cached between them.
pub fn turnwise() -> Command {
    let mut command = Command::new(BINARY);
    command.env("TURNWISE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("home"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

#[derive(Debug, PartialEq)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn finish(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

/// Runs `turnwise ARGS` with `input` on standard input.
pub fn feed(args: &[&str], input: impl AsRef<[u8]>) -> Finished {
    let mut command = turnwise();
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    std::thread::scope(|scope| {
        // The program may rightly stop reading before the end.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap().into()
    })
}

/// Whether `tool` is installed. If not, the test is skipped.
pub fn has(tool: &str) -> bool {
    which::which(tool).map_err(|_| skip(tool)).is_ok()
}

/// The same for the language of the file with this `name`.
pub fn has_toolchain(name: &str) -> bool {
    has(match name.rsplit('.').next().unwrap() {
        "py" => PYTHON,
        "js" => "node",
        "java" => "javac",
        "cs" => "dotnet",
        "cpp" => "g++",
        "rs" => "rustc",
        _ => "gcc",
    })
}

/// Says that the test is skipped for lack of `needed`, or fails it where
/// `TURNWISE_REQUIRE_TOOLCHAINS` is set.
pub fn skip(needed: &str) {
    assert!(std::env::var_os("TURNWISE_REQUIRE_TOOLCHAINS").is_none(), "this needs {needed}");
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Written directly, since the harness hides what a passing test prints.
    std::io::stderr().write_all(format!("skipped: {test} needs {needed}\n").as_bytes()).unwrap();
}
