//! A native program's stack, which may use all of the memory limit whatever the user's shell says.
//!
//! On Windows and macOS its size is written into the executable. On Linux it is a limit that the
//! process starts with, but after `ulimit -s` nobody can raise that limit again. Then the program is
//! linked to run its `main` on a thread of its own.

use crate::program::options::MIB;
use crate::program::platform::{self, CONVENTIONS};

pub const FILE: &str = "own_stack.c";
pub const SOURCE: &str = include_str!("../workers/own_stack.c");

/// In an executable. Windows sets as much aside for every thread, and macOS takes twice this at most.
pub const LARGEST: u64 = 256 * MIB;

/// What the C compiler that links a program must be told, for a stack of `bytes`.
pub fn link_flags(bytes: u64) -> Vec<String> {
    if let Some(flag) = CONVENTIONS.stack_flag {
        return vec![flag(bytes.min(LARGEST))];
    }
    if !platform::caps_stack_below(bytes) {
        return Vec::new();
    }
    vec![format!("-DTURNWISE_STACK={bytes}"), FILE.into(), "-Wl,--wrap=main".into()]
}
