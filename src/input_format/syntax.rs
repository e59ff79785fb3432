//! A description as a tree. The parser builds it, and `resolve` fills in what is marked so.

use std::cmp::Ordering;
use std::ops::Range;

use rust_decimal::Decimal;

/// Bytes of a text.
pub type Span = Range<usize>;

/// What is wrong with a part of a description or of an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub span: Span,
    pub message: String,
}

impl Problem {
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into() }
    }
}

#[derive(Debug)]
pub enum Statement {
    Line(Vec<Piece>, Span),
    /// A named number that is chosen but not written.
    Hidden(Box<Value>),
    Repeat(Box<Repeat>),
    OneOf(Vec<Statement>),
    If(Vec<Branch>),
    File(File),
    /// With the condition as it was written.
    Require(Expression, String),
}

#[derive(Debug)]
pub struct Branch {
    /// `None` for `else`.
    pub condition: Option<Expression>,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct File {
    /// The whole line `file NAME:`.
    pub heading: Vec<Piece>,
    pub body: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Bounds,
    pub rules: Rules,
    pub body: Vec<Statement>,
    /// Resolved: the names given inside. After the block, each is a list of all its values.
    pub names: Vec<usize>,
    /// Resolved: the fixed line that tells a program where the repeats end, such as `end`.
    pub last_line: Option<String>,
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    Value(Box<Value>),
}

/// What stands between `{` and `}`.
#[derive(Debug)]
pub struct Value {
    pub name: Option<Name>,
    pub item: Item,
    pub list: Option<List>,
    pub span: Span,
}

#[derive(Debug)]
pub struct List {
    pub count: Bounds,
    pub rules: Rules,
    pub separator: String,
    /// The word that starts it, as in `{list 0..5: …}`. `None` for `{… x COUNT}`.
    pub collection: Option<Collection>,
    /// Resolved: the names given in its records. After it, each is a list of all its values.
    pub names: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collection {
    Repeat,
    List,
    Tuple,
    Set,
    Dict,
}

impl List {
    /// What stands before and after so many items.
    pub fn brackets(&self, items: usize) -> (&'static str, &'static str) {
        match (self.collection, items) {
            (None | Some(Collection::Repeat), _) => ("", ""),
            (Some(Collection::List), _) => ("[", "]"),
            // `(1)` would be a number, and `{}` a dictionary.
            (Some(Collection::Tuple), 1) => ("(", ",)"),
            (Some(Collection::Tuple), _) => ("(", ")"),
            (Some(Collection::Set), 0) => ("set(", ")"),
            (Some(Collection::Set | Collection::Dict), _) => ("{", "}"),
        }
    }
}

/// The names by whose values two items are compared. With none, they are compared as a whole.
pub type Fields = Vec<Name>;

#[derive(Debug, Default)]
pub struct Rules {
    /// No two items are equal in any one of these.
    pub distinct: Vec<Fields>,
    pub sorted: Option<Fields>,
    pub descends: bool,
}

impl Rules {
    pub fn exist(&self) -> bool {
        !self.distinct.is_empty() || self.sorted.is_some()
    }

    /// Which of two keys comes first in a sorted list.
    pub fn order<K: Ord>(&self, one: &K, other: &K) -> Ordering {
        if self.descends { other.cmp(one) } else { one.cmp(other) }
    }

    pub fn fields(&mut self) -> impl Iterator<Item = &mut Fields> {
        self.distinct.iter_mut().chain(&mut self.sorted)
    }
}

#[derive(Debug)]
pub enum Item {
    Number(Numbers),
    Fixed(String),
    Options(Vec<Item>),
    /// The alphabet has its simplest letter first.
    Letters {
        alphabet: Vec<char>,
        length: Bounds,
    },
    IndexOf(Name),
    ValueOf(Name),
    /// Text and values, as on a line.
    Record(Vec<Piece>),
}

#[derive(Debug)]
pub struct Numbers {
    pub bounds: Bounds,
    pub step: Option<Decimal>,
    pub spelling: Spelling,
    /// Resolved: the most decimals.
    pub places: u32,
}

/// The default is the plain way to write a number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spelling {
    /// Zeros are put in front until there are this many digits before the point.
    pub width: usize,
    /// Whether all its decimals are always written.
    pub is_fixed: bool,
}

/// Both ends are included.
#[derive(Debug)]
pub struct Bounds {
    pub low: Expression,
    /// `None` is the same as `low`.
    pub high: Option<Expression>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
    /// Resolved: names are numbered in the order in which they are given.
    pub number: usize,
    /// Resolved: whether it stands for a list where it is used.
    pub is_list: bool,
}

#[derive(Debug)]
pub struct Expression {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form {
    Number(Decimal),
    Text(String),
    Name(Name),
    Call(Function, Vec<Expression>),
    Arithmetic(Operator, Box<[Expression; 2]>),
    /// A chain, such as `1 <= a < b`.
    Compare(Box<Expression>, Vec<(Relation, Expression)>),
    And(Vec<Expression>),
    Or(Vec<Expression>),
    Not(Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    Sum,
    /// Of a list.
    Len,
    /// Resolved: `len` of one word.
    Letters,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// Resolved: `/` between whole numbers, which rounds down.
    DivideWhole,
    Remainder,
}

#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Name {
    /// How the names start that the parser gives to a dictionary's key and to any other field, so
    /// that a rule can refer to them. No written name starts so.
    pub const KEY: char = ':';
    pub const FIELD: char = '.';

    pub fn is_implicit(&self) -> bool {
        self.text.starts_with([Self::KEY, Self::FIELD])
    }
}

impl Piece {
    /// Its text, if there is no choice in it.
    pub fn fixed(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Value(value) => match &value.item {
                Item::Fixed(text) if value.list.is_none() => Some(text),
                _ => None,
            },
        }
    }
}

impl Bounds {
    pub fn ends(&self) -> [&Expression; 2] {
        [&self.low, self.high.as_ref().unwrap_or(&self.low)]
    }

    /// The names that it uses.
    pub fn names(&self) -> NameSet {
        self.ends().into_iter().fold(0, |names, end| names | end.names())
    }
}

/// A bit for each name, by its number.
pub type NameSet = u64;

pub fn has(names: NameSet, number: impl Into<usize>) -> bool {
    names >> number.into() & 1 == 1
}

impl Expression {
    pub fn names(&self) -> NameSet {
        let of_all = |parts: &[Self]| parts.iter().fold(0, |names, part| names | part.names());
        match &self.form {
            Form::Number(_) | Form::Text(_) => 0,
            Form::Name(name) => 1 << name.number,
            Form::Call(_, parts) | Form::And(parts) | Form::Or(parts) => of_all(parts),
            Form::Arithmetic(_, parts) => of_all(&parts[..]),
            Form::Compare(first, rest) => {
                rest.iter().fold(first.names(), |names, (_, part)| names | part.names())
            }
            Form::Not(inner) => inner.names(),
        }
    }
}
