//! The right answer of a test settles what the look of a line does not: `Date` can be a prompt,
//! and `Why?` an answer.

use std::collections::HashMap;
use std::ops::Range;

use super::fixed_lines;
use super::lines::{looks_like_a_prompt, shape};
use super::piece::{Piece, last_line};

/// A line that is this similar to one of an answer is that line, misspelt.
const MISSPELT: f64 = 0.75;

/// Follows one run.
pub struct RightAnswer<'a> {
    text: &'a str,
    /// The program's, from [`fixed_lines::of`].
    fixed_lines: &'a [String],
    /// The text without its spaces and line breaks.
    visible: Vec<u8>,
    /// How many bytes of that kind the program's own answer has so far.
    printed: usize,
    /// It has printed a right part of a line before a read. So a wrong part is no prompt either.
    answers_in_parts: bool,
    /// For each fixed line so far, whether it is a prompt.
    settled: HashMap<String, bool>,
}

impl<'a> RightAnswer<'a> {
    pub fn new(text: &'a str, fixed_lines: &'a [String]) -> Self {
        let visible = visible(text.as_bytes()).collect();
        Self {
            text,
            fixed_lines,
            visible,
            printed: 0,
            answers_in_parts: false,
            settled: HashMap::new(),
        }
    }

    /// Corrects the `start` that the look of the run's next piece suggests.
    pub(super) fn start_of_prompt(
        &mut self,
        piece: &Piece,
        mut start: usize,
        known_answers: &[String],
    ) -> usize {
        let text = |range: Range<usize>| String::from_utf8_lossy(&piece.text[range]);
        let printed = self.printed;
        let printed_with = |end: usize| printed + visible(&piece.text[..end]).count();
        let end = piece.text.len();
        let is_a_guess = piece.declared.is_none() && start < end;
        if is_a_guess && self.is_answer(&text(start..end), printed_with(start)) {
            start = end;
        }
        while piece.read.is_some() {
            let line = last_line(&piece.text[..start]);
            let is_finished = piece.text[line.end..start].contains(&b'\n');
            if !is_finished || !self.is_fixed_prompt(&text(line.clone()), known_answers) {
                break;
            }
            start = line.start;
        }
        self.printed = printed_with(start);
        start
    }

    /// For a `line` that seems to be a prompt, and stands after `place` visible bytes.
    fn is_answer(&mut self, line: &str, place: usize) -> bool {
        let ahead = self.visible.get(place..).unwrap_or_default();
        let fits = ahead.starts_with(&Vec::from_iter(visible(line.as_bytes())));
        // A prompt such as `Name: ` or `x = ` can also be the start of an answer's line.
        if line.contains('\n') {
            return fits && self.text.lines().any(|it| it.trim() == line.trim());
        }
        let is_fixed = self.fixed_lines.contains(&fixed_lines::key(line));
        if is_fixed || looks_like_a_prompt(line) || line.trim_end().ends_with('=') {
            return false;
        }
        self.answers_in_parts |= fits;
        self.answers_in_parts
    }

    fn is_fixed_prompt(&mut self, line: &str, known_answers: &[String]) -> bool {
        let key = fixed_lines::key(line);
        if !self.fixed_lines.contains(&key) {
            return false;
        }
        *self.settled.entry(key).or_insert_with(|| {
            let line = shape(line);
            let is_meant = |answer: String| {
                // `Temperature` is not `Temperature: 5`, misspelt.
                let rest = answer.strip_prefix(&line).unwrap_or_default();
                !rest.contains(char::is_alphanumeric)
                    && strsim::normalized_levenshtein(&answer, &line) >= MISSPELT
            };
            !known_answers.iter().cloned().chain(self.text.lines().map(shape)).any(is_meant)
        })
    }
}

fn visible(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace())
}
