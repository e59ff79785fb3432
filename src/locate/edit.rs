//! One small edit of a source.

use std::ops::Range;

use super::code::Code;
use super::code::blocks::Gap;
use super::code::nodes;
use crate::check::Language;
use crate::syntax::{Node, edited};

/// What an edit is about. It is all that a student is told of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Comparison,
    Condition,
    Operator,
    Calculation,
    Number,
    Value,
    Name,
    Call,
    Text,
    Format,
    Declaration,
    Loop,
    /// A statement becomes another.
    Statement,
    /// A statement goes.
    Deletion,
    /// A statement goes that only waits for input.
    Pause,
    /// A statement goes elsewhere.
    Move,
    /// A statement is added.
    Addition(Position),
    /// Only printing is taken away.
    Printing,
}

/// Where a new statement stands, seen from what is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Position {
    Before,
    After,
    /// The mark is the last line of a statement that holds others.
    AfterBlock,
    InEmptyBlock,
}

impl Kind {
    pub fn is_deletion(self) -> bool {
        matches!(self, Self::Deletion | Self::Pause)
    }

    /// Whether what is marked stays where it is, and only reads differently.
    pub fn is_in_place(self) -> bool {
        !self.is_deletion() && !matches!(self, Self::Move | Self::Addition(_) | Self::Printing)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub range: Range<usize>,
    pub text: String,
    /// For a new statement, the index of its gap.
    pub gap: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: Kind,
    /// From 1, for a slip that people often make, up to 9 for one that they hardly do.
    pub oddness: u8,
    pub changes: Vec<Change>,
    /// What a student is pointed at.
    pub marks: Vec<Range<usize>>,
    /// How a person would make it, if `changes` go a longer way so that they fit into switches.
    pub by_hand: Option<Vec<Change>>,
}

impl Edit {
    pub fn new(kind: Kind, oddness: u8, changes: Vec<Change>) -> Self {
        let marks =
            changes.iter().filter(|it| it.gap.is_none()).map(|it| it.range.clone()).collect();
        Self { kind, oddness, changes, marks, by_hand: None }
    }

    pub fn replacing(kind: Kind, oddness: u8, node: Node, text: impl Into<String>) -> Self {
        Self::new(kind, oddness, vec![Change::new(node.range(), text)])
    }

    /// `text` right behind `node`.
    pub fn appending(kind: Kind, oddness: u8, node: Node, text: impl Into<String>) -> Self {
        let end = node.range().end;
        Self::new(kind, oddness, vec![Change::new(end..end, text)])
    }

    pub fn swapping(kind: Kind, oddness: u8, one: Node, other: Node) -> Self {
        let changes =
            [(one, other), (other, one)].map(|(old, new)| Change::new(old.range(), new.text()));
        Self::new(kind, oddness, changes.into())
    }

    /// A new statement in the gap with this index.
    pub fn adding(code: &Code, gap: usize, oddness: u8, statement: &str) -> Self {
        let change = Change::inserting(code, gap, statement);
        let (position, mark) = landmark(code, &code.gaps[gap]);
        Self { marks: vec![mark], ..Self::new(Kind::Addition(position), oddness, vec![change]) }
    }

    pub fn marking(self, node: Node) -> Self {
        Self { marks: vec![node.range()], ..self }
    }

    /// All of `edits` as one.
    pub fn joined(kind: Kind, oddness: u8, edits: &[&Self]) -> Self {
        let changes = edits.iter().flat_map(|edit| edit.changes.clone()).collect();
        let marks = edits.iter().flat_map(|edit| edit.marks.clone()).collect();
        Self { marks, ..Self::new(kind, oddness, changes) }
    }

    /// The same edit as a person would make it: a statement that goes takes its line with it.
    pub fn tidied(mut self, code: &Code) -> Self {
        if let Some(changes) = self.by_hand.take() {
            return Self { changes, ..self };
        }
        let is_deleted =
            |statement: &Node| self.changes.contains(&Change::deleting(code, *statement));
        let mut tidy = self.clone();
        for block in code.blocks.iter().filter(|block| !block.statements.iter().all(is_deleted)) {
            for &statement in block.statements.iter().filter(|it| is_deleted(it)) {
                let range = statement.range();
                let ends_line = code.text[range.end..].starts_with('\n');
                if let Some(change) = tidy.changes.iter_mut().find(|it| it.range == range)
                    && code.starts_line(statement)
                    && ends_line
                {
                    let line_end = range.start - code.indentation(range.start).len() - 1;
                    *change = Change::new(line_end..range.end, "");
                }
            }
        }
        if tidy.is_sound() { tidy } else { self }
    }

    /// Whether it changes a part of `range`, other than its start.
    pub fn cuts_into(&self, range: &Range<usize>) -> bool {
        self.changes.iter().any(|it| range.start < it.range.start && it.range.start < range.end)
    }

    /// Whether no two of its changes overlap.
    pub fn is_sound(&self) -> bool {
        let mut ranges: Vec<_> = self.changes.iter().map(|change| &change.range).collect();
        ranges.sort_by_key(|range| (range.start, range.end));
        ranges.windows(2).all(|pair| pair[0].end <= pair[1].start)
    }
}

/// What shows a reader where a gap is.
fn landmark(code: &Code, gap: &Gap) -> (Position, Range<usize>) {
    match (gap.previous, gap.next) {
        (_, Some(next)) => (Position::Before, next.range()),
        (Some(last), None) if nodes::is_compound(last) && last.text().contains('\n') => {
            // The statement's own range may take in a comment after it.
            let end = last.tokens().last().unwrap_or(last).range().end;
            let line = code.text[..end].rsplit('\n').next().unwrap_or_default();
            (Position::AfterBlock, end - line.trim_start().len()..end)
        }
        (Some(last), None) => (Position::After, last.range()),
        (None, None) => (Position::InEmptyBlock, gap.block.range()),
    }
}

impl Change {
    pub fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), gap: None }
    }

    /// Puts `statement` into a gap, on a line of its own. Its later lines have no indentation.
    pub fn inserting(code: &Code, index: usize, statement: &str) -> Self {
        let gap = &code.gaps[index];
        let line_end = format!("\n{}", code.indentation(gap.neighbour().range().start));
        let statement = statement.replace('\n', &line_end);
        let text = if gap.next.is_some() { statement + &line_end } else { line_end + &statement };
        Self { range: gap.offset..gap.offset, text, gap: Some(index) }
    }

    pub fn deleting(code: &Code, statement: Node) -> Self {
        let block = code.blocks.iter().find(|block| block.statements.contains(&statement));
        let stand_in = match block {
            // Python needs something in a block, even when several of its statements go.
            _ if code.dialect.is(Language::Python) => "pass",
            Some(_) => "",
            None => "{}",
        };
        Self::new(statement.range(), stand_in)
    }
}

/// A statement's text as [`Change::inserting`] takes it.
pub fn portable(code: &Code, statement: Node) -> String {
    let line_end = format!("\n{}", code.indentation(statement.range().start));
    let text = statement.text().replace(&line_end, "\n");
    let is_ended = text.ends_with(';') || nodes::is_compound(statement);
    if is_ended { text } else { text + code.dialect.semicolon }
}

/// The part `range` of `text`, with `changes` made in it.
pub fn changed<'c>(
    text: &str,
    range: Range<usize>,
    changes: impl IntoIterator<Item = &'c Change>,
) -> String {
    let shifted = |change: &Change| {
        (change.range.start - range.start..change.range.end - range.start, change.text.clone())
    };
    let changes = changes.into_iter().map(shifted).collect();
    edited(&text[range], changes)
}
