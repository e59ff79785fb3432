//! The typing game as a problem for other judges.

use super::protocol::Record;
use crate::exercise::{FailsWith, Flaw, Programs};

pub const PROGRAMS: Programs = Programs {
    input_validator: include_str!("validate.py"),
    python_solution: include_str!("solution.py"),
    cpp_solution: include_str!("solution.cpp"),
    flaws: FLAWS,
};

pub const MEASURES: &[fn(&Record) -> usize] = &[
    |game| game.keys.len(),
    |game| game.words.len(),
    |game| game.health as usize,
    |game| game.words.iter().map(|word| word.text().len()).sum(),
    |game| game.words.iter().map(|word| word.allowance() as usize).sum(),
];

const FLAWS: &[Flaw] = &[
    Flaw::wrong_answer("case-sensitive", "word[typed].lower()", "word[typed]"),
    Flaw::wrong_answer("rate-rounded", "hits * 1000 // keys", "round(hits * 1000 / keys)"),
    Flaw::wrong_answer("rate-float-error", "hits * 1000 // keys", "int(hits / keys * 100 * 10)"),
    Flaw::wrong_answer("plays-on-without-health", "health == 0", "health < 0"),
    Flaw {
        id: "no-flush",
        fails_with: FailsWith::Timeout,
        right: r#"print("!", play())"#,
        wrong: HELD_BACK,
    },
];

/// Dropping the flush is not enough, since Python may have been told to buffer nothing.
const HELD_BACK: &str = r#"import contextlib, io

with contextlib.redirect_stdout(io.StringIO()) as unflushed:
    print("!", play())
print(unflushed.getvalue(), end="")"#;
