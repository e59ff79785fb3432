//! Whole numbers, as typed on any keyboard.

use super::regex;

/// Reads digits, plain or full-width, after an optional sign. Too large a number saturates.
#[inline]
pub fn parse_integer(text: &str) -> Option<i64> {
    if let [digit @ b'0'..=b'9'] = text.as_bytes() {
        return Some(i64::from(digit - b'0'));
    }
    let (sign, digits) = match text.strip_prefix(['-', '−', '–', '－']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix(['+', '＋']).unwrap_or(text)),
    };
    let size = digits.chars().try_fold(0_i64, |size, character| {
        let digit = match character {
            '０'..='９' => u32::from(character) - u32::from('０'),
            _ => character.to_digit(10)?,
        };
        Some(size.saturating_mul(10).saturating_add(digit.into()))
    })?;
    (!digits.is_empty()).then_some(sign * size)
}

/// Whether a number is written as a judge would write it: ASCII, no plus, no leading zero.
pub fn is_plain(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    text == "0" || (!digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The first whole number in `text` that a signed 32-bit integer cannot hold.
pub fn beyond_32_bits(text: &str) -> Option<String> {
    let numbers = regex!(r"-?\b[0-9]+(?:\.[0-9]+)?\b").find_iter(text).map(|it| it.as_str());
    // Digits that start with 0 are a code, and no number.
    let mut whole = numbers.filter(|it| !it.contains('.') && !it.starts_with('0'));
    whole.find(|it| it.parse::<i32>().is_err()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_spelling() {
        for (text, value) in [("7", 7), ("+1", 1), ("01", 1), ("１２", 12), ("−3", -3), ("–3", -3)]
        {
            assert_eq!(parse_integer(text), Some(value), "{text}");
        }
        assert_eq!(parse_integer(&"9".repeat(40)), Some(i64::MAX));
    }

    #[test]
    fn refuses_what_is_no_whole_number() {
        for text in ["", "-", "+", "--1", "-+1", "1.0", "1e3", "1a", "a"] {
            assert_eq!(parse_integer(text), None, "{text}");
        }
    }

    #[test]
    fn a_fraction_or_a_code_is_not_beyond_32_bits() {
        let fitting =
            "-2147483648 2147483647 0.12345678901 12345678901.5 012345678901 A12345678901";
        assert_eq!(beyond_32_bits(fitting), None);
        assert_eq!(beyond_32_bits("1 2147483648.").as_deref(), Some("2147483648"));
    }

    #[test]
    fn only_a_judges_spelling_is_plain() {
        assert!(["0", "10", "-1"].into_iter().all(is_plain));
        assert!(!["00", "-0", "01", "+1", "−1", "１"].into_iter().any(is_plain));
    }
}
