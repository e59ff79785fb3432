//! What goes wrong in reading, and how it is shown.

use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::escape::escape;
use super::patterns::line_start;
use super::phrases::elide;

/// Characters quoted on each side of a token.
const CONTEXT: usize = 30;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Invalid(Box<Invalid>),
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(Box::new(invalid))
    }
}

/// Text that is not what was expected.
#[derive(Debug)]
pub struct Invalid {
    message: String,
    place: Place,
    /// Typing the line again would not help.
    pub(super) is_fatal: bool,
}

/// A line, shortened and safe to print, and the part of it that is at fault.
#[derive(Debug)]
pub(super) struct Place {
    line: usize,
    text: String,
    span: Range<usize>,
}

impl Place {
    pub fn new(line: usize, before: &str, token: &str, after: &str) -> Self {
        let mut text = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("…{}", escape(&before[cut..])),
            None => escape(before),
        };
        let start = text.len();
        text += &escape(&elide(token, CONTEXT));
        let span = start..text.len();
        text += &escape(&elide(after, CONTEXT));
        Self { line, text, span }
    }
}

impl Invalid {
    pub(super) fn new(message: String, place: Place) -> Self {
        Self { message, place, is_fatal: false }
    }

    /// For the bytes `span` of a whole `text`.
    pub fn at(text: &str, span: Range<usize>, message: String) -> Self {
        let first = line_start(text, span.start);
        let last = text[span.start..].find('\n').map_or(text.len(), |end| span.start + end);
        let end = span.end.min(last);
        let line = text[..first].matches('\n').count() + 1;
        let (before, token) = (&text[first..span.start], &text[span.start..end]);
        Self::new(message, Place::new(line, before, token, &text[end..last]))
    }

    pub(super) fn fatal(self) -> Error {
        Self { is_fatal: true, ..self }.into()
    }

    /// The message over the quoted line, with colours.
    pub fn render(&self, source_name: &str) -> String {
        let Place { line, text, span } = &self.place;
        let snippet = Snippet::source(text.as_str())
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(span.clone()));
        let title = Level::ERROR.primary_title(format!("{}, {self}", escape(source_name)));
        Renderer::styled().render(&[title.element(snippet)])
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.place.line, self.message)
    }
}

impl std::error::Error for Invalid {}
