//! What an exercise gives to another judge's package, beyond its tests.

use crate::language::SourceFile;

pub struct Package<'a> {
    /// In Markdown: a `#` title, the story, and then `##` sections.
    pub statement: String,
    /// The judge that published the exercise, and its name for it.
    pub source: Option<&'a str>,
    /// Who wrote the statement and the programs, and a sentence on their licence.
    pub rights_owner: Option<&'a str>,
    pub licence: Option<&'a str>,
    /// Those that the author has set, in seconds and in megabytes.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    /// A script that exits with 42 if standard input is a case that may be judged, and else with 43.
    pub input_validator: Option<&'a str>,
    pub solutions: Vec<SourceFile>,
    pub wrong_solutions: Vec<(FailsWith, SourceFile)>,
    pub checker: Option<&'a SourceFile>,
}

/// How a judge sees a wrong program fail.
#[derive(Clone, Copy, PartialEq)]
pub enum FailsWith {
    WrongAnswer,
    Crash,
    Timeout,
}
