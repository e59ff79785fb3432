//! All the edits that are tried on a source. Each module has those of one family.

mod additions;
mod calls;
mod clauses;
mod clues;
mod conditions;
mod conversions;
mod declarations;
mod formats;
mod functions;
mod loops;
mod messages;
mod moves;
mod operators;
pub mod printing;
mod repeats;
mod spelling;
mod statements;
mod text;
mod values;
mod words;

use std::collections::HashSet;

pub use clues::{Clues, Sample};

use super::code::Code;
use super::edit::Edit;

/// The oddest beyond this many are left out. A program of 40 lines has about 1,000.
const MOST_EDITS: usize = 3000;

/// The most natural come first.
pub fn all(code: &Code, clues: &Clues) -> Vec<Edit> {
    let samples = &clues.samples;
    let mut edits = Vec::new();
    operators::add(code, &mut edits);
    values::add(code, clues, &mut edits);
    words::add(code, samples, &mut edits);
    calls::add(code, &mut edits);
    conversions::add(code, &mut edits);
    formats::add(code, samples, &mut edits);
    // It repeats only the families above.
    repeats::add(code, &mut edits);
    spelling::add(code, &mut edits);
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
