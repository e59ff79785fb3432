//! Keys and letters in any alphabet: which key types which letter, and how a key is shown.

use crate::text::{escape, is_mark};

pub fn lower(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// Whether one is the other's capital in some language. So Turkish `ı` goes with `I` and `i` with
/// `İ`, and Greek `ς` with `Σ`, but `i` never goes with `ı`.
pub fn differ_only_in_case(one: char, other: char) -> bool {
    let is_capital_of =
        |capital: char, small: char| lower(capital) == small || small.to_uppercase().eq([capital]);
    is_capital_of(one, other) || is_capital_of(other, one)
}

/// A mark alone would attach to whatever came before it, so it gets the usual dotted circle.
pub fn shown(key: char) -> String {
    let escaped = escape(&key.to_string());
    if is_mark(key) && escaped.starts_with(key) { format!("◌{key}") } else { escaped }
}
