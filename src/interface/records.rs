//! The records that mutant schemata and traced copies print among a program's own output. Whatever
//! reshapes an output leaves them in their places.

use regex_lite::Regex;

use crate::text::regex;

/// The byte 3 says that mutant schemata have run out of steps.
pub fn pattern() -> &'static Regex {
    regex!("\x01[0-9][^\x01\x02\n]*\x02|\x03")
}

/// Of the record at the start of `bytes`, or else 0.
pub fn length_of_first(bytes: &[u8]) -> usize {
    match bytes {
        [3, ..] => 1,
        [1, b'0'..=b'9', rest @ ..] => {
            let end = rest.iter().position(|byte| b"\x01\x02\n".contains(byte));
            end.filter(|&end| rest[end] == 2).map_or(0, |end| end + 3)
        }
        _ => 0,
    }
}
