//! Why a program does not compile, as a part of a report.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxSlip {
    pub kind: SlipKind,
    /// The later lines of the file that needed the same change.
    pub also_on: Vec<usize>,
    /// Whether another change compiles too, and the tests could not tell which was meant.
    pub has_rival: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SlipKind {
    /// `before` is the code that follows on the line, if any does.
    Missing {
        text: String,
        before: Option<String>,
    },
    /// A `}` is missing after the line. `header` is the line that starts its block.
    OpenBlock {
        header: String,
    },
    Stray(String),
    MixedUp {
        found: String,
        meant: String,
    },
    Misspelt {
        found: String,
        meant: String,
    },
    /// The student's own name is spelt in two ways, and either may be the slip.
    TwoSpellings {
        found: String,
        other: String,
    },
    /// A character that only looks like the one that was meant, such as a curly quote.
    LookAlike {
        found: char,
        meant: Option<char>,
    },
    /// A text is in single quotes, which are for one character.
    SingleQuotes,
    /// What follows this word is not in round brackets.
    NoBrackets(String),
    /// Both are the white space at the start of the line.
    Indentation {
        found: String,
        meant: String,
    },
    /// Some lines are indented with tabs, and others with spaces.
    TabsAndSpaces,
    /// `line` makes `name` known.
    NoImport {
        name: String,
        line: String,
    },
}
