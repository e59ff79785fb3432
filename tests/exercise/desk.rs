//! A scratch folder that holds an exercise, in `task/`, and whatever else a test needs.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{self, Finished, PYTHON, has, repo};

/// Files of an exercise that asks for the largest of some numbers.
pub const EXAMPLE: [(&str, &str); 2] =
    [("examples/1.in", "3\n4 -2 7\n"), ("examples/1.out", "7\n")];
pub const DESCRIPTION: (&str, &str) = ("input.txt", "{n: 1..20}\n{-100..100 x n}\n");
pub const REFERENCE: (&str, &str) = ("reference.py", RIGHT);

pub const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
pub const STARTS_AT_ZERO: &str = "input()\nprint(max(0, *map(int, input().split())))\n";
pub const NEEDS_TWO: &str = "input()\nprint(max(*map(int, input().split())))\n";

pub struct Desk(TempDir);

impl Desk {
    /// `None` without Python.
    pub fn empty() -> Option<Self> {
        has(PYTHON).then(|| Self(tempfile::tempdir().unwrap()))
    }

    /// The usual example, and `files`, which may replace it.
    pub fn with(files: &[(&str, &str)]) -> Option<Self> {
        let desk = Self::empty()?;
        for (name, text) in EXAMPLE.iter().chain(files) {
            desk.write(&format!("task/{name}"), text);
        }
        Some(desk)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = common::turnwise();
        command.current_dir(self.0.path()).args(args);
        if args[0] == "grade" && !cfg!(target_os = "linux") {
            command.arg("--no-sandbox");
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        common::finish(&mut self.command(args))
    }

    /// Checks a Python program against `task/`, without the search for the faulty line.
    pub fn check(&self, program: &str, flags: &[&str]) -> Finished {
        self.write("student.py", program);
        self.run(&[&["check", "student.py", "--exercise", "task", "--no-locate"], flags].concat())
    }

    pub fn report(&self, program: &str) -> Value {
        json(&self.check(program, &["--json"]))
    }

    pub fn verdict(&self, program: &str) -> Value {
        self.report(program)["verdict"].take()
    }
}

pub fn json(finished: &Finished) -> Value {
    serde_json::from_str(&finished.stdout).unwrap_or_else(|_| panic!("{finished:?}"))
}

/// The path of something in `examples/exercises/`.
pub fn sample(path: &str) -> String {
    repo("examples/exercises").join(path).to_str().unwrap().into()
}

/// Holds wherever `text` has been wrapped.
#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    let unwrapped = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped.contains(words), "no `{words}` in:\n{text}");
}

/// Exit 2, with no verdict on anyone.
#[track_caller]
pub fn assert_refused(finished: &Finished, words: &str) {
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(2), ""), "{finished:?}");
    assert_says(&finished.stderr, words);
}
