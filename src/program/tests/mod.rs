//! Tests with real processes and compilers.

mod commands;
mod crashes;
mod dialogue;
mod files;
mod limits;
mod mutants;
mod prompts;
mod python_host;
#[cfg(target_os = "linux")]
mod sandbox;
mod shapes;
mod warm;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use super::runner::BuiltProgram;
use super::*;
use crate::check::{Builder, Dialogue, Ending, Run, RunInput, Start, Wake};
use crate::language::{Crash, Language, Place, Source, SourceFile};
use crate::process::Options;
use crate::toolchain::Error;

/// The program, or else the compiler's message.
type BuildResult = Result<BuiltProgram, String>;

fn prepare(path: &Path, options: &Options) -> Result<BuildResult, Error> {
    let name = path.to_string_lossy().into();
    let solution = Solution::of(&SourceFile { name, text: read_source(path)? }, options);
    Ok(solution.prepare(solution.source())?.program)
}

fn prepare_command(words: &[OsString], options: &Options) -> Result<BuildResult, Error> {
    let solution = Solution::of_command(words, options);
    Ok(solution.prepare(solution.source())?.program)
}

/// Says visibly that a test is skipped, unless nothing may be.
fn skip(why: impl std::fmt::Display) {
    assert!(env::var_os("TURNWISE_REQUIRE_TOOLCHAINS").is_none(), "{why}");
    // Not `eprintln!`, which the test harness would hide.
    let _ = writeln!(std::io::stderr(), "skipped: {why}");
}

/// Prepares a file that is gone before it runs. `None` if its toolchain is missing.
fn prepared(name: &str, source: impl AsRef<[u8]>, options: &Options) -> Option<BuildResult> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, source).unwrap();
    let prepared = match prepare(&path, options) {
        Err(missing @ Error::MissingToolchain { .. }) => {
            skip(missing);
            return None;
        }
        prepared => prepared.unwrap(),
    };
    let beside = fs::read_dir(folder.path()).unwrap().count() - 1;
    assert_eq!(beside, 0, "something was written beside {name}");
    Some(prepared)
}

fn ready(prepared: BuildResult) -> BuiltProgram {
    prepared.unwrap_or_else(|message| panic!("{message}"))
}

fn program_with(name: &str, source: impl AsRef<[u8]>, options: &Options) -> Option<BuiltProgram> {
    prepared(name, source, options).map(ready)
}

fn program(name: &str, source: impl AsRef<[u8]>) -> Option<BuiltProgram> {
    program_with(name, source, &Options::default())
}

/// A C program with the usual headers. The tests can always count on a C compiler.
fn c_source(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "unistd"];
    let headers = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{headers}int main() {{ {body} }}")
}

fn c_program(body: &str, options: &Options) -> BuiltProgram {
    program_with("test.c", c_source(body), options).expect("a C compiler")
}

fn impatient() -> Options {
    let mut options = Options::default();
    options.limits.cpu = Duration::from_millis(400);
    options
}

fn batch(input: &str) -> RunInput {
    RunInput::plain(input)
}

/// The program is told `turns`, asks `? 0`, then `? ` and each reply, and ends with `done`.
fn echo(turns: usize) -> RunInput {
    let prompts = (0..turns).map(|turn| format!("? {turn}"));
    RunInput {
        dialogue: Some(Dialogue {
            replies: (1..=turns).map(|turn| format!("{turn}\n")).collect(),
            expected: prompts.chain(["done".into()]).collect(),
        }),
        ..RunInput::plain(format!("{turns}\n"))
    }
}

fn text(run: &Run) -> String {
    String::from_utf8_lossy(&run.stdout).into()
}

fn fresh(program: &BuiltProgram, input: &RunInput) -> (String, Ending) {
    let run = program.run(input, Start::Fresh).unwrap();
    assert!(!run.warm);
    (text(&run), run.ending)
}

/// Runs it fresh and then twice warm, which must all agree. Also says if a worker was used.
#[track_caller]
fn both_ways(program: &BuiltProgram, input: &RunInput) -> (String, Ending, bool) {
    let expected = fresh(program, input);
    let mut in_worker = true;
    for _ in 0..2 {
        let run = program.run(input, Start::Warm).unwrap();
        assert_eq!((text(&run), run.ending), expected, "warm against fresh");
        in_worker &= run.warm;
    }
    (expected.0, expected.1, in_worker)
}

fn crashed(message: &str, line: Option<usize>) -> Ending {
    let message = message.into();
    Ending::Crashed(Crash { message, place: line.map(|line| Place { file: None, line }) })
}

/// A test for each `name: arguments;`, so that they run in parallel and fail apart.
macro_rules! cases {
    ($check:ident { $($(#[$attribute:meta])* $name:ident: $($argument:expr),+;)+ }) => {
        $(#[test] $(#[$attribute])* fn $name() { $check($($argument),+); })+
    };
}
use cases;
