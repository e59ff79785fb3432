//! What the failing tests have in common. The words for it are in `report::words`.

use std::cmp::Ordering;
use std::ops::Range;

use crate::exercise::TestCase;

/// Every test that failed in this `way` meets the `condition`.
#[derive(Clone, Debug, PartialEq)]
pub struct OnlyWhen {
    pub way: Way,
    pub condition: Condition,
}

/// Which of a program's failures a claim is about. A reader can see what tells them apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Any,
    WrongAnswer,
    /// With the error that is shown, on the same line.
    Crash,
    /// With the mistake that is named.
    Mistake,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A game's facts: at the wrong step, and at some step before it.
    Steps { now: Vec<&'static str>, earlier: Vec<&'static str> },
    /// The facts refer to `subjects` by index.
    Input { clue: Clue, subjects: Vec<Subject> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Clue {
    All(Vec<Fact>),
    Either([Fact; 2]),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub about: About,
    /// This turns round the test or the pattern, and leaves "a" and "every" as they are.
    pub is_negated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum About {
    Value(Term, Test),
    List(usize, Pattern),
    /// The expected output has this line. `…` stands for numbers.
    Message(String),
}

/// Such as "the last number on line 2".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub pick: Pick,
    pub subject: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Only,
    Any,
    Every,
    First,
    Last,
    Largest,
    Smallest,
    Sum,
    Count,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    Equals(i64),
    AtLeast(i64),
    Above(i64),
    /// Too large or too small for 32 bits.
    PastInt,
    Even,
    Whole,
    Square,
    EndsInZero,
    HasZero,
    LeadingZero,
    Is(String),
    /// Of characters.
    MinLength(usize),
    Has(Class),
    Versus(Ordering, Term),
    Among(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    Capital,
    SmallLetter,
    Digit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    Repeats,
    RepeatsAtOnce,
    AllEqual,
    Ascending,
    Descending,
    Mirrored,
    LargestFirst,
    LargestLast,
    SmallestFirst,
    SmallestLast,
}

/// Some values of a test that a reader can find by their place or their name.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub origin: Origin,
    pub unit: Unit,
    /// Whether no test has more than one.
    pub is_single: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Lines(Lines, Part),
    /// By its name in the exercise's description.
    Named {
        name: String,
        is_list: bool,
    },
    /// A list that a test of calls keeps in a variable.
    Variable(String),
    Argument(Argument),
    /// Each call of this function.
    Calls(String),
    Expected,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lines {
    /// Counted from 0.
    One(usize),
    /// All but the first few, and perhaps but the last.
    Rest { after: usize, before_last: bool },
    /// Those that start with this word, without it.
    Keyword(String),
}

/// Which of the values on each line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    All,
    Nth(usize),
    AfterFirst,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub function: String,
    pub index: usize,
    pub is_only_function: bool,
    pub is_only_argument: bool,
    /// No other argument has square brackets.
    pub is_only_list: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Number,
    Word,
    Character,
    Line,
    /// What stands between two commas in brackets.
    Item,
    /// A whole argument, or a named value.
    Value,
}

/// What is true of every wrong answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Likeness {
    /// Only their spelling, or the text around them, is wrong.
    RightNumbers,
    /// At the first wrong line.
    Swaps {
        actual: String,
        expected: String,
    },
    /// The first wrong line.
    SameLine(String),
    Reordered,
    /// This and the next two are about the first wrong number.
    OffBy(i32),
    TooLarge,
    TooSmall,
    LeavesOut,
    Adds,
}

/// An input that passes, and differs from a failing one in one thing.
#[derive(Clone, Debug)]
pub struct NearestPass {
    pub case: TestCase,
    /// The bytes that differ: in the failing input, and in this one.
    pub marks: [Vec<Range<usize>>; 2],
}
