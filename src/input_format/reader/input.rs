//! The text of an input, with its spaces as people type them, and the farthest point at which it
//! has failed to fit.

use crate::input_format::syntax::Problem;
use crate::text::{elide, escape};

const BLANKS: [char; 2] = [' ', '\t'];
const MOST_LISTED: usize = 8;

pub struct Input<'a> {
    pub text: &'a str,
    farthest: usize,
    /// What would have fitted there.
    wanted: Vec<String>,
    /// A rule that was broken there, which says more than `wanted`.
    broken_rule: Option<Problem>,
}

impl<'a> Input<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, farthest: 0, wanted: Vec::new(), broken_rule: None }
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
        for character in fixed.chars() {
            if !BLANKS.contains(&character) {
                at += self.text[at..].starts_with(character).then_some(character.len_utf8())?;
                continue;
            }
            // Beside an empty list, there is nothing for a space to separate.
            let is_separated = at == 0 || self.text[..at].ends_with([' ', '\t', '\n']);
            let after = self.after_blanks(at);
            if after == at && !is_separated && self.after_line(at).is_none() {
                return None;
            }
            at = after;
        }
        Some(at)
    }

    /// Notes that `wanted` is not at `at`.
    pub fn miss(&mut self, at: usize, wanted: impl FnOnce() -> String) {
        if self.reach(at) && self.wanted.len() < MOST_LISTED {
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
        let found = match word {
            "" if self.text[first..].trim_ascii().is_empty() => "the end of the input".into(),
            "" => "the end of the line".into(),
            word => format!("`{}`", escape(&elide(word, 30))),
        };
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
