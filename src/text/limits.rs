//! How large a game's input may be. docs/input.md lists these.

/// The most cards, words, moves or rounds in one game.
pub const MAX_ITEMS: usize = 10_000_000;
pub const MAX_TOKEN_BYTES: usize = 1024;
pub const MAX_SETUP_BYTES: usize = 256 << 20;
