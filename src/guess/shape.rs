//! The structure that the examples share. It holds the values that were seen, and no ranges yet.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::cell::{Cell, Place};

#[derive(Clone)]
pub enum Part<'a> {
    Line(Vec<Piece<'a>>),
    Repeat(Count, Vec<Part<'a>>),
    OneOf(Vec<Vec<Part<'a>>>),
}

#[derive(Clone)]
pub enum Piece<'a> {
    Text(String),
    Field(Field<'a>),
    List(List<'a>),
}

#[derive(Clone)]
pub struct List<'a> {
    pub id: Id,
    pub count: Count,
    pub separator: String,
    pub item: Vec<Piece<'a>>,
    /// The items of each such list in the examples.
    pub seen: Vec<Vec<Cell<'a>>>,
}

/// One value of the format, with all that the examples have in its place.
#[derive(Clone)]
pub struct Field<'a> {
    pub cells: Vec<Cell<'a>>,
    /// Set for a string whose length is given, such as a row of a grid.
    pub length: Option<Count>,
    /// A size that it never exceeds, as with a position in a list.
    pub limit: Option<Count>,
    /// Whether it is one half of something like `A07`, whose digits tend to keep their width.
    pub is_half_of_token: bool,
}

impl<'a> Field<'a> {
    pub fn new(cells: &[Cell<'a>]) -> Self {
        Self { cells: cells.into(), length: None, limit: None, is_half_of_token: false }
    }

    pub fn id(&self) -> Id {
        Id::Value(self.cells[0].place)
    }

    /// `None` unless it is a number. Digits such as `0110` are a string, but `08` is an hour.
    pub fn numbers(&self) -> Option<Vec<Decimal>> {
        let is_string = self.length.is_some()
            || self.cells.iter().any(|it| it.has_leading_zero()) && self.padding().is_none();
        self.cells.iter().map(|it| it.number().filter(|_| !is_string)).collect()
    }

    /// The width of numbers that have zeros in front.
    pub fn padding(&self) -> Option<usize> {
        let width = |it: &Cell| it.whole_number().filter(|&it| it >= 0).map(|_| it.text.len());
        let width = self.cells.iter().map(width).all_equal_value().ok()??;
        let has_zero = self.cells.iter().any(|it| it.has_leading_zero());
        (has_zero && width == 2 || self.is_half_of_token && (3..10).contains(&width))
            .then_some(width)
    }

    pub fn words(&self) -> Vec<&'a str> {
        self.cells.iter().map(|it| it.text).unique().collect()
    }
}

/// Stands for a number that a later part may use. The place is its first in the examples.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Id {
    Value(Place),
    LengthOf(Place),
}

#[derive(Clone, Copy)]
pub enum Count {
    /// An earlier number, plus a constant.
    Of(Id, i64),
    Product(Id, Id),
    /// Nothing gives it. These are the least and the most that were seen.
    Between(usize, usize),
    /// The same, but it never changes within one example.
    Shared(usize, usize),
}

impl Count {
    pub fn between(lengths: impl Iterator<Item = usize>) -> Self {
        let (least, most) = lengths.minmax().into_option().unwrap_or_default();
        Self::Between(least, most)
    }

    pub fn ids(self) -> Vec<Id> {
        match self {
            Self::Of(id, _) => vec![id],
            Self::Product(one, other) => vec![one, other],
            Self::Between(..) | Self::Shared(..) => Vec::new(),
        }
    }
}

/// All that is in some parts, however deep, in the order of the text.
#[derive(Default)]
pub struct Contents<'s, 'a> {
    pub fields: Vec<&'s Field<'a>>,
    pub texts: Vec<&'s str>,
    /// The numbers that say how long something is.
    pub sizes: Vec<Id>,
    /// The fields that are items of a list, or lines of their own in a repeat.
    pub items: Vec<Id>,
    /// The first field of each option, such as the name of a command.
    pub heads: Vec<Id>,
}

impl<'s, 'a> Contents<'s, 'a> {
    pub fn of(parts: &'s [Part<'a>]) -> Self {
        let mut contents = Self::default();
        contents.add_parts(parts);
        contents
    }

    fn add_parts(&mut self, parts: &'s [Part<'a>]) {
        for part in parts {
            match part {
                Part::Line(pieces) => self.add_pieces(pieces),
                Part::Repeat(count, body) => {
                    self.sizes.extend(count.ids());
                    if let [Part::Line(pieces)] = &body[..] {
                        self.add_item(pieces);
                    }
                    self.add_parts(body);
                }
                Part::OneOf(options) => {
                    for option in options {
                        let first = self.fields.len();
                        self.add_parts(option);
                        self.heads.extend(self.fields.get(first).map(|it| it.id()));
                    }
                }
            }
        }
    }

    fn add_item(&mut self, pieces: &[Piece]) {
        if let [Piece::Field(field)] = pieces {
            self.items.push(field.id());
        }
    }

    fn add_pieces(&mut self, pieces: &'s [Piece<'a>]) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.texts.push(text),
                Piece::Field(field) => {
                    self.sizes.extend(field.length.iter().flat_map(|it| it.ids()));
                    self.fields.push(field);
                }
                Piece::List(list) => {
                    self.sizes.extend(list.count.ids());
                    self.add_item(&list.item);
                    self.add_pieces(&list.item);
                }
            }
        }
    }
}
