//! What the languages that compile to an executable share.
//!
//! The stack may use all of the memory limit, whatever the user's shell says. On Windows and macOS
//! its size is written into the executable. On Linux it is a limit that the process starts with,
//! but after `ulimit -s` nobody can raise that limit again. In that case the program is linked to
//! run its `main` on a thread of its own.

use std::path::Path;

use super::build::executable_name;
use super::context::Context;
use crate::process::{Launch, MIB, platform};

pub const OWN_STACK: (&str, &str) = ("own_stack.c", include_str!("own_stack.c"));

/// How linkers blame a source without naming it.
pub const LINKER_ERRORS: &[&str] =
    &["undefined reference", "ndefined symbol", "multiple definition", "relocation"];

/// The most that an executable asks for. Windows reserves this for every thread, and macOS allows
/// at most twice as much.
pub const LARGEST_STACK: u64 = 256 * MIB;

/// What the linker driver must be told, for a stack of `bytes`.
pub fn stack_flags(bytes: u64) -> Vec<String> {
    if cfg!(windows) {
        return vec![format!("-Wl,--stack,{}", bytes.min(LARGEST_STACK))];
    }
    if cfg!(target_os = "macos") {
        return vec![format!("-Wl,-stack_size,{:#x}", bytes.min(LARGEST_STACK))];
    }
    if !platform::caps_stack_below(bytes) {
        return Vec::new();
    }
    vec![format!("-DTURNWISE_STACK={bytes}"), OWN_STACK.0.into(), "-Wl,--wrap=main".into()]
}

/// Starts the executable in a build's folder.
pub fn launch(context: &Context, folder: &Path) -> Launch {
    let (program, stack) = (folder.join(executable_name()), context.options.limits.memory);
    Launch { program, stack, ..context.launch() }.reading([folder])
}
