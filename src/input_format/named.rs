//! The values that a description has names for.

use super::Description;
use super::syntax::{Item, Name, Piece, Statement, Value};
use crate::exercise::NamedValues;

/// A name, with whether it is a list's, and whether it is inside something that repeats.
type Found<'a> = Vec<(&'a Name, bool, bool)>;

impl Description {
    /// None if the input does not fit. A hidden number is left out, since nobody can see it.
    pub fn named_values(&self, input: &str) -> Vec<NamedValues> {
        let mut found = Vec::new();
        in_block(&self.0.statements, false, &mut found);
        // Two options may each give the same name, and then neither has all its values.
        let names: Vec<&str> = found.iter().map(|(name, ..)| &*name.text).collect();
        let is_unique = |name: &Name| names.iter().filter(|&&it| it == name.text).count() == 1;
        found.retain(|&(name, is_list, is_repeated)| {
            is_unique(name) && !name.is_implicit() && !(is_list && is_repeated)
        });
        if found.is_empty() {
            return Vec::new();
        }
        let Ok(writer) = self.choices_of(input) else { return Vec::new() };
        let named = |(name, is_list, is_repeated): (&Name, bool, bool)| NamedValues {
            name: name.text.clone(),
            is_list,
            is_repeated,
            values: writer.all_values(name.number).iter().map(ToString::to_string).collect(),
        };
        found.into_iter().map(named).collect()
    }
}

fn in_block<'a>(block: &'a [Statement], is_repeated: bool, found: &mut Found<'a>) {
    for statement in block {
        match statement {
            Statement::Line(pieces, _) => in_pieces(pieces, is_repeated, found),
            Statement::Repeat(repeat) => in_block(&repeat.body, true, found),
            Statement::OneOf(options) => in_block(options, is_repeated, found),
            Statement::If(branches) => {
                branches.iter().for_each(|branch| in_block(&branch.body, is_repeated, found));
            }
            Statement::File(file) => in_block(&file.body, is_repeated, found),
            Statement::Hidden(_) | Statement::Require(..) => {}
        }
    }
}

fn in_pieces<'a>(pieces: &'a [Piece], is_repeated: bool, found: &mut Found<'a>) {
    for piece in pieces {
        let Piece::Value(value) = piece else { continue };
        let Value { name, item, list, .. } = &**value;
        found.extend(name.iter().map(|name| (name, list.is_some(), is_repeated)));
        if let Item::Record(pieces) = item {
            in_pieces(pieces, is_repeated || list.is_some(), found);
        }
    }
}
