//! The memory game.

mod board;
mod cases;
mod mistakes;
mod model;
mod narrate;
mod package;
mod protocol;
pub mod rules;
mod sentinels;
mod shrink;
mod symbolic;
mod unspecified;

use std::sync::LazyLock;

pub use narrate::narrate;
pub use protocol::{Record, read, run};

use super::built_in::BuiltIn;
use crate::exercise::BlankLines;

pub(super) static GAME: BuiltIn<Record, model::Behaviour> = BuiltIn {
    name: "memory",
    examples: &[
        include_str!("../../../examples/memory-1.in"),
        include_str!("../../../examples/memory-2.in"),
        include_str!("../../../examples/memory-3.in"),
    ],
    read,
    output: protocol::output,
    narrate,
    replies: |_| None,
    blank_lines: BlankLines::AtBothEnds,
    templates: &[protocol::MATCH, protocol::MISS, protocol::CHEAT, protocol::WON, protocol::LOST],
    phrases: &[
        "congrats",
        "matching element",
        "try again",
        "adding additional",
        "you have won",
        "you lose",
    ],

    smallest: || cases::game("a a", &[]),
    edge_cases: cases::edge_cases,
    small: cases::small,
    random: cases::random,
    cases_with: sentinels::games_with,
    without_sentinel: sentinels::without_sentinel,
    unspecified: unspecified::all,

    size: shrink::size,
    shrink_candidates: shrink::shrink_candidates,
    beginnings: shrink::beginnings,

    models: LazyLock::new(mistakes::models),
    predict: model::Behaviour::predict,
    other_layouts: protocol::other_layouts,

    statement: include_str!("../../../docs/rules/memory.md"),
    source: "SoftUni Programming Fundamentals Mid Exam Retake, 12 August 2020",
    programs: package::PROGRAMS,
    measures: package::MEASURES,
};
