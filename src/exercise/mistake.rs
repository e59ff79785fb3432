//! Mistakes that can be named, and models that say what a program with such a mistake prints.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::case::TestCase;
use super::message::{Message, Template};
use super::oracle::BoxError;
use crate::language::SourceFile;

/// A misreading of an exercise that can be named to a student. Handouts store it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// Stable: reports carry it.
    pub id: Cow<'static, str>,
    /// Worded to follow "Likely mistake:".
    pub summary: Cow<'static, str>,
    /// Where to look, without giving the solution.
    pub hint: Cow<'static, str>,
}

impl Mistake {
    pub const fn new(id: &'static str, summary: &'static str, hint: &'static str) -> Self {
        Self { id: Cow::Borrowed(id), summary: Cow::Borrowed(summary), hint: Cow::Borrowed(hint) }
    }
}

/// An exercise's models, by number. A model is one form of one mistake.
pub trait Models {
    /// The mistake of each model, the likeliest first.
    fn mistakes(&self) -> Vec<&Mistake>;

    /// What a program does that has all of `models` and no other mistake. With none, it is right.
    fn predict(&self, models: &[usize], case: &TestCase) -> Prediction;
}

/// A teacher's programs, each with one mistake, by number. Unlike a model, each has to be run.
pub trait WrongPrograms {
    fn mistakes(&self) -> Vec<&Mistake>;

    /// How one of them does on each case, as far as that is known.
    fn outcomes(&self, number: usize, cases: &[TestCase])
    -> Result<Vec<Option<Outcome>>, BoxError>;

    /// A handout has none.
    fn source(&self, number: usize) -> Option<&SourceFile>;
}

/// How a program does on one case, in terms that hold in every language. Handouts store it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Passes,
    /// It ends normally with this wrong output.
    Prints(String),
    Crashes,
    ExceedsALimit,
}

/// What a program with some behaviour prints in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    pub lines: Vec<Message>,
    pub then: Then,
}

/// What follows the lines that are certain. A read past the end of a list, say, crashes in one
/// language and yields something in another, and a model claims no more than holds in all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Then {
    /// The program ends normally.
    Stops,
    /// It ends normally after one of these lines.
    OneOf(Vec<Message>),
    /// It crashes, or goes on with a line of one of these kinds.
    GoesOnWith(&'static [Template]),
    Anything,
}

impl Prediction {
    /// Whether no program that ends normally could fulfil both predictions.
    pub fn contradicts(&self, other: &Self) -> bool {
        let rules_out = |one: &Self, other: &Self| {
            other.then == Then::Stops && one.is_right(&other.lines) == Some(false)
        };
        self.lines.iter().zip(&other.lines).any(|(one, other)| one != other)
            || rules_out(self, other)
            || rules_out(other, self)
    }

    /// Whether the program's output is `expected`, if that can be told without running it.
    pub fn is_right(&self, expected: &[Message]) -> Option<bool> {
        let Some(rest) = expected.strip_prefix(self.lines.as_slice()) else { return Some(false) };
        let may_be_right = match (&self.then, rest) {
            (Then::Stops, _) => return Some(rest.is_empty()),
            (Then::OneOf(lines), [last]) => lines.contains(last),
            (Then::GoesOnWith(kinds), [next, ..]) => kinds.contains(&next.template),
            (Then::Anything, _) => true,
            _ => false,
        };
        if may_be_right { None } else { Some(false) }
    }
}
