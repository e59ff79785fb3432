//! The few styles that terminal output uses. The streams strip them where they do not belong.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Whether something went well, which decides its colour.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Neutral,
    Good,
    Bad,
    Caution,
}

impl Tone {
    pub fn style(self) -> Style {
        match self {
            Self::Neutral => Style::new(),
            Self::Good => GOOD,
            Self::Bad => BAD,
            Self::Caution => WARNING,
        }
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// `text` followed by the spaces that make it `width` columns wide.
pub fn pad(text: &str, width: usize) -> String {
    let padding = width.saturating_sub(textwrap::core::display_width(text));
    format!("{text}{:padding$}", "")
}

/// Lines break only at spaces, so that a name or an input stays in one piece.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
}
