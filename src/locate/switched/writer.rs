//! Writes a source with a switch at each slot. Each variant starts a line, so that a compiler's
//! error tells which one it is about.

use std::ops::Range;

use super::form::Form;
use super::slots::{Role, Slot, is_inside};
use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::sorts::Sort;

/// What a line of a switched source belongs to.
#[derive(Clone, Copy)]
pub struct Owner {
    pub slot: usize,
    /// 0 for the slot's own text, and for the switch around it.
    pub variant: usize,
}

pub struct Written {
    pub text: String,
    /// For each line, from the first on.
    pub owners: Vec<Option<Owner>>,
}

pub struct Writer<'a, 't> {
    code: &'a Code<'t>,
    slots: &'a [Slot<'t>],
    variants: &'a [Vec<String>],
    /// The first slot that has not been written.
    next: usize,
    /// Declarations without a value, by where they end, and the value that each gets. Without it,
    /// Java and C# would reject a read that some variant leaves uncovered.
    first_values: Vec<(usize, &'static str)>,
    /// What Python's lines get before their own indentation.
    margin: String,
    owner: Option<Owner>,
    written: Written,
}

impl<'a, 't> Writer<'a, 't> {
    pub fn new(code: &'a Code<'t>, slots: &'a [Slot<'t>], variants: &'a [Vec<String>]) -> Self {
        let written = Written { text: String::new(), owners: vec![None] };
        let (first_values, margin) = (first_values(code), String::new());
        Self { code, slots, variants, next: 0, first_values, margin, owner: None, written }
    }

    pub fn write(mut self) -> Written {
        self.copy_with_switches(0..self.code.text.len(), None);
        self.written
    }

    /// Copies `range` of the source, which is the slot `outer` or else the whole.
    fn copy_with_switches(&mut self, range: Range<usize>, outer: Option<&Slot>) {
        let mut done = range.start;
        while let Some(slot) = self.slots.get(self.next)
            && outer.is_none_or(|outer| is_inside(self.code, slot, outer))
        {
            let index = self.next;
            self.next += 1;
            if slot.counts_always || !self.variants[index].is_empty() {
                self.copy(done..slot.range.start);
                let around = self.owner.replace(Owner { slot: index, variant: 0 });
                self.switch(index);
                self.owner = around;
                done = slot.range.end;
            }
        }
        self.copy(done..range.end);
    }

    fn copy(&mut self, range: Range<usize>) {
        let mut done = range.start;
        let due =
            self.first_values.iter().filter(|(end, _)| range.start < *end && *end <= range.end);
        for (end, value) in due.copied().collect::<Vec<_>>() {
            self.push(&self.code.text[done..end]);
            self.push(value);
            done = end;
        }
        self.push(&self.code.text[done..range.end]);
    }

    fn push(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.written.text.extend(["\n", &self.margin]);
                self.written.owners.push(self.owner);
            }
            self.written.text += line;
        }
    }

    fn switch(&mut self, index: usize) {
        let slot = &self.slots[index];
        let form = Form::of(self.code, slot);
        let (prefix, variants) = (self.code.dialect.switch, &self.variants[index]);
        let pick = format!("{prefix}pick({index})");
        self.push(&form.open);
        if variants.is_empty() {
            self.push(&form.count.replace('@', &pick));
            self.copy_with_switches(slot.range.clone(), Some(slot));
        } else {
            self.branch(&form.first, &format!("{pick} == 0"), &form, |writer| match slot.role {
                Role::Gap(_) => writer.push(form.nothing),
                _ => writer.copy_with_switches(slot.range.clone(), Some(slot)),
            });
        }
        for (number, text) in (1..).zip(variants) {
            self.owner = Some(Owner { slot: index, variant: number });
            let pattern = if number == variants.len() { &form.last } else { &form.next };
            self.branch(pattern, &format!("{prefix}picked() == {number}"), &form, |writer| {
                writer.push(&typed(writer.code, slot, text))
            });
        }
        self.owner = Some(Owner { slot: index, variant: 0 });
        self.push(&form.close);
    }

    /// In `pattern`, `@` stands for the test and `$` for the body.
    fn branch(&mut self, pattern: &str, test: &str, form: &Form, body: impl FnOnce(&mut Self)) {
        let (before, after) = pattern.split_once('$').expect("each pattern has a body");
        self.push(&before.replace('@', test));
        let margin = self.margin.len();
        if let Some(indentation) = form.block_indentation {
            // A tab before all other indentation keeps any mix of tabs and spaces consistent.
            self.margin.push('\t');
            self.push(&format!("\n{indentation}"));
        }
        body(self);
        self.margin.truncate(margin);
        self.push(&after.replace('@', test));
    }
}

/// A variant that cannot give another type to C#'s `var`, and so cause errors on other lines.
fn typed(code: &Code, slot: &Slot, variant: &str) -> String {
    if !code.dialect.is(Language::CSharp) || slot.role != Role::Value(None) {
        return variant.to_owned();
    }
    let own = &code.text[slot.range.clone()];
    format!("{}Like(false ? ({own}) : default)({variant})", code.dialect.switch)
}

fn first_values(code: &Code) -> Vec<(usize, &'static str)> {
    let mut values = Vec::new();
    for variable in &code.variables.all {
        let statement =
            variable.declarer.ancestors().take(2).find(|it| {
                it.kind().starts_with("local_") && it.kind() != "local_function_statement"
            });
        if variable.initial.is_some() || statement.is_none_or(|it| it.text().starts_with("final")) {
            continue;
        }
        let is_object =
            variable.declared_type.is_some_and(|it| it.text().starts_with(char::is_uppercase));
        let value = match (code.dialect.language, variable.sort) {
            _ if variable.name.parent() != Some(variable.declarer) => continue,
            (Language::CSharp, _) => " = default",
            (_, Sort::Number | Sort::Letter) if !is_object => " = 0",
            (_, Sort::Truth) => " = false",
            _ => " = null",
        };
        values.push((variable.declarer.range().end, value));
    }
    values
}
