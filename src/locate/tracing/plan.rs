//! What a traced copy of a program reports, and where.

use std::ops::{Range, RangeInclusive};

use crate::check::{Evidence, Location, MarkedLine};

#[derive(Default)]
pub struct Plan {
    pub sites: Vec<Site>,
    /// The first has the number 1.
    pub hooks: Vec<Hook>,
}

/// A piece of code that makes one step each time it runs.
pub struct Site {
    pub kind: SiteKind,
    pub file: usize,
    /// Without any body.
    pub lines: RangeInclusive<usize>,
    pub code: String,
    /// With its body.
    pub range: Range<usize>,
    /// Where the function that it is in starts.
    pub function: Option<usize>,
    pub before: Vec<Watch>,
    pub after: Vec<Watch>,
    pub of_loop: Option<Loop>,
    /// It is a `return`, `break`, `continue` or `goto`.
    pub jumps: bool,
    pub returns: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SiteKind {
    /// A statement or a condition, with a hook at each end.
    Ended,
    /// Nothing can stand after it, as with `break`.
    Unended { may_print: bool },
    /// The start of a function.
    Call,
}

#[derive(Clone, Copy)]
pub struct Loop {
    /// It goes through a list or a range.
    pub is_bounded: bool,
    /// It has a `break`, a `return` or the like.
    pub has_exit: bool,
}

/// A value that a site shows.
#[derive(Clone)]
pub struct Watch {
    /// Its code, such as `total` or `a[i]`.
    pub name: String,
    /// The tracer's code that shows it.
    pub show: String,
    /// For `a[i]`, that is `a`.
    pub part_of: Option<String>,
    /// If so, it counts as a change even where the new value equals the old one.
    pub is_assigned: bool,
}

/// One call of the tracer, at the site with this index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hook(pub usize, pub Event);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    Start,
    /// With the value of a condition.
    End(Option<bool>),
    Returns,
    /// With an index into [`Site::before`].
    Before(usize),
    After(usize),
}

impl Site {
    pub fn location(&self, evidence: Evidence) -> Location {
        let line = MarkedLine { file: self.file, number: *self.lines.start(), marks: Vec::new() };
        Location { evidence, lines: vec![line] }
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.file == other.file && self.range.contains(&other.range.start)
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        (self.file, self.function) == (other.file, other.function)
    }
}
