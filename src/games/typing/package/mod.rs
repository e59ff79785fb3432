//! The typing game as a problem for other judges.

use super::protocol::Record;
use crate::exercise::FailsWith::{Timeout, WrongAnswer};
use crate::games::programs::Programs;

pub const PROGRAMS: Programs = Programs {
    input_validator: include_str!("validate.py"),
    solutions: [
        ("solution.py", include_str!("solution.py")),
        ("solution.cpp", include_str!("solution.cpp")),
    ],
    mutations: &[
        ("case-sensitive", WrongAnswer, "word[typed].lower()", "word[typed]"),
        ("rate-rounded", WrongAnswer, "hits * 1000 // keys", "round(hits * 1000 / keys)"),
        ("rate-float-error", WrongAnswer, "hits * 1000 // keys", "int(hits / keys * 100 * 10)"),
        ("plays-on-without-health", WrongAnswer, "health == 0", "health < 0"),
        ("no-flush", Timeout, r#"print("!", play())"#, HELD_BACK),
    ],
};

pub const MEASURES: &[fn(&Record) -> usize] = &[
    |game| game.keys.len(),
    |game| game.words.len(),
    |game| game.health as usize,
    |game| game.words.iter().map(|word| word.text().len()).sum(),
    |game| game.words.iter().map(|word| word.allowance() as usize).sum(),
];

/// Dropping the flush is not enough, since the interpreter may have been told to buffer nothing.
const HELD_BACK: &str = r#"import contextlib, io

with contextlib.redirect_stdout(io.StringIO()) as unflushed:
    print("!", play())
print(unflushed.getvalue(), end="")"#;
