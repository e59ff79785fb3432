//! What can be wrong with an exercise. None of it is ever a student's fault.

use crate::exercise::TestCase;
use crate::text::{Invalid, elide, on_one_line};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// A place in one of the exercise's files.
    #[error("{file}, {invalid}")]
    InFile { file: String, invalid: Box<Invalid> },
    #[error("{0}")]
    Other(String),
}

impl Fault {
    pub fn in_file(file: impl Into<String>, invalid: Invalid) -> Self {
        Self::InFile { file: file.into(), invalid: Box::new(invalid) }
    }
}

/// An input or an output, short enough for a message.
pub fn brief(text: &str) -> String {
    match on_one_line(text) {
        text if text.is_empty() => "nothing".into(),
        text => format!("`{}`", elide(&text, 60)),
    }
}

/// As [`brief`], for two texts that may differ only after a long start.
pub fn briefs(one: &str, other: &str) -> [String; 2] {
    let alike = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    [one, other].map(|text| match alike {
        0..=40 => brief(text),
        _ => brief(&format!("…{}", text.chars().skip(alike - 20).collect::<String>())),
    })
}

pub fn the_input(case: &TestCase) -> String {
    match case.input().trim_ascii() {
        "" => "the empty input".into(),
        _ => format!("the input {}", brief(case.input())),
    }
}
