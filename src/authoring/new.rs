//! Small working exercises for a teacher to change.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// How the student's program gets its test.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Shape {
    /// It reads standard input and prints
    Plain,
    /// The tests call its functions or classes
    Calls,
    /// A main program of yours calls its compiled functions
    Driver,
    /// It asks for its input, in words of its own
    Prompts,
    /// It has arguments, and reads and writes files
    Files,
}

type Files = &'static [(&'static str, &'static str)];

const PLAIN: Files = &[
    ("examples/1.in", "3\n4 -2 7\n"),
    ("examples/1.out", "7\n"),
    ("exercise.toml", include_str!("template/exercise.toml")),
    ("input.txt", include_str!("template/input.txt")),
    ("mistakes/starts-at-zero.py", include_str!("template/starts_at_zero.py")),
    ("reference.py", include_str!("template/reference.py")),
    ("statement.md", include_str!("template/statement.md")),
];

/// The files of one of the exercises that the docs describe.
macro_rules! example {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../examples/exercises/", $folder, "/", $name))),)*]
    };
}

impl Shape {
    fn files(self) -> Files {
        match self {
            Self::Plain => PLAIN,
            Self::Calls => example!("bus-card": "examples/1.txt" "exercise.toml" "input.txt"
                "mistakes/refuses-zero.py" "reference.py" "statement.md"),
            Self::Driver => example!("digit-sum": "driver.c" "examples/1.in" "examples/1.out"
                "input.txt" "mistakes/ignores-negatives.c" "reference.c" "statement.md"),
            Self::Prompts => example!("stairs": "examples/1.dialogue" "exercise.toml" "input.txt"
                "mistakes/asks-only-twice.py" "reference.py" "statement.md"),
            Self::Files => example!("pass-list": "examples/1.args" "examples/1.files/marks.csv"
                "examples/1.out" "exercise.toml" "input.txt" "mistakes/fifty-fails.py"
                "reference.py" "statement.md"),
        }
    }
}

/// Gives the names of the files. `folder` must be new, or hold only such things as `.git`.
pub fn create(folder: &Path, shape: Shape) -> io::Result<Vec<&'static str>> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        if !super::layout::is_clutter(&entry?.path()) {
            return Err(io::Error::other("it is not empty; choose a new folder"));
        }
    }
    for (name, text) in shape.files() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::File::create_new(path)?.write_all(text.as_bytes())?;
    }
    Ok(shape.files().iter().map(|&(name, _)| name).collect())
}
