//! One small change to a file. Its *cost* ranks it, from 0 for the commonest slips on the line that
//! the compiler names.

use std::ops::Range;

use super::broken::{Broken, Gap};
use super::tokens::Token;
use crate::check::SlipKind;
use crate::language::syntax::edited;
use crate::text::is_word_character;

/// An edit of this cost is so unlikely that it counts only if the program then passes its tests.
pub const GUESS: u32 = 5;
/// To judge the layout after an edit, the whole file is read again.
const MOST_LAYOUT_BYTES: usize = 8_000_000;

/// A range of the text, and what replaces it.
pub type Change = (Range<usize>, String);

#[derive(Clone)]
pub struct Edit {
    /// In the order of the text.
    pub changes: Vec<Change>,
    /// What the report points at.
    pub marks: Vec<Range<usize>>,
    pub kind: SlipKind,
    /// Without the distance of its line.
    pub own_cost: u32,
    pub cost: u32,
    pub is_guess: bool,
    /// Whether it mends what a grammar cannot see: an unknown name, or indentation that fits no block.
    pub is_beyond_grammar: bool,
}

impl Edit {
    pub fn new(range: Range<usize>, text: &str, kind: SlipKind, cost: u32) -> Self {
        Self::of_several(vec![(range, text.into())], kind, cost)
    }

    pub fn of_several(changes: Vec<Change>, kind: SlipKind, cost: u32) -> Self {
        let marks = changes.iter().map(|(range, _)| range.clone()).collect();
        Self {
            changes,
            marks,
            kind,
            own_cost: cost,
            cost,
            is_guess: cost >= GUESS,
            is_beyond_grammar: false,
        }
    }

    /// An opening bracket goes next to what follows it, and anything else next to what it follows.
    pub fn insertion(gap: Gap, text: &str, cost: u32) -> Self {
        let opened = gap.before.filter(|_| ["(", "[", "{"].contains(&text));
        Self::missing(opened.map_or(gap.after.end(), |next| next.start), text, cost)
    }

    /// The draft fills in what follows, since the student does not see what other edits have added.
    pub fn missing(at: usize, text: &str, cost: u32) -> Self {
        let named = if text == " " { text } else { text.trim() };
        Self::new(at..at, text, SlipKind::Missing { text: named.into(), before: None }, cost)
    }

    pub fn removal(file: &Broken, token: &Token, cost: u32) -> Self {
        let joins_words = file.text[..token.start].ends_with(is_word_character)
            && file.text[token.end()..].starts_with(is_word_character);
        let text = if joins_words { " " } else { "" };
        Self::new(token.range(), text, SlipKind::Stray(token.text.into()), cost)
    }

    pub fn replacement(file: &Broken, range: Range<usize>, meant: &str, cost: u32) -> Self {
        let found = file.text[range.clone()].into();
        Self::new(range, meant, SlipKind::MixedUp { found, meant: meant.into() }, cost)
    }

    pub fn at_distance(self, distance: u32) -> Self {
        Self { cost: self.cost + distance, ..self }
    }

    pub fn apply(&self, text: &str) -> String {
        edited(text, self.changes.clone())
    }
}

/// Adds to the cost of each edit by how much worse it leaves the layout than the best of them does.
pub fn ranked_by_layout(
    file: &Broken,
    mut edits: Vec<Edit>,
    faults: impl Fn(&str) -> usize,
) -> Vec<Edit> {
    edits.truncate(MOST_LAYOUT_BYTES / file.text.len().max(1));
    let faults: Vec<usize> = edits.iter().map(|edit| faults(&edit.apply(file.text))).collect();
    let fewest = faults.iter().copied().min().unwrap_or(0);
    let ranked = edits.into_iter().zip(faults);
    ranked.map(|(edit, faults)| edit.at_distance((2 * (faults - fewest)).min(6) as u32)).collect()
}
