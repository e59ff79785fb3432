//! The typing game.

mod cases;
mod mistakes;
mod model;
mod narrate;
mod package;
mod plan;
mod protocol;
mod rates;
pub mod rules;
mod shrink;

use std::sync::LazyLock;

pub use narrate::narrate;
pub use protocol::{Record, read, run};

use super::built_in::BuiltIn;
use crate::exercise::BlankLines;

pub(super) static GAME: BuiltIn<Record, model::Behaviour> = BuiltIn {
    name: "typing",
    examples: &[
        include_str!("../../../examples/typing-1.in"),
        include_str!("../../../examples/typing-2.in"),
    ],
    read,
    output: protocol::output,
    narrate,
    replies: |record| Some(record.keys.len()),
    blank_lines: BlankLines::AtTheEnd,
    templates: &[protocol::PROMPT, protocol::CLEAR, protocol::OVER],
    phrases: &["game clear", "! game", "\"? ", "'? "],

    smallest: cases::smallest,
    edge_cases: cases::edge_cases,
    small: cases::small,
    random: cases::random,
    cases_with: cases::games_with,
    without_sentinel: |record, _| record.clone(),
    unspecified: Vec::new,

    size: shrink::size,
    shrink_candidates: shrink::shrink_candidates,
    beginnings: shrink::beginnings,

    models: LazyLock::new(mistakes::models),
    predict: model::Behaviour::predict,
    other_layouts: protocol::other_layouts,

    statement: include_str!("../../../docs/rules/typing.md"),
    source: "Aizu Online Judge 2676",
    programs: package::PROGRAMS,
    measures: package::MEASURES,
};
