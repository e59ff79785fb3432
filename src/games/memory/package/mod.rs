//! The memory game as a problem for other judges.

use super::protocol::Record;
use crate::exercise::{FailsWith, Flaw, Programs};

pub const PROGRAMS: Programs = Programs {
    input_validator: include_str!("validate.py"),
    python_solution: include_str!("solution.py"),
    cpp_solution: include_str!("solution.cpp"),
    flaws: FLAWS,
};

pub const MEASURES: &[fn(&Record) -> usize] = &[
    |game| game.cards.len(),
    |game| game.moves.len(),
    |game| game.moves.iter().flatten().fold(0, |most, &index| index.max(most)) as usize,
    |game| -game.moves.iter().flatten().fold(0, |least, &index| index.min(least)) as usize,
];

const FLAWS: &[Flaw] = &[
    Flaw::wrong_answer("equal-indexes-allowed", "low == high or ", ""),
    Flaw::wrong_answer("penalty-without-minus", "-{move}a", "{move}a"),
    Flaw::wrong_answer(
        "elements-compared-loosely",
        "board[low] == board[high]",
        "board[low].lower() == board[high].lower()",
    ),
    Flaw::wrong_answer("message-text", "Try again!", "Try Again!"),
    Flaw {
        id: "index-equals-length",
        fails_with: FailsWith::Crash,
        right: "high >=",
        wrong: "high >",
    },
];
