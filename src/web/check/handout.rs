//! A teacher's handout: what the page shows of it, and its checker.

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use serde::Serialize;

use super::program::WebProgram;
use super::runs::WebRunner;
use super::view::shown;
use crate::check::{Language, Limits, OnRun, RunInput, Runner, Start};
use crate::custom::Custom;
use crate::custom::handout::Handout;
use crate::exercise::{BoxError, Exercise, SourceFile};

/// Bytes of input and output that can be taken in at a glance.
const SHORT_EXAMPLE: usize = 60;

#[derive(Serialize)]
pub struct Summary {
    name: String,
    /// Markdown, whose first heading is the title.
    statement: String,
    example: Option<Example>,
    needs_python: bool,
}

#[derive(Serialize)]
struct Example {
    input: String,
    output: String,
}

pub fn open(json: &[u8]) -> Result<Custom, BoxError> {
    let handout = Handout::parse(&String::from_utf8_lossy(json))?;
    Ok(handout.open(&|file, limits| {
        Box::new(LateRunner { file: file.clone(), limits, runner: OnceLock::new() })
    })?)
}

pub fn summary(json: &[u8]) -> Result<Summary, BoxError> {
    let custom = open(json)?;
    let language = custom.checker.as_ref().map(|it| Language::of_path(Path::new(&it.file.name)));
    let needs_python = match language {
        Some(Some(Language::Python)) => true,
        Some(Some(Language::JavaScript)) | None => false,
        Some(_) => {
            return Err("its checker is in a language that only the command line can run".into());
        }
    };
    Ok(Summary {
        name: custom.title().to_owned(),
        statement: custom.package().map(|package| package.statement).unwrap_or_default(),
        example: example(&custom),
        needs_python,
    })
}

/// A handout does not say which tests were the teacher's examples, and the smallest shows little.
/// So this is the largest of the short ones.
fn example(custom: &Custom) -> Option<Example> {
    let tests = custom.examples.all().iter();
    let mut answered = tests.filter_map(|test| Some((test.case.input(), test.output.as_deref()?)));
    let is_short = |(input, output): &(&str, &str)| input.len() + output.len() <= SHORT_EXAMPLE;
    let smallest = answered.next()?;
    let (input, output) = answered.rfind(is_short).unwrap_or(smallest);
    Some(Example { input: shown(input), output: shown(output) })
}

/// A checker, which is built when it is first needed.
struct LateRunner {
    file: SourceFile,
    limits: Limits,
    runner: OnceLock<WebRunner>,
}

impl LateRunner {
    fn runner(&self) -> Result<&WebRunner, BoxError> {
        if let Some(runner) = self.runner.get() {
            return Ok(runner);
        }
        let built = WebProgram::for_handout(self.file.clone(), self.limits)?.runner()?;
        Ok(self.runner.get_or_init(|| built))
    }
}

impl Runner for LateRunner {
    fn run_batch(&self, batch: &[(RunInput, Start)], on_run: OnRun<'_>) -> Result<(), BoxError> {
        self.runner()?.run_batch(batch, on_run)
    }

    fn elapsed(&self) -> Duration {
        self.runner.get().map_or(Duration::ZERO, Runner::elapsed)
    }
}
