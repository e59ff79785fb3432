//! What the checker asks of the page, besides what every engine does.

use serde::Serialize;
use serde_json::Value;

use crate::check::Dialogue;
use crate::interface::files::TestSetup;
use crate::language::spec::Prepared;

#[derive(Serialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub enum CheckQuestion<'a> {
    /// For the progress bar.
    Progress { stage: &'a str, done: usize, total: usize },
    /// The report so far, before the search for the faulty line.
    Verdict { result: Value },
    /// A syntax tree.
    Parse { language: &'static str, text: &'a str },
    /// The name and version of a language's runtime.
    Toolchain { language: &'static str },
    /// A program to run later.
    Build {
        language: &'static str,
        #[serde(flatten)]
        prepared: &'a Prepared,
    },
    /// The program will not be run again.
    Forget { program: u32 },
    /// One run of a program that has been built.
    Run {
        program: u32,
        /// The same for the same program and input, in any worker.
        name: String,
        opening: &'a str,
        setup: Option<&'a TestSetup>,
        dialogue: Option<&'a Dialogue>,
        is_brief: bool,
        flood: u64,
        limits: RunLimits,
    },
    /// The outcome of a run that had to settle first.
    Outcome,
}

#[derive(Serialize)]
pub struct RunLimits {
    pub milliseconds: u64,
    pub memory: u64,
    pub output: u64,
    pub stderr: u64,
    pub kept_stderr: usize,
}
