//! How large a description and its inputs may be. docs/description.md lists these.

pub const MOST_LINES: usize = 200;
pub const LONGEST_LINE: usize = 1000;
/// Of blocks in blocks, of lists in lists, and of brackets in brackets.
pub const DEEPEST: usize = 8;
pub const MOST_NAMES: usize = super::syntax::NameSet::BITS as usize;
pub const MOST_LETTERS_IN_A_CLASS: usize = 30_000;
/// To read an input, each value of a hidden number is tried.
pub const MOST_HIDDEN_VALUES: usize = 50;
/// In one input.
pub const MOST_FILES: usize = 100;

/// Enough for any 64-bit number. The decimals count too.
pub const MOST_DIGITS: u32 = 20;
pub const MOST_DECIMALS: u32 = 9;

/// Numbers, letters and lines in the largest input that a description may allow.
pub const MOST_VALUES: usize = 5_000_000;
/// A generated input is kept smaller, since a check has to stay quick.
pub const MOST_GENERATED_VALUES: usize = 500_000;
pub const LONGEST_GENERATED_INPUT: usize = 8 << 20;
