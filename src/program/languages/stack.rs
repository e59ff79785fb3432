//! A native program's stack, which may use all of the memory limit whatever the user's shell says.
//!
//! That is mostly a matter of the limit that a process starts with. But after `ulimit -s`, nobody
//! can raise that limit again. Then the program is linked to run its `main` on a thread of its own.

use crate::program::platform;

pub const FILE: &str = "own_stack.c";
pub const SOURCE: &str = include_str!("../workers/own_stack.c");

/// What the C compiler that links a program must be told, for a stack of `bytes`.
pub fn link_flags(bytes: u64) -> Vec<String> {
    if !platform::caps_stack_below(bytes) {
        return Vec::new();
    }
    vec![format!("-DTURNWISE_STACK={bytes}"), FILE.into(), "-Wl,--wrap=main".into()]
}
