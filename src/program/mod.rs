//! Someone else's program: its language, build, limits and confinement. Knows no game.

mod error;
mod language;
mod options;
mod run;
mod source;

use std::{
    ffi::OsString,
    io::Write,
    process::{Command, Stdio},
};

use error::Doing;
pub use error::Error;
pub use language::Language;
pub use options::{Cancel, Limits, Options, Target};
pub use run::{Crash, Dialogue, Ending, Run, Script, Start, Wake};
pub use source::read_source;

/// Whether this platform can confine programs, or why not.
pub fn confinement() -> Result<(), String> {
    Err("this build has no sandbox".into())
}

/// Makes an interrupt leave no process and no scratch folder behind.
pub fn end_children_on_interrupt() {}

/// The outcome of building a program.
pub enum Prepared {
    Ready(Program),
    CompileError { toolchain: String, message: String },
}

/// Something the author should know that is not a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub id: &'static str,
    pub message: String,
}

/// A program that is ready to run.
pub struct Program {
    language: Option<Language>,
    words: Vec<OsString>,
}

/// Builds a program.
pub fn prepare(target: &Target, _options: &Options) -> Result<Prepared, Error> {
    let (language, words) = match target {
        Target::File(path) => (Language::of_path(path), vec!["python3".into(), path.into()]),
        Target::Command(words) => (None, words.clone()),
    };
    Ok(Prepared::Ready(Program { language, words }))
}

impl Program {
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    pub fn toolchain(&self) -> &str {
        self.language.map_or("command", Language::name)
    }

    pub fn notes(&self) -> Vec<Note> {
        Vec::new()
    }

    pub fn run(&self, script: &Script, _start: Start) -> Result<Run, Error> {
        let mut input = script.opening.clone();
        input.extend(script.dialogue.iter().flat_map(|d| d.replies.clone()));
        let mut child = Command::new(&self.words[0])
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .doing("start the program")?;
        let _ = child
            .stdin
            .take()
            .map(|mut i| i.write_all(input.as_bytes()));
        let output = child.wait_with_output().doing("wait for the program")?;
        let ending = match output.status.success() {
            true => Ending::Exited,
            false => Ending::Crashed(Crash {
                message: output.status.to_string(),
                line: None,
            }),
        };
        Ok(Run {
            stdout: output.stdout,
            ending,
            warm: false,
        })
    }

    pub fn sanitized(&self) -> Result<Option<Program>, Error> {
        Ok(None)
    }
}
