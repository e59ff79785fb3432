//! Whether one line looks like a prompt, or like an answer.

use itertools::Itertools;

use crate::text::regex;

pub const PROMPT_ENDS: [char; 5] = [':', '?', '>', '：', '？'];
const ASKING_WORDS: [&str; 10] =
    ["enter", "input", "please", "type", "choose", "въведе", "введи", "輸入", "输入", "入力"];
const TELLING_WORDS: usize = 3;
const MOST_KNOWN_ANSWERS: usize = 100;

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
pub fn is_known(line: &str, known_answers: &[String]) -> bool {
    let line = shape(line);
    let start = |text| str::split_whitespace(text).take(TELLING_WORDS);
    !line.is_empty() && known_answers.iter().any(|known| start(known).eq(start(&line)))
}

/// The kinds of line in right `answers`. Those that look like prompts, as `Case 1:` does, come first.
pub fn known_answers<'a>(answers: impl Iterator<Item = &'a str>) -> Vec<String> {
    let lines = answers.flat_map(str::lines).sorted_by_key(|line| !looks_like_a_prompt(line));
    lines.map(shape).unique().take(MOST_KNOWN_ANSWERS).collect()
}

pub fn shape(line: &str) -> String {
    regex!(r"-?\d+").replace_all(line.trim(), "0").to_lowercase()
}
