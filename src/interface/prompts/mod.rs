//! Takes the prompts out of what a program prints.
//!
//! The program is changed to print a mark before each read. Only what it has printed since its last
//! read can be a prompt. docs/prompts.md has the rule.

pub mod fixed_lines;
mod right_answer;

use std::borrow::Cow;
use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use itertools::Itertools;
pub use right_answer::RightAnswer;

use super::misfit::Misfit;
use crate::language::Source;
use crate::language::spec::Parse;
use crate::language::spec::mark::{PROMPT, READ, READ_ON};
use crate::text::regex;

pub const PROMPT_ENDS: [char; 5] = [':', '?', '>', '：', '？'];
const ASKING_WORDS: [&str; 10] =
    ["enter", "input", "please", "type", "choose", "въведе", "введи", "輸入", "输入", "入力"];
/// After this many bytes, a line may be unfinished only because a buffer was full.
const SMALLEST_BUFFER: usize = 1024;
const TELLING_WORDS: usize = 3;
const MOST_KNOWN_ANSWERS: usize = 100;

pub fn adapt<'s>(mut source: Cow<'s, Source>, parse: Parse) -> Result<Cow<'s, Source>, Misfit> {
    if source.files.is_empty() {
        return Err(Misfit::NoSource);
    }
    if let Some(language) = source.language {
        for (index, file) in source.to_mut().files.iter_mut().enumerate() {
            file.text = (language.spec().mark_reads)(&parse(&file.text), index);
        }
    }
    Ok(source)
}

/// A program's output, taken apart.
#[derive(Default)]
pub struct Separated {
    pub answer: Vec<u8>,
    /// Each once, in the order in which they were printed.
    pub prompts: Vec<String>,
}

/// `known_answers` are from [`known_answers`]. A reference has no `right` answer to go by.
pub fn separate(
    marked: &[u8],
    known_answers: &[String],
    mut right: Option<RightAnswer>,
) -> Separated {
    let (mut result, mut rest) = (Separated::default(), marked);
    let mut asked = HashSet::new();
    while let Some(piece) = Piece::take(&mut rest) {
        let is_last = || {
            let mut later = rest;
            iter::from_fn(|| Piece::take(&mut later)).all(|it| it.text.trim_ascii().is_empty())
        };
        let start = piece.start_of_prompt(is_last, &asked, known_answers);
        let mut start = start.unwrap_or(piece.text.len());
        if let Some(right) = &mut right {
            start = right.start_of_prompt(&piece, start, known_answers);
        }
        let prompt = piece.text[start..].trim_ascii();
        if !prompt.is_empty() && !asked.contains(prompt) {
            asked.insert(prompt.to_owned());
            result.prompts.push(String::from_utf8_lossy(prompt).into());
        }
        let mut done = 0;
        for &(at, trace) in &piece.traces {
            result.answer.extend(piece.text[done..at.min(start)].iter().chain(trace));
            done = at.min(start);
        }
        result.answer.extend(&piece.text[done..start]);
    }
    result
}

/// The place of the last line that is not empty.
fn last_line(text: &[u8]) -> Range<usize> {
    let end = text.trim_ascii_end().len();
    text[..end].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1)..end
}

/// What a program prints between two reads.
#[derive(Default)]
struct Piece<'a> {
    text: Vec<u8>,
    /// What mutant schemata print about their steps, each with its place in the text.
    traces: Vec<(usize, &'a [u8])>,
    /// Where the program has said that a prompt starts.
    declared: Option<usize>,
    /// The mark at its end.
    read: Option<u8>,
}

impl<'a> Piece<'a> {
    /// Takes the next one from the start of `rest`, after any reads with nothing between them.
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        *rest = &rest[rest.iter().position(|byte| ![READ, READ_ON].contains(byte))?..];
        let mut piece = Self::default();
        while let Some(&byte) = rest.first().filter(|_| piece.read.is_none()) {
            let trace = length_of_trace(rest);
            match byte {
                _ if trace > 0 => piece.traces.push((piece.text.len(), &rest[..trace])),
                PROMPT => piece.declared = Some(piece.text.len()),
                READ | READ_ON => piece.read = Some(byte),
                _ => piece.text.push(byte),
            }
            *rest = &rest[trace.max(1)..];
        }
        Some(piece)
    }

    /// `is_last` if nothing is printed later. `asked` are the prompts so far.
    fn start_of_prompt(
        &self,
        is_last: impl Fn() -> bool,
        asked: &HashSet<Vec<u8>>,
        known_answers: &[String],
    ) -> Option<usize> {
        let read = self.read?;
        if let Some(declared) = self.declared.filter(|&start| start < self.text.len()) {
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

/// Of the step at the start of `bytes`, as locate/trial.rs describes it, or else 0.
fn length_of_trace(bytes: &[u8]) -> usize {
    match bytes {
        [3, ..] => 1,
        [1, rest @ ..] => {
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            if rest.get(digits) == Some(&2) { digits + 2 } else { 0 }
        }
        _ => 0,
    }
}

pub fn looks_like_a_prompt(line: &str) -> bool {
    line.trim_end().ends_with(PROMPT_ENDS) || has_asking_word(line.trim_start())
}

pub fn has_asking_word(text: &str) -> bool {
    let text = text.to_lowercase();
    // An exercise's own messages can hold such a word too, but none of them starts with one.
    let asks = |word: &&str| match word.is_ascii() {
        true => text.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)),
        false => text.contains(word),
    };
    ASKING_WORDS.iter().any(asks)
}

