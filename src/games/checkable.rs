//! What a game tells the checker: which games to try, how to shrink them, and how programs go wrong.

use std::iter;
use std::ops::Range;

use super::model::{Model, Prediction};
use super::random::Rng;
use super::{Exercise, Template};

/// The one meaning of "smaller": compared in order, it counts steps, then the set-up, and then
/// breaks ties in favour of what is easiest to read.
pub type Size = Vec<u64>;

/// Every record that these functions give is a game that the exercise clearly allows.
pub trait Checkable: Exercise {
    /// The choices that a program makes. The default is a right program's.
    type Behaviour: Default + 'static;

    /// What a step's state is called in a report.
    const STATE_NAME: &'static str;
    /// The kinds of line that can be recognised by their words.
    const TEMPLATES: &'static [Template];
    /// Lower-case text that gives away a program for this game.
    const PHRASES: &'static [&'static str];
    /// Other layouts of the input that a program might expect.
    const LAYOUTS: &'static [Layout<Self::Record>];
    const BLANK_LINES: BlankLines = BlankLines::AtTheEnd;

    /// The smallest game there is.
    fn smallest() -> Self::Record;

    /// The games that every check plays, whatever its seed.
    fn aimed() -> Vec<Self::Record>;

    /// Tiny games, enumerated. There are too many to play, but a search for a minimum can try them.
    fn small() -> Vec<Self::Record>;

    fn random(rng: &mut Rng) -> Self::Record;

    fn size(record: &Self::Record) -> Size;

    /// Games that are like `record` and may be smaller, the boldest cuts first.
    fn simpler(record: &Self::Record) -> Vec<Self::Record>;

    /// The game stopped early at each point where it can be, shortest first.
    fn beginnings(record: &Self::Record) -> Vec<Self::Record>;

    /// Each modelled mistake in each of its forms, the likeliest first.
    fn models() -> Vec<Model<Self::Behaviour>>;

    fn predict(behaviour: &Self::Behaviour, record: &Self::Record) -> Prediction;

    /// For a dialogue, how many of the input's last lines wait for a prompt each.
    fn replies(_record: &Self::Record) -> Option<usize> {
        None
    }

    /// Games that have `word` as a card or as a word, if the exercise takes such a word.
    fn games_with(_word: &str) -> Vec<Self::Record> {
        Vec::new()
    }

    /// The game with a like word in place of `marker`, where the exercise lets a program keep a
    /// word of its own to mark things with.
    fn without_marker(record: &Self::Record, _marker: &str) -> Self::Record {
        record.clone()
    }

    /// Where the exercise does not say what is right.
    fn silences() -> Vec<Silence<Self::Record>> {
        Vec::new()
    }
}

/// Where the exercise's judge skips empty lines of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankLines {
    AtTheEnd,
    AtBothEnds,
    Anywhere,
}

pub struct Layout<R> {
    /// Worded to follow "when".
    pub description: &'static str,
    pub write: fn(&R) -> String,
}

/// A kind of game in which a difference is a warning and never a failure.
pub struct Silence<R> {
    pub id: &'static str,
    /// Worded to follow "when".
    pub description: &'static str,
    /// Whether a real judge might well try it, so that its warning is worth a student's time.
    pub is_likely: bool,
    pub covers: fn(&R) -> bool,
    pub games: Vec<R>,
}

/// Stretches to cut out of `length` items: all, then halves, quarters and so on, last first.
pub(super) fn cuts(length: usize) -> impl Iterator<Item = Range<usize>> {
    let widths =
        iter::successors(Some(length.max(1)), |&width| (width > 1).then(|| width.div_ceil(2)));
    widths.flat_map(move |width| {
        (0..length).step_by(width).rev().map(move |start| start..length.min(start + width))
    })
}

/// A copy of `original` after `change`.
pub(super) fn changed<T: Clone>(original: &T, change: impl FnOnce(&mut T)) -> T {
    let mut copy = original.clone();
    change(&mut copy);
    copy
}
