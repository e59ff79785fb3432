//! Bytes to tokens with positions, for input as people really save it, and text made safe to show.

mod array;
mod changes;
mod cursor;
mod decode;
mod error;
mod escape;
mod file_names;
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
pub use file_names::{is_device, is_zip};
pub use letters::{is_letter, is_mark};
pub use number::{beyond_32_bits, parse_integer};
pub(crate) use patterns::regex;
pub use patterns::{capture, is_word_character, line_start, words};
pub use phrases::{count, elide, first_few, hex, list, near_difference, on_one_line};
pub use reader::{Mode, Notice, Reader, Split};
pub use shell::{quote, quote_path};
