//! The sequence of choices that makes an input. Any sequence can be played again, since a choice
//! that is not allowed becomes the nearest one that is.

use super::syntax::NameSet;

/// The choices that belong to one follow it: a count's items, or an option's values.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub value: i128,
    /// How many of the following choices belong to it.
    pub inner: usize,
    pub kind: Kind,
    /// The name of the value that it makes.
    pub name: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// As a multiple of the last of its decimal places.
    Number { places: u32 },
    /// How many decimals are written even if they are zeros.
    Zeros,
    /// A position in an earlier list.
    Index,
    /// A position in an alphabet.
    Letter,
    /// One of several words or blocks.
    Option,
    /// Of items, letters or repeats, with the names that it is worked out from.
    Count { names: NameSet, of: Counted },
    /// No choice. It holds the choices of one repeat, one record or one `if`.
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    Letters,
    /// The items of a list such as `{list 0..5: …}`, unless it is sorted. Each keeps its position.
    Records,
    /// Any other items, or repeats.
    Items,
}

impl Choice {
    pub fn new(kind: Kind, value: i128) -> Self {
        Self { value, inner: 0, kind, name: None }
    }
}

/// Choices that stand side by side, each with those that belong to it.
#[derive(Clone, Copy, Default)]
pub struct Siblings<'a>(pub &'a [Choice]);

impl<'a> Siblings<'a> {
    /// The next one's value and inner choices. Once there are none, all choices are 0.
    pub fn take(&mut self) -> (i128, Self) {
        let Some((first, rest)) = self.0.split_first() else { return (0, Self::default()) };
        let (inner, later) = rest.split_at(first.inner);
        self.0 = later;
        (first.value, Self(inner))
    }
}

/// The positions of the choices that belong directly to the one at `parent`.
pub fn children(choices: &[Choice], parent: usize) -> Vec<usize> {
    let (mut children, mut next) = (Vec::new(), parent + 1);
    while next <= parent + choices[parent].inner {
        children.push(next);
        next += 1 + choices[next].inner;
    }
    children
}
