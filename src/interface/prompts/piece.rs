//! What a program prints between two reads, and which part of it looks like a prompt.

use std::collections::HashSet;
use std::ops::Range;

use super::lines::{is_known, looks_like_a_prompt, shape};
use crate::interface::records;
use crate::language::spec::mark::{PROMPT, READ, READ_ON};
use crate::text::regex;

/// After this many bytes, a line may be unfinished only because a buffer was full.
const SMALLEST_BUFFER: usize = 1024;

#[derive(Default)]
pub struct Piece<'a> {
    pub text: Vec<u8>,
    /// Our records, each with its place in the text.
    pub records: Vec<(usize, &'a [u8])>,
    /// Where the program has said that a prompt starts, unless that prompt is empty.
    pub declared: Option<usize>,
    /// The mark at its end.
    pub read: Option<u8>,
}

impl<'a> Piece<'a> {
    /// Takes the next one from the start of `rest`, after any reads with nothing between them.
    pub fn take(rest: &mut &'a [u8]) -> Option<Self> {
        *rest = &rest[rest.iter().position(|byte| ![READ, READ_ON].contains(byte))?..];
        let mut piece = Self::default();
        while let Some(&byte) = rest.first().filter(|_| piece.read.is_none()) {
            let record = records::length_of_first(rest);
            match byte {
                _ if record > 0 => piece.records.push((piece.text.len(), &rest[..record])),
                PROMPT => piece.declared = Some(piece.text.len()),
                READ | READ_ON => piece.read = Some(byte),
                _ => piece.text.push(byte),
            }
            *rest = &rest[record.max(1)..];
        }
        piece.declared = piece.declared.filter(|&start| start < piece.text.len());
        Some(piece)
    }

    /// `is_last` if nothing is printed later. `asked` are the prompts so far.
    pub fn start_of_prompt(
        &self,
        is_last: impl Fn() -> bool,
        asked: &HashSet<Vec<u8>>,
        known_answers: &[String],
    ) -> Option<usize> {
        let read = self.read?;
        if let Some(declared) = self.declared {
            // As in `input(f"Total: {total}\nNext: ")`.
            let (mut start, mut end) = (declared, declared);
            for line in self.text[declared..].split_inclusive(|&byte| byte == b'\n') {
                end += line.len();
                let is_last_line = self.text[end..].trim_ascii().is_empty();
                if !is_last_line && is_known(&String::from_utf8_lossy(line), known_answers) {
                    start = end;
                }
            }
            return Some(start);
        }
        let Range { start, end } = last_line(&self.text);
        let bytes = self.text[start..end].trim_ascii();
        let line = String::from_utf8_lossy(bytes);
        let is_prompt = if bytes.is_empty() {
            false
        } else if self.text[end..].contains(&b'\n') {
            // A program that copies its input prints one character between two reads.
            let is_a_copy = read == READ_ON && bytes.len() == 1;
            looks_like_a_prompt(&line) && !is_a_copy && !known_answers.contains(&shape(&line))
        } else if asked.contains(bytes) || looks_like_a_prompt(&line) {
            read == READ || self.text.len() > 1
        } else {
            let is_numbers = regex!(r"^[-+\d\s.,;]*\d[\s,;]*$").is_match(&line);
            // A last read often only keeps the window open.
            read == READ && !is_numbers && !is_last() && self.text.len() < SMALLEST_BUFFER
        };
        is_prompt.then_some(start)
    }
}

/// The place of the last line that is not empty.
pub fn last_line(text: &[u8]) -> Range<usize> {
    let end = text.trim_ascii_end().len();
    text[..end].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)..end
}
