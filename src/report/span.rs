//! Text with inline markup.

use itertools::Itertools;
use serde::Serialize;

use crate::text::{escape, regex};

/// How many characters of an input, an output or a compiler's message a page shows.
pub const LONGEST_TEXT: usize = 4000;

/// One line or paragraph.
pub type Text = Vec<Span>;

/// A run of text with no control characters in it. A page must still escape it as HTML.
#[derive(Clone, Debug, Serialize)]
pub struct Span {
    pub markup: Markup,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Markup {
    Plain,
    Strong,
    Code,
    Faint,
    /// Our remark among the program's own text, such as "an empty line".
    Aside,
    Good,
    Bad,
    /// The characters that differ, or the part of a line to look at.
    Marked,
}

impl Markup {
    /// Spells out invisible characters, so that no user's text can control a terminal.
    pub fn span(self, text: impl AsRef<str>) -> Span {
        Span { markup: self, text: escape(text.as_ref()) }
    }

    pub fn text(self, text: impl AsRef<str>) -> Text {
        vec![self.span(text)]
    }
}

/// Our sentences and a teacher's hints put code between backticks.
pub fn prose(sentence: &str) -> Text {
    let (mut spans, mut end) = (Vec::new(), 0);
    for code in regex!("`[^`]+`").find_iter(sentence) {
        spans.push(Markup::Plain.span(&sentence[end..code.start()]));
        spans.push(Markup::Code.span(code.as_str().trim_matches('`')));
        end = code.end();
    }
    spans.push(Markup::Plain.span(&sentence[end..]));
    spans
}

/// Joins characters into spans. Each comes with whether it is marked.
pub fn marked(characters: impl Iterator<Item = (char, bool)>) -> Text {
    let runs = characters.chunk_by(|&(_, is_marked)| is_marked);
    let spans = runs.into_iter().map(|(is_marked, run)| {
        let markup = if is_marked { Markup::Marked } else { Markup::Plain };
        markup.span(run.map(|(character, _)| character).collect::<String>())
    });
    spans.collect()
}

/// With each marked span in square brackets.
#[cfg(test)]
pub fn bracketed(text: &[Span]) -> String {
    let shown = |span: &Span| match span.markup {
        Markup::Marked => format!("[{}]", span.text),
        _ => span.text.clone(),
    };
    text.iter().map(shown).collect()
}
