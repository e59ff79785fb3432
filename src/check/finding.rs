//! What the search for the faulty line found, as a part of a report.

use std::ops::Range;

use super::run::Place;
use super::runner::Variable;
use super::source::Source;

#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// The strongest evidence comes first. A repair has one for each of its edits.
    pub locations: Vec<Location>,
    /// The edited source, if it passed.
    pub repair: Option<Source>,
    /// What each edit of that repair mends. Empty if the repair proves too little.
    pub faults: Vec<Fault>,
    /// A sentence on what the search did not find, or does not prove.
    pub note: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub evidence: Evidence,
    /// In the order of the text.
    pub lines: Vec<MarkedLine>,
    pub message: String,
}

impl Location {
    /// `None` if the source has no such line.
    pub fn of_line(
        source: &Source,
        place: &Place,
        evidence: Evidence,
        message: &str,
    ) -> Option<Self> {
        let (file, number) = (source.index_of(place.file.as_deref()), place.line);
        source.line(file, number)?;
        let lines = vec![MarkedLine { file, number, marks: Vec::new() }];
        Some(Self { evidence, lines, message: message.into() })
    }

    pub fn of_uninitialised(source: &Source, variable: &Variable) -> Option<Self> {
        let message = format!("`{}` is declared here, without a value.", variable.name);
        Self::of_line(source, &variable.place, Evidence::Uninitialised, &message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// An edit here makes every test pass.
    Repair,
    /// An edit here makes some of the failed tests pass, and no other fail.
    PartialRepair,
    Crash,
    /// The result depends on a variable that is declared here without a value.
    Uninitialised,
    /// The line printed the first wrong output.
    Output,
}

#[derive(Clone, Debug)]
pub struct MarkedLine {
    /// Its index among the source's files.
    pub file: usize,
    /// Counted from 1.
    pub number: usize,
    /// Bytes of the line. An empty range marks the place where something is missing.
    pub marks: Vec<Range<usize>>,
}

/// What is wrong at some lines, as far as the edit that mends it tells.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub lines: Vec<MarkedLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FaultKind {
    Logic,
    /// The wording or the format of what is printed.
    Message,
    /// Text that is printed just before a read.
    Prompt,
    /// Any other printing that the exercise does not ask for.
    ExtraPrint,
}
