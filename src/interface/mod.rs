//! How a test reaches a program, and what counts as its answer.
//!
//! A test is always one text, and so is an answer. Shrinking, comparing, reports and handouts know
//! no more than that. A program that does more than read standard input and print is fitted to it
//! here: its source before each build, and its output after each run.

pub mod calls;
pub mod driver;
pub mod files;
mod misfit;
pub mod prompts;
pub mod records;

use std::borrow::Cow;

pub use calls::{Calls, transcript};
pub use misfit::Misfit;
use serde::{Deserialize, Serialize};

use crate::language::spec::Parse;
use crate::language::{Source, SourceFile};

/// Handouts store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Interface {
    /// Each line of a test is a statement, which runs after the student's file.
    pub calls: Option<Calls>,
    /// The teacher's main program, which is built with the student's functions.
    pub driver: Option<SourceFile>,
    /// What a program writes to ask for input does not count.
    pub ignores_prompts: bool,
    /// The kinds of line in the examples' answers, which are no prompts wherever they stand.
    pub known_answers: Option<Vec<String>>,
    /// What one program prints on its way to a read. [`Self::fitted_to`] fills it in.
    #[serde(skip)]
    pub fixed_lines: Vec<String>,
    /// The output keeps its prompts and the marks of its reads, for a look at a reference.
    #[serde(skip)]
    pub keeps_marks: bool,
    /// A test may have arguments and files, and the files that a program writes count.
    pub has_files: bool,
}

impl Interface {
    /// The program reads standard input, and all that it prints is its answer.
    pub const PLAIN: Self = Self {
        calls: None,
        driver: None,
        ignores_prompts: false,
        known_answers: None,
        fixed_lines: Vec::new(),
        keeps_marks: false,
        has_files: false,
    };

    pub fn is_plain(&self) -> bool {
        *self == Self::PLAIN
    }

    /// If so, a file without a main program is a whole solution.
    pub fn wants_functions(&self) -> bool {
        self.calls.is_some() || self.driver.is_some()
    }

    /// For one program and its mutants.
    pub fn fitted_to(mut self, source: &Source, parse: Parse) -> Self {
        if self.ignores_prompts {
            self.fixed_lines = prompts::fixed_lines::of(source, parse);
        }
        self
    }

    /// The source as it is built. Every line of the student's keeps its file and its number.
    pub fn adapt<'s>(&self, source: &'s Source, parse: Parse) -> Result<Cow<'s, Source>, Misfit> {
        if let Some(calls) = &self.calls {
            return calls.adapt(source, parse).map(Cow::Owned);
        }
        let source = driver::adapt(self.driver.as_ref(), Cow::Borrowed(source), parse)?;
        if self.ignores_prompts { prompts::adapt(source, parse) } else { Ok(source) }
    }

    /// Whether a run with this `answer` has met the output `limit` by reading again and again, with
    /// its marks and prompts. Such a program does not print too much: it does not end.
    pub fn has_only_asked(&self, answer: &[u8], limit: u64) -> bool {
        self.ignores_prompts && (answer.len() as u64) < limit / 2
    }

    /// An answer as people see it.
    pub fn shown(&self, answer: &str) -> String {
        if self.calls.is_some() { transcript::without_facts(answer) } else { answer.into() }
    }

    /// The answer in what an adapted program has printed.
    pub fn answer(&self, stdout: Vec<u8>, expected: Option<&str>) -> Vec<u8> {
        if self.calls.is_some() {
            return transcript::of_output(&stdout);
        }
        if self.ignores_prompts && !self.keeps_marks {
            let known_answers = self.known_answers.as_deref().unwrap_or_default();
            let right = expected.map(|it| prompts::RightAnswer::new(it, &self.fixed_lines));
            return prompts::separate(&stdout, known_answers, right).answer;
        }
        stdout
    }
}
