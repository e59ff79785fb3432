//! Rock-paper-scissors as a problem for other judges.

use super::protocol::Record;
use crate::exercise::FailsWith::WrongAnswer;
use crate::games::programs::Programs;

pub const PROGRAMS: Programs = Programs {
    input_validator: include_str!("validate.py"),
    solutions: [
        ("solution.py", include_str!("solution.py")),
        ("solution.cpp", include_str!("solution.cpp")),
    ],
    mutations: &[
        ("won-lost-swapped", WrongAnswer, "sign == WINNER_OVER", "sign != WINNER_OVER"),
        ("looks-back-too-early", WrongAnswer, "played >= 2 and ", ""),
        ("repeat-not-countered", WrongAnswer, "WINNER_OVER[hers] if repeats else hers", "hers"),
        ("message-text", WrongAnswer, "Drew", "drew"),
    ],
};

pub const MEASURES: &[fn(&Record) -> usize] =
    &[|game| game.rounds().count(), |game| game.signs.len() - game.rounds().count()];
