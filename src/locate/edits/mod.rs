//! All the edits that are tried on a source. Each module has those of one family.

mod additions;
mod calls;
mod conditions;
mod declarations;
mod formats;
mod functions;
mod loops;
mod messages;
mod moves;
mod operators;
pub mod printing;
mod repeats;
mod statements;
mod text;
mod values;
mod words;

use std::collections::HashSet;

use super::code::Code;
use super::edit::Edit;

/// The oddest beyond this many are left out. A program of 40 lines has about 1,000.
const MOST_EDITS: usize = 3000;

/// What the failed tests say about the program's text.
pub struct Clues {
    pub samples: Vec<Sample>,
    pub crash_line: Option<usize>,
}

/// One failed test.
pub struct Sample {
    pub input: String,
    pub expected: String,
    pub actual: String,
}

impl Sample {
    /// Whether its input has one of the words of `text`.
    fn has_a_word_of(&self, text: &str) -> bool {
        text.split_whitespace().any(|word| self.input.split_whitespace().any(|it| it == word))
    }
}

/// The most natural come first.
pub fn all(code: &Code, clues: &Clues) -> Vec<Edit> {
    let samples = &clues.samples;
    let mut edits = Vec::new();
    operators::add(code, &mut edits);
    values::add(code, clues, &mut edits);
    words::add(code, samples, &mut edits);
    calls::add(code, &mut edits);
    formats::add(code, samples, &mut edits);
    repeats::add(code, &mut edits);
    conditions::add(code, &mut edits);
    text::add(code, samples, &mut edits);
    edits.extend(printing::removals(code));
    statements::add(code, &mut edits);
    additions::add(code, &mut edits);
    functions::add(code, &mut edits);
    messages::add(code, samples, &mut edits);
    loops::add(code, &mut edits);
    moves::add(code, &mut edits);
    declarations::add(code, samples, &mut edits);

    edits.sort_by_key(|edit| edit.oddness);
    let changes_text =
        |edit: &Edit| edit.changes.iter().any(|it| code.text[it.range.clone()] != it.text);
    let mut seen = HashSet::new();
    edits.retain(|edit| edit.is_sound() && changes_text(edit) && seen.insert(edit.changes.clone()));
    edits.truncate(MOST_EDITS);
    edits
}
