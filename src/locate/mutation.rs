//! One small mutation of a source.

use std::borrow::Borrow;
use std::ops::Range;

use itertools::Itertools;

use super::code::blocks::InsertionPoint;
use super::code::{Code, nodes};
pub use crate::check::{Category, Position};
use crate::language::syntax::{Node, edited};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub range: Range<usize>,
    pub text: String,
    /// For a new statement, the index of its insertion point.
    pub point: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Mutation {
    pub category: Category,
    /// From 1, for a mistake that people often make, up to 9 for one that they hardly do.
    pub cost: u8,
    pub changes: Vec<Change>,
    /// What a student is pointed at.
    pub highlights: Vec<Range<usize>>,
    /// How a person would write it, if `changes` take a detour to fit into the schemata.
    pub tidy_changes: Option<Vec<Change>>,
}

impl Mutation {
    pub fn new(category: Category, cost: u8, changes: Vec<Change>) -> Self {
        let highlights =
            changes.iter().filter(|it| it.point.is_none()).map(|it| it.range.clone()).collect();
        Self { category, cost, changes, highlights, tidy_changes: None }
    }

    pub fn at(category: Category, cost: u8, range: Range<usize>, text: impl Into<String>) -> Self {
        Self::new(category, cost, vec![Change::new(range, text)])
    }

    pub fn replacing(category: Category, cost: u8, node: Node, text: impl Into<String>) -> Self {
        Self::at(category, cost, node.range(), text)
    }

    /// Puts `text` right after `node`.
    pub fn appending(category: Category, cost: u8, node: Node, text: impl Into<String>) -> Self {
        Self::at(category, cost, node.end()..node.end(), text)
    }

    pub fn swapping(category: Category, cost: u8, one: Node, other: Node) -> Self {
        let replace = |old: Node, new: Node| Change::new(old.range(), new.text());
        Self::new(category, cost, vec![replace(one, other), replace(other, one)])
    }

    /// A new statement in the insertion point with this index.
    pub fn adding(code: &Code, point: usize, cost: u8, statement: &str) -> Self {
        let change = Change::inserting(code, point, statement);
        let (position, highlight) = landmark(code, &code.insertion_points[point]);
        Self::new(Category::Addition(position), cost, vec![change]).highlighting(highlight)
    }

    pub fn highlighting(self, range: Range<usize>) -> Self {
        Self { highlights: vec![range], ..self }
    }

    /// All of `parts` as one mutation.
    pub fn joined(category: Category, cost: u8, parts: &[impl Borrow<Self>]) -> Self {
        let changes = parts.iter().flat_map(|it| it.borrow().changes.clone()).collect();
        let highlights = parts.iter().flat_map(|it| it.borrow().highlights.clone()).collect();
        Self { highlights, ..Self::new(category, cost, changes) }
    }

    /// A mutation for each of its changes.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.changes.iter().map(|it| Self::new(self.category, self.cost, vec![it.clone()]))
    }

    /// The same mutation as a person would write it: a deleted statement takes its line with it.
    pub fn tidied(mut self, code: &Code) -> Self {
        if let Some(changes) = self.tidy_changes.take() {
            return Self { changes, ..self };
        }
        let is_deleted = |it: &Node| self.changes.contains(&Change::deleting(code, *it));
        let mut tidy = self.clone();
        for block in code.blocks.iter().filter(|block| !block.statements.iter().all(is_deleted)) {
            for &statement in block.statements.iter().filter(|it| is_deleted(it)) {
                let Range { start, end } = statement.range();
                let fills_line = code.starts_line(statement) && code.text[end..].starts_with('\n');
                let change = tidy.changes.iter_mut().find(|it| it.range == (start..end));
                if let Some(change) = change.filter(|_| fills_line) {
                    *change = Change::new(start - code.indentation(start).len() - 1..end, "");
                }
            }
        }
        if tidy.is_sound() { tidy } else { self }
    }

    /// Whether it is so common a fix that helping on a few tests is no accident.
    pub fn is_obvious(&self) -> bool {
        self.cost <= if self.category.is_about_output() { 4 } else { 2 }
    }

    /// Whether it changes a part of one of `ranges`, other than its start.
    pub fn cuts_into(&self, ranges: &[Range<usize>]) -> bool {
        let is_inside = |at: usize| ranges.iter().any(|it| it.start < at && at < it.end);
        self.changes.iter().any(|it| is_inside(it.range.start))
    }

    /// Whether no two of its changes overlap.
    pub fn is_sound(&self) -> bool {
        let ranges = self.changes.iter().map(|it| (it.range.start, it.range.end));
        ranges.sorted().tuple_windows().all(|((_, end), (start, _))| end <= start)
    }
}

/// What shows a reader where an insertion point is.
fn landmark(code: &Code, point: &InsertionPoint) -> (Position, Range<usize>) {
    let is_block = |it: Node| nodes::is_compound(it) && it.text().contains('\n');
    match (point.previous, point.next) {
        // What a loop has left undone is no fault of the print after it.
        (Some(last), next) if is_block(last) && next.is_none_or(|it| code.is_print(it)) => {
            // The statement's own range may take in a comment after it.
            let end = last.tokens().last().unwrap_or(last).end();
            let line = code.text[..end].rsplit('\n').next().unwrap_or_default();
            (Position::AfterBlock, end - line.trim_start().len()..end)
        }
        (_, Some(next)) => (Position::Before, next.range()),
        (Some(last), None) => (Position::After, last.range()),
        (None, None) => (Position::InEmptyBlock, point.block.range()),
    }
}

impl Change {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), point: None }
    }

    /// Puts `statement`, which must be [`dedented`], on a line of its own at an insertion point.
    pub fn inserting(code: &Code, index: usize, statement: &str) -> Self {
        let point = &code.insertion_points[index];
        let line_end = format!("\n{}", code.indentation(point.neighbour().start()));
        let statement = statement.replace('\n', &line_end);
        let text = if point.next.is_some() { statement + &line_end } else { line_end + &statement };
        Self { range: point.offset..point.offset, text, point: Some(index) }
    }

    pub fn deleting(code: &Code, statement: Node) -> Self {
        let block = code.blocks.iter().find(|block| block.statements.contains(&statement));
        let stand_in = match block {
            // An indented block cannot be empty, even if several of its statements are deleted.
            _ if code.syntax.is_indented() => "pass",
            Some(_) => "",
            None => "{}",
        };
        Self::new(statement.range(), stand_in)
    }
}

/// A statement's text as [`Change::inserting`] takes it.
pub fn dedented(code: &Code, statement: Node) -> String {
    let line_end = format!("\n{}", code.indentation(statement.start()));
    let text = statement.text().replace(&line_end, "\n");
    let is_ended = text.ends_with(';') || nodes::is_compound(statement);
    if is_ended { text } else { text + code.syntax.semicolon() }
}

/// The part `range` of `text`, with `changes` made in it.
pub fn changed(text: &str, range: Range<usize>, changes: &[impl Borrow<Change>]) -> String {
    let shifted = |it: &Range<usize>| it.start - range.start..it.end - range.start;
    let changes = changes.iter().map(Borrow::borrow);
    let changes = changes.map(|it: &Change| (shifted(&it.range), it.text.clone())).collect();
    edited(&text[range], changes)
}
