//! Bytes to tokens with positions, for input as people really save it, and text made safe to show.

mod array;
mod changes;
mod cursor;
mod decode;
mod error;
mod escape;
mod letters;
mod number;
mod patterns;
mod reader;
mod shell;

pub use changes::changes;
pub use error::{Error, Invalid};
pub use escape::{
    count, elide, escape, escape_bytes, escape_lines, hex, is_invisible, list, on_one_line,
};
pub use letters::{is_letter, is_mark};
pub use number::parse_integer;
pub(crate) use patterns::regex;
pub use patterns::{capture, words};
pub use reader::{Mode, Notice, Reader, Split};
pub use shell::{quote, quote_path};

/// The most cards, words, moves or rounds in one game.
pub const MAX_ITEMS: usize = 10_000_000;
const MAX_TOKEN_BYTES: usize = 1024;
const MAX_SETUP_BYTES: usize = 256 << 20;
