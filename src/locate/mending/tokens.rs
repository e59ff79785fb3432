//! Cuts a text into tokens. A grammar's own tokens cannot be trusted near an error, where it may
//! take half a file for one string.

use std::ops::Range;

use crate::language::spec::{Mending, lists};
use crate::text::{is_word_character, line_start};

const OPERATORS: &str =
    "=== !== ..= == != <= >= && || ++ -- += -= *= /= %= << >> -> => :: .. ** //";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// A string or a character, with its quotes.
    Text,
    /// A quote that nothing closes.
    LoneQuote,
    /// An operator, a bracket or any other character.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub start: usize,
    /// On which it starts, counted from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// `texts` are separated by spaces.
    pub fn is_any(&self, texts: &str) -> bool {
        lists(texts, self.text)
    }

    /// Whether it is a word, a number or a text.
    pub fn is_atom(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number | Kind::Text)
    }
}

/// Comments are left out.
pub fn tokens<'t>(text: &'t str, rules: &Mending) -> Vec<Token<'t>> {
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 1);
    while let Some(first) = text[start..].chars().next() {
        let (kind, length) = next(&text[start..], first, rules);
        let text = &text[start..start + length];
        tokens.extend(kind.map(|kind| Token { kind, text, start, line }));
        line += text.matches('\n').count();
        start += length;
    }
    tokens
}

/// The kind and the length of what `rest` starts with. White space and comments have no kind.
fn next(rest: &str, first: char, rules: &Mending) -> (Option<Kind>, usize) {
    let run = |is_inside: fn(char) -> bool| rest.find(|it| !is_inside(it)).unwrap_or(rest.len());
    let between = |open: &str, close: &str| {
        Some(open.len() + rest.strip_prefix(open)?.find(close)? + close.len())
    };
    if first.is_ascii_whitespace() {
        (None, run(|it| it.is_ascii_whitespace()))
    } else if first.is_ascii_digit() {
        (Some(Kind::Number), run(|it| is_word_character(it) || it == '.').min(before_range(rest)))
    } else if is_word_character(first) {
        (Some(Kind::Word), run(is_word_character))
    } else if rest.starts_with(rules.line_comment) {
        (None, run(|it| it != '\n'))
    } else if let Some(length) = rules.block_comment.and_then(|[open, close]| between(open, close))
    {
        (None, length)
    } else if let Some(length) = rules.long_quotes.iter().find_map(|it| between(it, it)) {
        (Some(Kind::Text), length)
    } else if rules.quotes.contains(first) {
        quoted(rest, first).map_or((Some(Kind::LoneQuote), 1), |it| (Some(Kind::Text), it))
    } else {
        let operator = OPERATORS.split(' ').find(|it| rest.starts_with(it));
        (Some(Kind::Sign), operator.map_or(first.len_utf8(), str::len))
    }
}

/// Where the `..` of `0..n` starts, if the number has one.
fn before_range(number: &str) -> usize {
    let digits = number.find(|it: char| !it.is_ascii_digit()).unwrap_or(number.len());
    if number[digits..].starts_with("..") { digits } else { number.len() }
}

/// The length of the text that `rest` starts with, if it ends on its line.
fn quoted(rest: &str, quote: char) -> Option<usize> {
    let mut characters = rest.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\n') => return None,
            (_, '\\') => drop(characters.next()),
            (at, character) if character == quote => return Some(at + 1),
            _ => {}
        }
    }
}

/// The tokens of each line that has any.
pub fn by_line<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = &'a [Token<'t>]> {
    tokens.chunk_by(|one, next| one.line == next.line)
}

/// The white space at the start of the line that has `token`.
pub fn indentation(text: &str, token: &Token) -> Range<usize> {
    let start = line_start(text, token.start);
    let line = &text[start..];
    start..start + line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// In columns.
pub fn width(indentation: &str) -> usize {
    indentation.chars().map(|it| if it == '\t' { 4 } else { 1 }).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Language;

    fn texts(language: Language, text: &str) -> Vec<&str> {
        tokens(text, &language.spec().mending).iter().map(|token| token.text).collect()
    }

    #[test]
    fn a_lone_quote_does_not_swallow_what_follows() {
        let code = "puts(\"a); /* \" */\nputs(\"b);\nc = '\\''; // it's";
        let expected = ["puts", "(", "\"a); /* \"", "*", "/", "puts", "(", "\"", "b", ")", ";"];
        assert_eq!(texts(Language::C, code), [&expected[..], &["c", "=", "'\\''", ";"]].concat());
    }

    #[test]
    fn each_language_has_its_own_comments_and_long_texts() {
        let code = "a //= 1.5 # b\n'''c\n'd'''";
        assert_eq!(texts(Language::Python, code), ["a", "//", "=", "1.5", "'''c\n'd'''"]);
        assert_eq!(texts(Language::Rust, "0..=я // b"), ["0", "..=", "я"]);
    }
}
