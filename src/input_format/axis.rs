//! One number of an input, which can be moved through its range while the others stay.

use super::Description;
use super::choices::{Choice, Kind, Siblings};
use super::writer::Writer;

pub struct Axis<'a> {
    description: &'a Description,
    choices: Vec<Choice>,
    /// The number's position among them.
    at: usize,
}

impl Description {
    /// One for each number of `input` that is neither a count nor in a list or a repeat.
    pub fn axes(&self, input: &str) -> Vec<Axis<'_>> {
        let Ok(Writer { choices, .. }) = self.choices_of(input) else { return Vec::new() };
        let (mut axes, mut at) = (Vec::new(), 0);
        while let Some(choice) = choices.get(at) {
            let is_count = choice.name.is_some_and(|name| self.0.outline.sizes >> name & 1 == 1);
            if matches!(choice.kind, Kind::Number { .. }) && !is_count {
                axes.push(Axis { description: self, choices: choices.clone(), at });
            }
            at += 1 + if choice.kind == Kind::Option && !is_count { 0 } else { choice.inner };
        }
        axes
    }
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
}

impl Description {
    /// One for every number and every count of `input`, wherever it stands.
    pub fn all_axes(&self, input: &str) -> Vec<Axis<'_>> {
        let Ok(Writer { choices, .. }) = self.choices_of(input) else { return Vec::new() };
        let moves =
            |&at: &usize| matches!(choices[at].kind, Kind::Number { .. } | Kind::Count { .. });
        let axis = |at| Axis { description: self, choices: choices.clone(), at };
        (0..choices.len()).filter(moves).map(axis).collect()
    }
}

impl Axis<'_> {
    pub fn value(&self) -> i128 {
        self.choices[self.at].value
    }

    /// Whether the input grows with it.
    pub fn is_count(&self) -> bool {
        let Choice { kind, name, .. } = self.choices[self.at];
        let sizes = self.description.0.outline.sizes;
        matches!(kind, Kind::Count { .. }) || name.is_some_and(|name| sizes >> name & 1 == 1)
    }
}