/// Whether a known answer is like this line, or starts with the same words.
fn is_known(line: &str, known_answers: &[String]) -> bool {
    let line = shape(line);
    let start = |text| str::split_whitespace(text).take(TELLING_WORDS);
    !line.is_empty() && known_answers.iter().any(|known| start(known).eq(start(&line)))
}

/// The kinds of line in right `answers`. Those that look like prompts, as `Case 1:` does, come first.
pub fn known_answers<'a>(answers: impl Iterator<Item = &'a str>) -> Vec<String> {
    let lines = answers.flat_map(str::lines).sorted_by_key(|line| !looks_like_a_prompt(line));
    lines.map(shape).unique().take(MOST_KNOWN_ANSWERS).collect()
}

fn shape(line: &str) -> String {
    regex!(r"-?\d+").replace_all(line.trim(), "0").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `@` stands for a read, `~` for the read of a character, and `[` for the start of a prompt.
    fn answer(marked: &str) -> String {
        let marked = marked.replace('@', "\x05").replace('~', "\x06").replace('[', "\x0e");
        let known = known_answers(["Case 1:\n7\nThe list is (1)\n"].into_iter());
        String::from_utf8(separate(marked.as_bytes(), &known, None).answer).unwrap()
    }

    #[test]
    fn prompts_are_taken_out() {
        for (marked, expected) in [
            ("Height: @No.\nHeight: @#\n", "No.\n#\n"),
            ("Hello\nx = @y @3", "Hello\n3"),
            ("Enter a number\n@Your name?\n\n@3\n", "3\n"),
            ("Result:\n[1. Add\n2. Quit\n@3\n", "Result:\n3\n"),
            ("[The list is (4, 5)\nMenu\nChoice: @3\n", "The list is (4, 5)\n3\n"),
            ("Number:\n[@3\n", "3\n"),
            ("Item @ok\nItem @", "ok\n"),
            ("Text: ~a~b~", "ab"),
        ] {
            assert_eq!(answer(marked), expected, "{marked:?}");
        }
    }

    #[test]
    fn answers_just_before_a_read_stay() {
        for marked in [
            "@3 @-4.5, @5\n",
            "@Sum is 3\n@Entered 4\n@5\n",
            "@Case 12:\n@7\n",
            "@Sum: 7@",
            "~a~:~b~:~\n~",
            "@Total:\n7\n@Done:",
        ] {
            assert_eq!(answer(marked), marked.replace(['@', '~'], ""));
        }
    }

    #[test]
    fn the_right_answer_settles_what_the_look_of_a_line_does_not() {
        let fixed =
            ["Date", "1.Add", "2.Quit", "Outofrnage", "Temperature", "x=", "n"].map(String::from);
        for (marked, right, expected) in [
            ("Date\n@Date\n\n@5\n", "5", "5\n"),
            ("@3\n1. Add\n2. Quit\n[Choice @", "3", "3\n"),
            ("@odd\n@5\nDate\n", "5", "odd\n5\nDate\n"),
            ("Date\n@5\n", "Date\n5", "Date\n5\n"),
            ("@Out of rnage\n@5\n", "Out of range.\n5", "Out of rnage\n5\n"),
            ("Temperature\n@Temperature: 5", "Temperature: 5", "Temperature: 5"),
            ("@ab, @cd, @ef\n", "ab, cd, ef", "ab, cd, ef\n"),
            ("@ab @xy @cd\n", "ab cd", "ab xy cd\n"),
            ("@Why?\n@5\n", "Why?\n5", "Why?\n5\n"),
            ("Name:\n@Name: Al", "Name: Al", "Name: Al"),
            ("x = @a(0) = @a(0) = 1", "a(0) = 1", "a(0) = 1"),
            ("n @no", "no", "no"),
        ] {
            let bytes = marked.replace('@', "\x05").replace('[', "\x0e");
            let found = separate(bytes.as_bytes(), &[], Some(RightAnswer::new(right, &fixed)));
            assert_eq!(String::from_utf8(found.answer).unwrap(), expected, "{marked:?}");
        }
    }

    #[test]
    fn the_steps_of_mutant_schemata_stay() {
        let marked = "\x011\x02a\n\x012\x02Your \x0130\x02name:\n\x014\x02@b\x03";
        assert_eq!(answer(marked), "\x011\x02a\n\x012\x02\x0130\x02\x014\x02b\x03");
    }
}
