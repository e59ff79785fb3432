//! The text of an input, with its spaces as people type them, and the farthest point at which it
//! has failed to fit.

use crate::input_format::files;
use crate::input_format::syntax::Problem;
use crate::text::{elide, escape};

const BLANKS: [char; 2] = [' ', '\t'];
pub const QUOTES: [char; 2] = ['"', '\''];
/// In a call, the spaces beside these are a matter of taste.
const PUNCTUATION: [char; 9] = [',', ':', '=', '(', ')', '[', ']', '{', '}'];
const MOST_LISTED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    Exact,
    /// Ignores the kind of quotes and the spaces beside punctuation, to explain a misfit.
    Loose,
}

/// What can follow a value, besides a space or the end of the line.
#[derive(Clone, Copy)]
pub enum Next<'a> {
    Blank,
    Value,
    /// This text, or else the other.
    Text(&'a str, &'a Next<'a>),
}

pub struct Input<'a> {
    pub text: &'a str,
    strictness: Strictness,
    /// Whether the lines that are being read are a file's.
    pub is_in_file: bool,
    farthest: usize,
    /// What would have fitted there.
    wanted: Vec<String>,
    /// A rule that was broken there, which says more than `wanted`.
    broken_rule: Option<Problem>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str, strictness: Strictness) -> Self {
        Self {
            text,
            strictness,
            is_in_file: false,
            farthest: 0,
            wanted: Vec::new(),
            broken_rule: None,
        }
    }

    /// Where the line at `at` really starts. In a file, it has to have a margin.
    pub fn after_margin(&self, at: usize) -> Option<usize> {
        let rest = &self.text[at..];
        Some(self.text.len() - if self.is_in_file { files::content(rest)? } else { rest }.len())
    }

    pub fn starts_line(&self, at: usize) -> bool {
        let before = &self.text[..at];
        let before =
            if self.is_in_file { before.strip_suffix(files::MARGIN) } else { Some(before) };
        before.is_some_and(|before| before.is_empty() || before.ends_with('\n'))
    }

    /// Whether a value may end at `at`. So 1000 is refused as a whole, and not read as 100 before
    /// a stray 0.
    pub fn may_end(&self, at: usize, next: Next) -> bool {
        match next {
            Next::Value => true,
            Next::Text(text, other) => {
                self.after_text(at, text).is_some() || self.may_end(at, *other)
            }
            Next::Blank => {
                self.after_blanks(at) > at
                    || self.after_line(at).is_some()
                    || self.strictness == Strictness::Loose
                        && self.text[at..].starts_with(PUNCTUATION)
            }
        }
    }

    pub fn after_blanks(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches(BLANKS).len()
    }

    /// The start of the next line, if this one has no more.
    pub fn after_line(&self, at: usize) -> Option<usize> {
        let at = self.after_blanks(at);
        match self.text.as_bytes().get(at) {
            None => Some(at),
            Some(b'\n') => Some(at + 1),
            Some(_) => None,
        }
    }

    /// Where `fixed` ends, if it is at `at`. A space in it stands for any number of them.
    pub fn after_text(&self, mut at: usize, fixed: &str) -> Option<usize> {
        let is_loose = self.strictness == Strictness::Loose;
        for character in fixed.chars() {
            if is_loose && PUNCTUATION.contains(&character) {
                let rest = self.text[self.after_blanks(at)..].strip_prefix(character)?;
                at = self.after_blanks(self.text.len() - rest.len());
                continue;
            }
            if is_loose && QUOTES.contains(&character) {
                at += self.text[at..].starts_with(QUOTES).then_some(1)?;
                continue;
            }
            if !BLANKS.contains(&character) {
                at += self.text[at..].starts_with(character).then_some(character.len_utf8())?;
                continue;
            }
            // Beside an empty list, there is nothing for a space to separate.
            let is_separated = at == 0 || self.text[..at].ends_with([' ', '\t', '\n']);
            let after = self.after_blanks(at);
            let is_optional = is_loose
                && (self.text[..at].ends_with(PUNCTUATION)
                    || self.text[at..].starts_with(PUNCTUATION));
            if after == at && !is_separated && !is_optional && self.after_line(at).is_none() {
                return None;
            }
            at = after;
        }
        Some(at)
    }

    /// Notes that `wanted` is not at `at`.
    pub fn miss(&mut self, at: usize, wanted: impl FnOnce() -> String) {
        if self.reach(at) && self.wanted.len() <= MOST_LISTED {
            let wanted = wanted();
            if !self.wanted.contains(&wanted) {
                self.wanted.push(wanted);
            }
        }
    }

    /// Notes that nothing can fit at `at`, because of the values before it.
    pub fn rule_out(&mut self, at: usize, reason: &str) {
        self.miss(at, || format!("other values before this, since {reason}"));
    }

    /// Notes that what was read from `from` to `to` breaks a rule.
    pub fn refuse(&mut self, from: usize, to: usize, message: impl FnOnce() -> String) {
        if self.reach(to) && self.broken_rule.is_none() {
            let line = self.text[from..to].lines().next().unwrap_or_default();
            self.broken_rule = Some(Problem::new(&(from..from + line.len()), message()));
        }
    }

    /// Whether no reading has failed later than `at`.
    fn reach(&mut self, at: usize) -> bool {
        if at > self.farthest {
            (self.farthest, self.broken_rule) = (at, None);
            self.wanted.clear();
        }
        at == self.farthest
    }

    /// Why the input does not fit.
    pub fn problem(mut self) -> Problem {
        if let Some(problem) = self.broken_rule {
            return problem;
        }
        let first = self.after_blanks(self.farthest);
        let word = self.text[first..].split([' ', '\t', '\n']).next().unwrap_or_default();
        let starts_line = first == 0 || self.text[..first].ends_with('\n');
        let found = match word {
            "|" if starts_line
                && self.text[..first].lines().any(|it| files::name_in(it).is_some()) =>
            {
                "another line of the file".into()
            }
            "" if self.text[first..].trim_ascii().is_empty() => "the end of the input".into(),
            "" => "the end of the line".into(),
            word => format!("`{}`", escape(&elide(word, 30))),
        };
        if let Some(beyond) = self.wanted.get_mut(MOST_LISTED) {
            *beyond = "another choice".into();
        }
        let mut wanted = self.wanted.pop().unwrap_or_default();
        if !self.wanted.is_empty() {
            wanted = format!("{} or {wanted}", self.wanted.join(", "));
        }
        Problem::new(&(first..first + word.len()), format!("expected {wanted}, found {found}"))
    }
}

/// Fixed text, as a message names it.
pub fn quoted(text: &str) -> String {
    match text.trim_ascii() {
        "" => "a space".into(),
        text => format!("`{}`", escape(text)),
    }
}
