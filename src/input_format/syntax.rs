//! A description as a tree. The parser builds it, and `resolve` fills in what is marked so.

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
    Line(Vec<Piece>),
    Repeat(Box<Repeat>),
    OneOf(Vec<Statement>),
    /// With the condition as it was written.
    Require(Expression, String),
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Bounds,
    pub is_distinct: bool,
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
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub separator: String,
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
}

#[derive(Debug)]
pub struct Numbers {
    pub bounds: Bounds,
    pub step: Option<Decimal>,
    /// Resolved: the most decimals.
    pub places: u32,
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
