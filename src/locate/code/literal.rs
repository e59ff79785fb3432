//! The fixed text in a string literal, apart from the holes that values fill.

use std::ops::Range;

use super::nodes::{self, INTERPOLATIONS};
use crate::language::syntax::Node;
use crate::text::regex;

const ESCAPES: [(&str, char); 7] = [
    (r"\n", '\n'),
    (r"\t", '\t'),
    (r#"\""#, '"'),
    (r"\'", '\''),
    (r"\\", '\\'),
    ("%%", '%'),
    ("%n", '\n'),
];

/// A stretch of fixed text between two holes. It may be empty.
#[derive(Clone)]
pub struct Fragment<'t> {
    pub literal: Node<'t>,
    /// As it is printed.
    pub text: String,
    /// For each byte of `text` and for its end, the place in the source.
    offsets: Vec<usize>,
}

impl<'t> Fragment<'t> {
    pub fn all_in(literal: Node<'t>) -> Vec<Self> {
        let Some(content) = content(literal) else { return Vec::new() };
        let holes: Vec<_> =
            literal.children().filter(|it| it.is_any(&INTERPOLATIONS)).map(Node::range).collect();
        let start = literal.start();
        let new = || Self { literal, text: String::new(), offsets: Vec::new() };
        let (mut fragments, mut fragment, mut at) = (Vec::new(), new(), content.start);
        while let Some(rest) = literal.text().get(at - start..content.end - start)
            && let Some(first) = rest.chars().next()
        {
            let hole = holes.iter().find(|hole| hole.start == at).map(Range::len);
            if let Some(length) = hole.or_else(|| placeholder_length(rest)) {
                fragment.offsets.push(at);
                fragments.push(std::mem::replace(&mut fragment, new()));
                at += length;
                continue;
            }
            let escape = ESCAPES.into_iter().find(|(written, _)| rest.starts_with(written));
            let (written, printed) = escape.unwrap_or((&rest[..first.len_utf8()], first));
            fragment.text.push(printed);
            fragment.offsets.resize(fragment.text.len(), at);
            at += written.len();
        }
        fragment.offsets.push(content.end);
        fragments.push(fragment);
        fragments
    }

    pub fn is_last(&self) -> bool {
        content(self.literal).map(|it| it.end).as_ref() == self.offsets.last()
    }

    /// Where a part of its text is in the source.
    pub fn source_of(&self, part: Range<usize>) -> Range<usize> {
        self.offsets[part.start]..self.offsets[part.end]
    }

    /// `text` as it has to be written in this literal.
    pub fn written(&self, text: &str) -> String {
        let quote = self.literal.text().chars().last().unwrap_or('"');
        let call = self.literal.ancestors().take(2).find(|it| it.is_any(&nodes::CALLS));
        let callee = call.and_then(nodes::last_name).map_or("", Node::text);
        let is_format =
            callee.ends_with("printf") || callee == "format" && self.literal.text().contains('%');
        let text = escaped(text, quote);
        if is_format { text.replace('%', "%%") } else { text }
    }
}

/// The length of the placeholder that `text` starts with, such as `%.2f`, `{}` or `{0:F2}`.
fn placeholder_length(text: &str) -> Option<usize> {
    let placeholder =
        regex!(r"\A(?:%[-+0#,]*\d*(?:\.\d*)?[lhzL]*[diufFsegcxb]|\{\w*(?:[:,][^{}]*)?\})");
    placeholder.find(text).map(|found| found.len())
}

/// The places in a literal that values fill.
pub fn holes(literal: Node) -> Vec<Range<usize>> {
    let fragments = Fragment::all_in(literal);
    let places: Vec<_> = fragments.iter().map(|it| it.source_of(0..it.text.len())).collect();
    places.windows(2).map(|pair| pair[0].end..pair[1].start).collect()
}

/// `text` as it has to be written between two of `quote`.
pub fn escaped(text: &str, quote: char) -> String {
    let text = text.replace('\\', r"\\").replace('\n', r"\n").replace('\t', r"\t");
    text.replace(quote, &format!("\\{quote}"))
}

/// The place of what stands between a literal's quotes.
pub fn content(literal: Node) -> Option<Range<usize>> {
    let (text, range) = (literal.text(), literal.range());
    let opening = text.find(['"', '\'', '`'])?;
    let is_triple =
        text.len() - opening >= 6 && (text.ends_with("\"\"\"") || text.ends_with("'''"));
    let quotes = if is_triple { 3 } else { 1 };
    let content = range.start + opening + quotes..range.end - quotes;
    let is_closed = text.ends_with(&text[opening..=opening]);
    (is_closed && content.start <= content.end).then_some(content)
}
