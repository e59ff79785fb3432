//! Rock-paper-scissors as a problem for other judges.

use super::protocol::Record;
use crate::exercise::{Flaw, Programs};

pub const PROGRAMS: Programs = Programs {
    input_validator: include_str!("validate.py"),
    python_solution: include_str!("solution.py"),
    cpp_solution: include_str!("solution.cpp"),
    flaws: FLAWS,
};

pub const MEASURES: &[fn(&Record) -> usize] =
    &[|game| game.rounds().count(), |game| game.signs.len() - game.rounds().count()];

const FLAWS: &[Flaw] = &[
    Flaw::wrong_answer("won-lost-swapped", "sign == WINNER_OVER", "sign != WINNER_OVER"),
    Flaw::wrong_answer("looks-back-too-early", "played >= 2 and ", ""),
    Flaw::wrong_answer("repeat-not-countered", "WINNER_OVER[hers] if repeats else hers", "hers"),
    Flaw::wrong_answer("message-text", "Drew", "drew"),
];
