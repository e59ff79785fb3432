//! Finds the questions that a program asks before it reads, such as `Enter a move:`.

use std::collections::BTreeSet;

use regex_lite::Regex;

use crate::check::judge::Judge;
use crate::check::trial::Trial;
use crate::games::Checkable;
use crate::games::model::Mistake;
use crate::program::{Error, Script, Start};
use crate::text::escape_bytes;

pub const INPUT_PROMPT: Mistake = Mistake {
    id: "input-prompt",
    summary: "the program prints a question before it reads",
    hint: "A judge takes all that is printed for the answer. Read without asking.",
};

const QUESTION_ENDS: [char; 5] = [':', '?', '>', '：', '？'];
const ASKING_WORDS: [&str; 10] =
    ["enter", "input", "please", "type", "choose", "въведе", "введи", "輸入", "输入", "入力"];
/// Text that varies more than this is a program's data, not its questions.
const MOST_QUESTIONS: usize = 8;

#[derive(Clone)]
pub struct Questions(Regex);

impl Questions {
    /// The text that stands before and between right lines, if it reads as questions.
    pub fn learn<G: Checkable>(judge: &Judge<'_, G>) -> Result<Option<Self>, Error> {
        let digits = Regex::new(r"\d+").expect("the pattern is valid");
        let extras = judge.trials().iter().filter_map(|trial| extra_text(trial)).flatten();
        let pieces = extras.flat_map(|extra| extra.split_inclusive(QUESTION_ENDS)).map(str::trim);
        let questions: BTreeSet<String> = pieces
            .filter(|piece| piece.ends_with(QUESTION_ENDS) || has_asking_word(piece))
            .map(|piece| digits.replace_all(&regex_lite::escape(piece), r"\d+").into_owned())
            .collect();
        if !(1..=MOST_QUESTIONS).contains(&questions.len()) {
            return Ok(None);
        }
        let pattern =
            format!(r"^(?:(?:{})\s*)+", Vec::from_iter(questions.iter().rev().cloned()).join("|"));
        let Ok(pattern) = Regex::new(&pattern) else { return Ok(None) };
        // A label such as `Move 1:` also ends in a colon, but it is not printed before any input.
        let asks = questions.iter().any(|question| has_asking_word(question)) || {
            let run = judge
                .program
                .run(&Script { opening: String::new(), dialogue: None }, Start::Warm)?;
            pattern.is_match(escape_bytes(&run.stdout).trim_start())
        };
        Ok(asks.then_some(Self(pattern)))
    }

    /// The lines as they would be without the questions.
    pub fn strip(&self, lines: &[String]) -> Vec<String> {
        let rest = |line: &String| match self.0.find(line) {
            Some(questions) if questions.end() == line.len() => None,
            Some(questions) => Some(line[questions.end()..].to_owned()),
            None => Some(line.clone()),
        };
        lines.iter().filter_map(rest).collect()
    }
}

fn has_asking_word(text: &str) -> bool {
    let text = text.to_lowercase();
    // The games' own messages can hold such a word too, but none of them starts with one.
    ASKING_WORDS
        .iter()
        .any(|word| if word.is_ascii() { text.starts_with(word) } else { text.contains(word) })
}

/// What else the program printed, if each expected line ends one of its lines, in order.
pub fn extra_text<G: Checkable>(trial: &Trial<G>) -> Option<Vec<&str>> {
    let mut expected = trial.expected.iter().map(ToString::to_string).peekable();
    let extras = Vec::from_iter(trial.lines.iter().map(|line| {
        let ending = expected.next_if(|expected| line.ends_with(expected.as_str()));
        &line[..line.len() - ending.map_or(0, |ending| ending.len())]
    }));
    // A dialogue is stopped after its due number of lines, before the later ones can come.
    (expected.peek().is_none() || trial.ending == crate::program::Ending::Stopped).then_some(extras)
}
