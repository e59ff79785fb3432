//! The memory game as a problem for other judges.

use super::protocol::Record;
use crate::exercise::FailsWith::{Crash, WrongAnswer};
use crate::games::programs::Programs;

pub const PROGRAMS: Programs = Programs {
    input_validator: include_str!("validate.py"),
    solutions: [
        ("solution.py", include_str!("solution.py")),
        ("solution.cpp", include_str!("solution.cpp")),
    ],
    mutations: &[
        ("equal-indexes-allowed", WrongAnswer, "low == high or ", ""),
        ("penalty-without-minus", WrongAnswer, "-{move}a", "{move}a"),
        (
            "elements-compared-loosely",
            WrongAnswer,
            "board[low] == board[high]",
            "board[low].lower() == board[high].lower()",
        ),
        ("message-text", WrongAnswer, "Try again!", "Try Again!"),
        ("index-equals-length", Crash, "high >=", "high >"),
    ],
};

pub const MEASURES: &[fn(&Record) -> usize] = &[
    |game| game.cards.len(),
    |game| game.moves.len(),
    |game| game.moves.iter().flatten().fold(0, |most, &index| index.max(most)) as usize,
    |game| -game.moves.iter().flatten().fold(0, |least, &index| index.min(least)) as usize,
];
