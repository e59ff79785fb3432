//! Rock-paper-scissors.

mod cases;
mod mistakes;
mod model;
mod narrate;
mod package;
mod protocol;
pub mod rules;
mod shrink;

use std::sync::LazyLock;

pub use narrate::narrate;
pub use protocol::{MAX_ROUNDS, Record, output, read, run};

use super::built_in::BuiltIn;
use crate::exercise::BlankLines;

pub(super) static GAME: BuiltIn<Record, model::Behaviour> = BuiltIn {
    name: "rps",
    examples: &[
        include_str!("../../../examples/rps-1.in"),
        include_str!("../../../examples/rps-2.in"),
        include_str!("../../../examples/rps-3.in"),
        include_str!("../../../examples/rps-4.in"),
    ],
    read,
    output,
    narrate,
    replies: |_| None,
    blank_lines: BlankLines::Anywhere,
    templates: &[protocol::WON, protocol::LOST, protocol::DREW],
    phrases: &["at round", "drew", "won at", "lost at"],

    smallest: || cases::after_ties(rules::Sign::Rock, 1, []),
    edge_cases: cases::edge_cases,
    small: cases::small,
    random: cases::random,
    cases_with: |_| Vec::new(),
    without_sentinel: |record, _| record.clone(),
    unspecified: Vec::new,

    size: shrink::size,
    shrink_candidates: shrink::shrink_candidates,
    beginnings: shrink::beginnings,

    models: LazyLock::new(mistakes::models),
    predict: model::Behaviour::predict,
    other_layouts: protocol::other_layouts,

    statement: include_str!("../../../docs/rules/rps.md"),
    source: "ZeroJudge h026",
    programs: package::PROGRAMS,
    measures: package::MEASURES,
};
