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
pub enum Question {
    Job,
    Done {
        result: Value,
    },
    Failed {
        message: String,
    },
    /// Milliseconds since 1970.
    Time,
}

pub fn ask<T: DeserializeOwned>(question: &impl Serialize) -> Result<(T, Vec<u8>), BoxError> {
    let mut answer = platform::ask(&serde_json::to_vec(question)?);
    let line_end = memchr::memchr(b'\n', &answer).ok_or("the page gave no answer")?;
    let bytes = answer.split_off(line_end + 1);
    Ok((serde_json::from_slice(&answer)?, bytes))
}

/// For a question that needs no answer.
pub fn tell(question: &impl Serialize) {
    let _: Result<((), _), _> = ask(question);
}

pub fn time() -> Duration {
    ask(&Question::Time).map_or(Duration::ZERO, |(time, _)| Duration::from_millis(time))
}
