//! One small edit of a source.

use std::ops::Range;

use super::code::Code;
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
    /// A statement goes, or becomes another.
    Statement,
    /// A statement goes elsewhere.
    Move,
    /// A statement is added.
    Addition,
    /// Only printing is taken away.
    Printing,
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
}

impl Edit {
    pub fn new(kind: Kind, oddness: u8, changes: Vec<Change>) -> Self {
        let marks =
            changes.iter().filter(|it| it.gap.is_none()).map(|it| it.range.clone()).collect();
        Self { kind, oddness, changes, marks }
    }

    pub fn replacing(kind: Kind, oddness: u8, node: Node, text: impl Into<String>) -> Self {
        Self::new(kind, oddness, vec![Change::new(node.range(), text)])
    }

    pub fn swapping(kind: Kind, oddness: u8, one: Node, other: Node) -> Self {
        let changes =
            [(one, other), (other, one)].map(|(old, new)| Change::new(old.range(), new.text()));
        Self::new(kind, oddness, changes.into())
    }

    /// A new statement in the gap with this index.
    pub fn adding(code: &Code, gap: usize, oddness: u8, statement: &str) -> Self {
        let change = Change::inserting(code, gap, statement);
        Self::new(Kind::Addition, oddness, vec![change]).marking(code.gaps[gap].neighbour())
    }

    pub fn marking(self, node: Node) -> Self {
        Self { marks: vec![node.range()], ..self }
    }

    /// All of `edits` as one.
    pub fn joined(kind: Kind, oddness: u8, edits: &[&Self]) -> Self {
        let changes = edits.iter().flat_map(|edit| edit.changes.clone()).collect();
        let marks = edits.iter().flat_map(|edit| edit.marks.clone()).collect();
        Self { kind, oddness, changes, marks }
    }

    /// The same for a reader: where a statement goes, its whole line goes.
    pub fn tidied(self, code: &Code) -> Self {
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

    pub fn is_deletion(&self) -> bool {
        let leaves_nothing = |change: &Change| ["", "pass", "{}"].contains(&change.text.as_str());
        self.kind == Kind::Statement && self.changes.iter().all(leaves_nothing)
    }

    /// Whether no two of its changes overlap.
    pub fn is_sound(&self) -> bool {
        let mut ranges: Vec<_> = self.changes.iter().map(|change| &change.range).collect();
        ranges.sort_by_key(|range| (range.start, range.end));
        ranges.windows(2).all(|pair| pair[0].end <= pair[1].start)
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
