//! What the search for the faulty line found, as a part of a report.

use std::ops::Range;

use super::runner::Source;

#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub source: Source,
    /// The strongest evidence comes first. A repair has one for each of its edits.
    pub locations: Vec<Location>,
    /// The edited source, if it passed.
    pub repair: Option<String>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// An edit here makes every test pass.
    Repair,
    /// An edit here makes some of the failed tests pass, and no other fail.
    PartialRepair,
    Crash,
    /// The line printed the first wrong output.
    Output,
}

#[derive(Clone, Debug)]
pub struct MarkedLine {
    /// Counted from 1.
    pub number: usize,
    /// Bytes of the line. An empty range marks the place where something is missing.
    pub marks: Vec<Range<usize>>,
}

impl Finding {
    pub fn text_of(&self, line: &MarkedLine) -> &str {
        self.source.text.split('\n').nth(line.number - 1).unwrap_or_default()
    }
}
