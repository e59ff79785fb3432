//! Takes the text of a test apart, with no description to go by.

use std::iter;
use std::ops::Range;

use crate::text::is_word_character;

/// Each number and word, and each other character but a space.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let mut characters = text.char_indices().peekable();
    iter::from_fn(move || {
        let (start, first) = characters.find(|&(_, it)| it != ' ')?;
        let is_sign =
            first == '-' && is_digit(start + 1) && !text[..start].ends_with(is_word_character);
        let goes_on = |&(at, next): &(usize, char)| {
            is_word_character(next) || next == '.' && is_digit(at - 1) && is_digit(at + 1)
        };
        while (is_sign || is_word_character(first)) && characters.next_if(goes_on).is_some() {}
        Some(start..characters.peek().map_or(text.len(), |&(end, _)| end))
    })
}

pub fn is_number(token: &str) -> bool {
    let mut parts = token.strip_prefix('-').unwrap_or(token).splitn(2, '.');
    parts.all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|range| &text[range]).filter(|token| is_number(token))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|range| &text[range]).filter(|token| token.contains(char::is_alphabetic))
}

/// The word that a line starts with, and the rest of it.
pub fn keyword(line: &str) -> Option<(&str, &str)> {
    let first = words(line).next()?;
    Some((first, line.strip_prefix(first)?))
}

/// The name of the first function that a line calls, and its arguments.
pub fn call(line: &str) -> Option<(&str, Vec<&str>)> {
    let open = line.find('(')?;
    let name =
        line[..open].rsplit(|it| !is_word_character(it)).next().filter(|it| !it.is_empty())?;
    Some((name, items(&line[open..])?))
}

/// The name in a line such as `marks = [1, 2]`, and the items.
pub fn assignment(line: &str) -> Option<(&str, Vec<&str>)> {
    let (left, right) = line.split_once(" = ")?;
    Some((left.rsplit(' ').next()?, items(right)?))
}

/// What stands between the commas in the brackets that `text` starts with.
pub fn items(text: &str) -> Option<Vec<&str>> {
    text.strip_prefix(['(', '[', '{'])?;
    let (mut items, mut start, mut depth, mut quote) = (Vec::new(), 1, 0, None);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(open), _) => quote = quote.filter(|_| character != open),
            (None, '"' | '\'') => quote = Some(character),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ',' | ')' | ']' | '}') if depth == 1 => {
                items.extend(Some(text[start..at].trim()).filter(|item| !item.is_empty()));
                start = at + 1;
                if character != ',' {
                    return Some(items);
                }
            }
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minus_is_a_sign_only_before_a_number() {
        let found: Vec<_> = numbers("-1.5, 3-4 - 5 x2 é7 1.2.3 8.").collect();
        assert_eq!(found, ["-1.5", "3", "4", "5", "8"]);
    }

    #[test]
    fn arguments_end_only_at_their_own_commas() {
        let line = r#"best = shop.find("a, b)", [(1, 2), (3,)], -4)"#;
        assert_eq!(call(line), Some(("find", vec![r#""a, b)""#, "[(1, 2), (3,)]", "-4"])));
        assert_eq!(
            (items("(3,)"), items("[]"), items("[1")),
            (Some(vec!["3"]), Some(vec![]), None)
        );
    }
}
