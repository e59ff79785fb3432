//! Patterns in text that has no syntax tree, such as a compiler's answer or a trace.

use regex_lite::Regex;

/// A regular expression that is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static REGEX: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is valid")
        });
        &*REGEX
    }};
}

pub(crate) use regex;

/// What the first group of `pattern` first matches.
pub fn capture<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    Some(pattern.captures(text)?.get(1)?.as_str())
}

/// The start of the line that has the byte at `offset`.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// Each run of the characters that a name can have.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it| !is_word_character(it)).filter(|word| !word.is_empty())
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
