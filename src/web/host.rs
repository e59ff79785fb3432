//! What the engine asks of the page. A question is JSON. An answer is a line of JSON, and then any
//! raw bytes, such as a handout or what a program has printed.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::platform;
use crate::exercise::BoxError;

#[derive(Serialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum Question<'a> {
    Job,
    Done {
        result: Value,
    },
    Failed {
        message: String,
    },
    /// Milliseconds since 1970.
    Time,
    Progress {
        stage: &'static str,
        done: usize,
        total: usize,
    },
    /// The report so far, before the search for the faulty line.
    Verdict {
        result: Value,
    },
    Parse {
        language: &'static str,
        text: &'a str,
    },
    /// Of a language's runtime, such as `Python 3.14`.
    Toolchain {
        language: &'static str,
    },
    Build {
        language: &'static str,
        #[serde(flatten)]
        staged: &'a Staged,
    },
    Forget {
        program: u32,
    },
    Run {
        program: u32,
        /// The same for the same program and input, in any worker.
        name: String,
        opening: &'a str,
        is_dialogue: bool,
        limits: RunLimits,
    },
    /// The outcome of a run that had to settle first.
    Outcome,
    /// The history of play, as lines of JSON.
    History,
    Remember {
        line: String,
    },
}

/// A source as the worker takes it. All but its text is for JavaScript.
#[derive(Default, Serialize)]
pub struct Staged {
    pub text: String,
    /// The same with a check of the time in each loop.
    pub guarded: Option<String>,
    /// Whether it uses promises.
    pub is_async: bool,
    /// Whether it must do without `require` and the like.
    pub is_module: bool,
}

#[derive(Serialize)]
pub struct RunLimits {
    pub milliseconds: u64,
    pub memory: u64,
    pub output: u64,
}

pub fn ask<T: DeserializeOwned>(question: &Question) -> Result<(T, Vec<u8>), BoxError> {
    let mut answer = platform::ask(&serde_json::to_vec(question)?);
    let line_end = memchr::memchr(b'\n', &answer).ok_or("the page gave no answer")?;
    let bytes = answer.split_off(line_end + 1);
    Ok((serde_json::from_slice(&answer)?, bytes))
}

/// For a question that needs no answer.
pub fn tell(question: &Question) {
    let _: Result<((), _), _> = ask(question);
}

pub fn time() -> Duration {
    ask(&Question::Time).map_or(Duration::ZERO, |(time, _)| Duration::from_millis(time))
}
