//! Takes the prompts out of what a program prints.
//!
//! The program is changed to print a mark before each read. Only what it has printed since its last
//! read can be a prompt. docs/prompts.md has the rule.

pub mod fixed_lines;
mod lines;
mod piece;
mod right_answer;

use std::borrow::Cow;
use std::collections::HashSet;
use std::iter;

pub use lines::{PROMPT_ENDS, has_asking_word, known_answers, looks_like_a_prompt};
use piece::Piece;
pub use right_answer::RightAnswer;

use super::misfit::Misfit;
use crate::language::Source;
use crate::language::spec::Parse;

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
        for &(at, record) in &piece.records {
            result.answer.extend(piece.text[done..at.min(start)].iter().chain(record));
            done = at.min(start);
        }
        result.answer.extend(&piece.text[done..start]);
    }
    result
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
