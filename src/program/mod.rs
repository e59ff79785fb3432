//! Someone else's program: its build, limits and confinement. Knows no exercise.
//!
//! A [`Solution`] is the checker's `Builder`. It turns a source or a command into a `Recipe` (`languages`,
//! `command`), by way of `toolchain`, `build` and `cache`. The `Program` that comes of it is the
//! checker's `Runner`. It starts each run in a `workspace` or hands it to a `warm` worker, and
//! either way `supervise` sees the run through, with a `Conversation` for the input and a
//! `watchdog` for the limits. All that differs between systems is in `platform`.

mod access;
mod build;
mod cache;
mod cleanup;
mod command;
mod error;
mod languages;
mod launch;
mod options;
mod parallel;
mod parse;
mod platform;
mod recipe;
mod recorded;
mod runner;
mod scratch;
mod solution;
mod source;
mod supervise;
#[cfg(test)]
mod tests;
mod toolchain;
mod warm;
mod watchdog;
mod workspace;

pub use cache::remembered;
pub use error::Error;
#[cfg(any(fuzzing, test))]
pub use languages::inspect_as_everything;
pub use languages::{has_java_main, local_includes};
pub use options::{Cancel, Options};
pub use parallel::{all_cores, map_in_parallel};
pub use parse::parse;
pub use recorded::Recorded;
pub use solution::Solution;
pub use source::{LARGEST_SOURCE, read_all, read_source, read_text, too_large};
pub use workspace::confinement;

/// Makes Ctrl-C and the like end every program and remove every scratch folder before we die.
pub fn end_children_on_interrupt() {
    // Without the handler we can still work, and the kernel's limits end what is left.
    let _ = platform::on_interrupt(cleanup::clean_up_everything);
}
