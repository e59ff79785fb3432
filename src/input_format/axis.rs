//! One number of an input, which can be moved through its range while the others stay.

use std::ops::Range;

use super::Description;
use super::choices::{Choice, Counted, Kind, Siblings};
use super::syntax::{NameSet, has};
use super::writer::Writer;

pub struct Axis<'a> {
    description: &'a Description,
    choices: Vec<Choice>,
    /// The number's position among them.
    at: usize,
}

impl Description {
    /// One for each number of `input` that is neither a count nor in a list or a repeat, and for
    /// each in the first record of a list.
    pub fn axes(&self, input: &str) -> Vec<Axis<'_>> {
        let Ok(Writer { choices, .. }) = self.choices_of(input) else { return Vec::new() };
        let movable = movable(&choices, 0..choices.len(), self.0.outline.sizes).into_iter();
        movable.map(|at| Axis { description: self, choices: choices.clone(), at }).collect()
    }

    /// One for every number and every count of `input`, wherever it stands.
    pub fn all_axes(&self, input: &str) -> Vec<Axis<'_>> {
        let Ok(Writer { choices, .. }) = self.choices_of(input) else { return Vec::new() };
        let moves =
            |&at: &usize| matches!(choices[at].kind, Kind::Number { .. } | Kind::Count { .. });
        let axis = |at| Axis { description: self, choices: choices.clone(), at };
        (0..choices.len()).filter(moves).map(axis).collect()
    }
}

/// The positions `among` the choices of the numbers that [`Description::axes`] takes.
fn movable(choices: &[Choice], among: Range<usize>, sizes: NameSet) -> Vec<usize> {
    let (mut found, mut at) = (Vec::new(), among.start);
    while at < among.end {
        let Choice { kind, inner, name, .. } = choices[at];
        let first = at + 1;
        let is_count = name.is_some_and(|name| has(sizes, name));
        match kind {
            Kind::Number { .. } if !is_count => found.push(at),
            Kind::Option | Kind::Group if !is_count => {
                found.extend(movable(choices, first..first + inner, sizes));
            }
            Kind::Count { of: Counted::Records, .. } if inner > 0 => {
                found.extend(movable(choices, first..first + 1 + choices[first].inner, sizes));
            }
            _ => {}
        }
        at = first + inner;
    }
    found
}

impl Axis<'_> {
    pub fn low(&self) -> (i128, Option<String>) {
        self.at(i128::MIN)
    }

    pub fn high(&self) -> (i128, Option<String>) {
        self.at(i128::MAX)
    }

    /// The nearest value in the range, as a multiple of its last decimal place, and the input that
    /// has it, unless that breaks a rule.
    pub fn at(&self, value: i128) -> (i128, Option<String>) {
        let mut choices = self.choices.clone();
        choices[self.at].value = value;
        let resolved = &self.description.0;
        let mut writer = Writer::new(&resolved.outline, None);
        let written = writer.block(&resolved.statements, Siblings(&choices));
        (
            writer.choices.get(self.at).map_or(value, |it| it.value),
            written.ok().map(|()| writer.text),
        )
    }

    pub fn value(&self) -> i128 {
        self.choices[self.at].value
    }

    /// Whether the input grows with it.
    pub fn is_count(&self) -> bool {
        let Choice { kind, name, .. } = self.choices[self.at];
        let sizes = self.description.0.outline.sizes;
        matches!(kind, Kind::Count { .. }) || name.is_some_and(|name| has(sizes, name))
    }
}
