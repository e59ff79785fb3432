//! Bytes to tokens with positions, for input as people really save it, and text made safe to show.

mod array;
mod changes;
mod cursor;
mod decode;
mod error;
mod escape;
mod letters;
mod limits;
mod number;
mod patterns;
mod phrases;
mod reader;
mod shell;

pub use changes::changes;
pub use error::{Error, Invalid};
pub use escape::{escape, escape_bytes, escape_lines, is_invisible};
pub use letters::{is_letter, is_mark};
pub use number::parse_integer;
pub(crate) use patterns::regex;
pub use patterns::{capture, is_word_character, line_start, words};
pub use phrases::{count, elide, first_few, hex, list, near_difference, on_one_line};
pub use reader::{Mode, Notice, Reader, Split};
pub use shell::{quote, quote_path};
