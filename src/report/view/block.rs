//! The parts of a report, with their words. `web/src/protocol.ts` has the same types.

use serde::Serialize;

use crate::report::span::{Markup, Span, Text, prose};
use crate::report::style::Tone;
use crate::text::escape_lines;

/// Text that may come from a user is always in a [`Span`], except for a stepper's input.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    /// The small line at the top.
    Caption { text: Span },
    /// `title` is in the tone's colour, and `rest` follows it directly.
    Verdict { tone: Tone, sign: char, title: String, rest: String },
    /// The title of what follows.
    Heading { text: Span },
    /// Paragraphs that belong together.
    Prose { paragraphs: Vec<Text> },
    /// Something worth fixing that does not fail the program.
    Warning { text: Text },
    /// A terminal leaves out the label.
    Input { label: &'static str, lines: Vec<InputLine> },
    /// Labels with their values, such as `expected` and `got`.
    Rows { rows: Vec<Row> },
    /// Lines that keep their spacing, such as an output or a diff.
    Preformatted { title: Option<String>, lines: Vec<Span> },
    /// `digits` is the width of the line numbers, so that several such blocks line up.
    Source { lines: Vec<SourceLine>, digits: usize, message: Option<Text> },
    /// The first column is a line of the source. A row may have fewer cells than there are headings.
    Table { headings: Vec<Span>, rows: Vec<TableRow> },
    /// Blocks that a page sets apart.
    Section { role: Section, blocks: Vec<Block> },
    /// A terminal cannot fold, so it shows the blocks without the title.
    Fold { title: Span, is_open: bool, blocks: Vec<Block> },
    /// A game to step through, with a caption for the start and one for each step. Only the browser
    /// can draw it.
    Stepper {
        title: &'static str,
        game: &'static str,
        input: String,
        captions: Vec<Vec<Block>>,
        first_shown: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Failure,
    Localisation,
    /// Side by side, where there is room.
    Columns,
}

#[derive(Serialize)]
pub struct InputLine {
    pub text: Text,
    /// Only for the line at which the program goes wrong: what should happen there.
    pub note: Option<Span>,
}

#[derive(Serialize)]
pub struct Row {
    /// Empty if the row continues the one above.
    pub label: &'static str,
    pub tone: Tone,
    /// Whether every character counts, as in output or code.
    pub is_verbatim: bool,
    pub text: Text,
    /// Follows the text, on the next line if it has to.
    pub aside: Option<Span>,
}

#[derive(Serialize)]
pub struct SourceLine {
    /// Only where another file starts.
    pub file: Option<Span>,
    pub number: usize,
    pub text: Text,
    pub is_highlighted: bool,
}

#[derive(Serialize)]
pub struct TableRow {
    /// The line of the source that it is about.
    pub line: Option<usize>,
    pub cells: Vec<Text>,
    pub is_highlighted: bool,
}

impl Block {
    pub fn verdict(tone: Tone, title: String, rest: String) -> Self {
        let sign = match tone {
            Tone::Good => '✓',
            Tone::Bad => '✗',
            Tone::Neutral | Tone::Caution => '!',
        };
        Self::Verdict { tone, sign, title, rest }
    }

    pub fn preformatted(title: Option<String>, text: &str) -> Self {
        let lines = escape_lines(text).lines().map(|line| Markup::Plain.span(line)).collect();
        Self::Preformatted { title, lines }
    }

    pub fn table(headings: &[&str], rows: Vec<TableRow>) -> Self {
        Self::Table { headings: headings.iter().map(|it| Markup::Plain.span(it)).collect(), rows }
    }

    pub fn fold(title: &str, blocks: Vec<Self>) -> Self {
        Self::Fold { title: Markup::Plain.span(title), is_open: false, blocks }
    }

    pub fn paragraph(text: Text) -> Self {
        Self::Prose { paragraphs: vec![text] }
    }

    pub fn sentence(sentence: &str) -> Self {
        Self::paragraph(prose(sentence))
    }
}

impl Row {
    pub fn prose(label: &'static str, text: Text) -> Self {
        Self { label, tone: Tone::Neutral, is_verbatim: false, text, aside: None }
    }

    pub fn verbatim(label: &'static str, text: Text) -> Self {
        Self { is_verbatim: true, ..Self::prose(label, text) }
    }
}
