//! A file that does not compile: its tokens, its words and the lines under suspicion.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::rejection::{Damage, Rejection};
use super::tokens::{Kind, Token, by_line, tokens};
use crate::language::spec::{Mending, Spec, lists};
use crate::text::{regex, words};

const MOST_TOKENS_IN_A_LINE: usize = 250;

pub struct Broken<'a> {
    pub text: &'a str,
    pub spec: &'static Spec,
    pub rules: &'static Mending,
    pub rejection: &'a Rejection,
    pub tokens: Vec<Token<'a>>,
    /// Its names and keywords, with those in the placeholders of its texts.
    pub words: Vec<Token<'a>>,
    /// How often it has each of them.
    pub counts: BTreeMap<&'a str, usize>,
    /// The keywords, and the names from the library that we know.
    pub library: BTreeSet<&'a str>,
    /// What an edit costs extra on each line that may have the slip.
    distances: BTreeMap<usize, u32>,
}

/// The place after a token.
#[derive(Clone, Copy)]
pub struct Gap<'a, 't> {
    /// The tokens of its line.
    pub line: &'a [Token<'t>],
    pub after: Token<'t>,
    /// `None` at the end of the line.
    pub before: Option<Token<'t>>,
}

impl<'a> Broken<'a> {
    pub fn new(
        text: &'a str,
        spec: &'static Spec,
        rejection: &'a Rejection,
        damage: &Damage,
    ) -> Self {
        let rules = &spec.mending;
        let tokens = tokens(text, rules);
        let own_words = tokens.iter().flat_map(words_in).collect_vec();
        let counts = own_words.iter().map(|word| word.text).counts().into_iter().collect();
        let imports = rules.imports.iter().flat_map(|&(line, names)| [line, names]);
        let lists = spec.allowlist.words.iter().copied().chain([spec.allowlist.modules]);
        let library = lists.chain(imports).chain([rules.keywords]).flat_map(words).collect();
        let distances = distances(&tokens, rejection, damage);
        Self { text, spec, rules, rejection, tokens, words: own_words, counts, library, distances }
    }

    /// `None` if the line is not under suspicion.
    pub fn distance(&self, line: usize) -> Option<u32> {
        self.distances.get(&line).copied()
    }

    /// Those that are short enough to try an edit at each of their tokens.
    pub fn lines(&self) -> impl Iterator<Item = &[Token<'a>]> {
        by_line(&self.tokens).filter(|line| line.len() <= MOST_TOKENS_IN_A_LINE)
    }

    /// Each with its distance.
    pub fn suspect_lines(&self) -> impl Iterator<Item = (&[Token<'a>], u32)> {
        self.lines().filter_map(|line| Some((line, self.distance(line[0].line)?)))
    }

    pub fn count(&self, word: &str) -> usize {
        self.counts.get(word).copied().unwrap_or(0)
    }

    pub fn is_keyword(&self, token: &Token) -> bool {
        lists(self.rules.keywords, token.text)
    }

    /// Whether a value can end with it.
    pub fn ends_value(&self, token: &Token) -> bool {
        token.is_atom() && !self.is_keyword(token)
            || token.is_any(") ] } true false null this self")
    }

    /// The places inside `word` at which two words may have run together, as in `intx`.
    pub fn seams(&self, word: &Token<'a>) -> Vec<Gap<'a, 'a>> {
        if word.kind != Kind::Word || self.count(word.text) > 1 || self.library.contains(word.text)
        {
            return Vec::new();
        }
        let is_known = |part: &str| {
            self.count(part) > 0 || self.library.contains(part) || part.parse::<u64>().is_ok()
        };
        let parts = word.text.char_indices().skip(1).map(|(at, _)| word.text.split_at(at));
        let gap = |(left, right): (&'a str, &'a str)| Gap {
            line: &[],
            after: Token { text: left, ..*word },
            before: Some(Token { text: right, start: word.start + left.len(), ..*word }),
        };
        let is_seam = |&(left, right): &(&str, &str)| {
            is_known(left) && is_known(right)
                || [left, right].iter().any(|it| it.len() > 3 && is_known(it))
        };
        parts.filter(is_seam).map(gap).collect()
    }
}

pub fn gaps<'a, 't>(line: &'a [Token<'t>]) -> impl Iterator<Item = Gap<'a, 't>> {
    let gap = move |(at, &after)| Gap { line, after, before: line.get(at + 1).copied() };
    line.iter().enumerate().map(gap)
}

/// Whether any token of `line` is among `texts`.
pub fn has_any(line: &[Token], texts: &str) -> bool {
    line.iter().any(|token| token.is_any(texts))
}

fn words_in<'t>(token: &Token<'t>) -> Vec<Token<'t>> {
    let inside = |placeholder: regex_lite::Match<'t>| {
        regex!(r"\w+").find_iter(placeholder.as_str()).map(move |word| Token {
            kind: Kind::Word,
            text: word.as_str(),
            start: token.start + placeholder.start() + word.start(),
            line: token.line,
        })
    };
    match token.kind {
        Kind::Word => vec![*token],
        Kind::Text => regex!(r"\{[^{}]*\}").find_iter(token.text).flat_map(inside).collect(),
        _ => Vec::new(),
    }
}

/// A compiler notices many slips only on the next line of code.
fn distances(tokens: &[Token], rejection: &Rejection, damage: &Damage) -> BTreeMap<usize, u32> {
    let code_lines = by_line(tokens).map(|line| line[0].line).collect_vec();
    let above = |line: usize| code_lines.iter().copied().rev().filter(move |&it| it < line);
    let mut suspects = Vec::new();
    if let Some([main, others @ ..]) = rejection.errors.first().map(Vec::as_slice) {
        suspects.push((*main, 0));
        suspects.extend(above(*main).zip([1, 3]));
        suspects.extend(others.iter().map(|&line| (line, 2)));
    }
    for &line in &damage.lines {
        suspects.push((line, 1));
        suspects.extend(above(line).zip([3]));
    }
    // The least distance of a line is the last to be inserted.
    suspects.into_iter().sorted_by_key(|&(_, distance)| distance).rev().collect()
}
