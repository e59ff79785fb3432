//! Small pieces of messages: counts, lists and shortened texts.

use std::fmt::Display;

/// The first `most` characters, and `…` if there were more.
pub fn elide(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Two texts without most of a long start that they share.
pub fn near_difference(one: &str, other: &str) -> [String; 2] {
    let alike = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    [one, other].map(|text| match alike {
        0..=40 => text.to_owned(),
        _ => format!("…{}", String::from_iter(text.chars().skip(alike - 20))),
    })
}

/// Such as `a`, `a and b`, or `a, b and c`.
pub fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A list of at `most` items, such as `a, b and 5 more`.
pub fn first_few(items: impl IntoIterator<Item: Into<String>>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.len() > most {
        let others = items.split_off(most - 1).len();
        items.push(format!("{others} more"));
    }
    list(&items)
}

/// The lines of `text` on one, such as `a a / 0 1 / end`.
pub fn on_one_line(text: &str) -> String {
    text.trim_end().replace('\n', " / ")
}

/// Two digits for each byte.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `1 card`, `2 cards`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eliding_counts_characters() {
        assert_eq!(elide("猜拳猜", 2), "猜拳…");
        assert_eq!(elide("猜拳", 2), "猜拳");
    }
}
