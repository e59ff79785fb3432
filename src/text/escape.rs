//! Other people's text, made fit to show.

use std::fmt::Write;

use itertools::Itertools;

/// Whether a terminal would obey or hide this: a control code, a byte order mark, a zero-width
/// character or one that turns the direction of text.
pub fn is_invisible(character: char) -> bool {
    match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2069}' => true,
        '\u{61c}' | '\u{2028}'..='\u{202e}' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}

/// Spells out every invisible character, line ends too.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if !is_invisible(character) => shown.push(character),
            '\t' | '\n' | '\r' => shown.extend(character.escape_default()),
            '\0'..='\x7f' => push_byte(&mut shown, character as u8),
            _ => shown.extend(character.escape_unicode()),
        }
    }
    shown
}

/// As [`escape`], but the lines stay lines and tabs become spaces.
pub fn escape_lines(text: &str) -> String {
    text.lines().map(|line| escape(&line.replace('\t', "    "))).join("\n")
}

/// Text in which each byte that is not UTF-8 is written as `\xNN`.
pub fn escape_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        chunk.invalid().iter().for_each(|&byte| push_byte(&mut text, byte));
    }
    text
}

fn push_byte(text: &mut String, byte: u8) {
    write!(text, "\\x{byte:02x}").expect("a String takes any write");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_terminal_obeys_survives() {
        assert_eq!(escape("\x1b[2J\u{feff}a\u{202e}\t\u{9b}"), r"\x1b[2J\u{feff}a\u{202e}\t\u{9b}");
        assert_eq!(escape("Иван 猜拳"), "Иван 猜拳");
    }

    #[test]
    fn stray_bytes_are_spelled_out() {
        assert_eq!(escape_bytes(b"a\xff\xd0\xb0\xd0"), r"a\xffа\xd0");
    }
}
