//! Mistakes as variants of a game's rules. They are modelled apart, so the rules hold no switches.

use super::{Message, Template};

/// A misreading of an exercise that can be named to a student.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mistake {
    /// Stable: reports carry it.
    pub id: &'static str,
    /// Worded to follow "Likely mistake:".
    pub summary: &'static str,
    /// Where to look, without giving the solution.
    pub hint: &'static str,
}

pub const MESSAGE_TEXT: Mistake = Mistake {
    id: "message-text",
    summary: "the text of a message differs from the exercise's",
    hint: "A judge compares every letter and space. Copy the text from the exercise.",
};

/// One form of a mistake: a change to a right program's behaviour `B`. Changes can be combined.
pub struct Model<B> {
    pub mistake: &'static Mistake,
    pub apply: Box<dyn Fn(&mut B)>,
}

impl<B: Default> Model<B> {
    /// The behaviour of a program with all of `models` and no other mistake.
    pub fn combine<'a>(models: impl IntoIterator<Item = &'a Self>) -> B
    where
        B: 'a,
    {
        let mut behaviour = B::default();
        models.into_iter().for_each(|model| (model.apply)(&mut behaviour));
        behaviour
    }
}

impl Mistake {
    /// A model for each of this mistake's `forms`.
    pub(super) fn forms<B: 'static>(&'static self, forms: &[fn(&mut B)]) -> Vec<Model<B>> {
        forms.iter().map(|&form| Model { mistake: self, apply: Box::new(form) }).collect()
    }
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
    /// Whether no program that ends normally could bear out both predictions.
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
