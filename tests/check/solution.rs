//! A student's file in a folder of its own, and what `check` says of it.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{Finished, finish, has_toolchain, repo, skip, turnwise};

pub struct Solution {
    pub folder: TempDir,
    pub path: PathBuf,
    locates: bool,
}

impl Solution {
    /// `None` if its language is not installed.
    pub fn new(name: &str, source: &str) -> Option<Self> {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, source).unwrap();
        has_toolchain(name).then_some(Self { folder, path, locates: false })
    }

    /// A program from `tests/programs`, after each of `edits`.
    pub fn edited(program: &str, edits: &[(&str, &str)]) -> Option<Self> {
        Self::new(program.rsplit('/').next().unwrap(), &source(program, edits))
    }

    /// Lets its checks search for the faulty line, which takes several times as long.
    pub fn locating(self) -> Self {
        Self { locates: true, ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = turnwise();
        command.arg("check").arg(&self.path);
        if !self.locates {
            command.arg("--no-locate");
        }
        command
    }

    /// As [`Self::command`], with the newest Java and .NET first on the `PATH`. `None` unless
    /// `TURNWISE_TEST_NEWEST` lists their folders.
    pub fn command_with_newest_toolchains(&self) -> Option<Command> {
        let Some(newest) = std::env::var_os("TURNWISE_TEST_NEWEST") else {
            skip("Java 25 and .NET 10 in TURNWISE_TEST_NEWEST");
            return None;
        };
        let usual = std::env::var_os("PATH").unwrap();
        let folders = std::env::split_paths(&newest).chain(std::env::split_paths(&usual));
        let mut command = self.command();
        command.env("PATH", std::env::join_paths(folders).unwrap());
        Some(command)
    }

    pub fn text(&self, flags: &[&str]) -> Finished {
        finish(self.command().args(flags))
    }

    pub fn json(&self, flags: &[&str]) -> Value {
        let run = finish(self.command().arg("--json").args(flags));
        let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
        assert_eq!(run.code, Some(i32::from(report["verdict"] != "accepted")), "{report}");
        assert_eq!(
            fs::read_dir(self.folder.path()).unwrap().count(),
            1,
            "something was written beside the file"
        );
        report
    }

    /// The default check's report, which must be the same with warm workers as without.
    pub fn report(&self) -> Value {
        let report = self.json(&[]);
        // Hundreds of fresh runtimes for each program take too long for every run of the tests.
        let has_worker =
            ["python", "javascript", "java", "csharp"].iter().any(|id| report["language"] == *id);
        if has_worker && std::env::var_os("TURNWISE_TEST_FRESH").is_some() {
            assert_eq!(report, self.json(&["--fresh"]));
        }
        report
    }
}

pub fn source(program: &str, edits: &[(&str, &str)]) -> String {
    let original = fs::read_to_string(repo("tests/programs").join(program)).unwrap();
    edits.iter().fold(original, |source, (old, new)| {
        assert!(source.contains(old), "{program} lacks {old:?}");
        source.replace(old, new)
    })
}

/// Each failure as its game on one line, then its mistakes: `a a / 0 2 / end: no-upper-bound`.
pub fn faults(report: &Value) -> Vec<String> {
    let describe = |failure: &Value| {
        let mistakes = failure["mistakes"].as_array().unwrap();
        let ids: Vec<&str> = mistakes.iter().map(|id| id.as_str().unwrap()).collect();
        let game = failure["input"].as_str().unwrap().trim_end().replace('\n', " / ");
        if ids.is_empty() { game } else { format!("{game}: {}", ids.join(" + ")) }
    };
    report["failures"].as_array().unwrap().iter().map(describe).collect()
}

/// Each location as its evidence, its line and its message: `crash 12: The program…`.
pub fn locations(report: &Value) -> Vec<String> {
    let describe = |location: &Value| {
        let [evidence, message] = ["evidence", "message"].map(|it| location[it].as_str().unwrap());
        format!("{evidence} {}: {message}", location["line"])
    };
    report["locations"].as_array().unwrap().iter().map(describe).collect()
}

pub fn warnings(report: &Value) -> Vec<&str> {
    report["warnings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|warning| warning["id"].as_str().unwrap())
        .collect()
}

/// The sentences under all of a report's failures.
pub fn notes(report: &Value) -> String {
    let failures = report["failures"].as_array().unwrap().iter();
    let notes = failures.flat_map(|failure| failure["notes"].as_array().unwrap());
    let notes: Vec<&str> = notes.map(|note| note.as_str().unwrap()).collect();
    notes.join("\n")
}

/// A test for each row: a program, its edits, and the faults that must be reported.
macro_rules! faults_of {
    (slow; $($name:ident: $program:expr, $edits:expr => $faults:expr;)*) => {
        faults_of! { $(#[ignore = "slow, so .ci/full runs it"] $name: $program, $edits => $faults;)* }
    };
    ($($(#[$mark:meta])* $name:ident: $program:expr, $edits:expr => $faults:expr;)*) => {$(
        #[test]
        $(#[$mark])*
        fn $name() {
            if let Some(solution) = $crate::solution::Solution::edited($program, &$edits) {
                let report = solution.report();
                assert_eq!($crate::solution::faults(&report), $faults, "{report}");
            }
        }
    )*};
}
pub(crate) use faults_of;
