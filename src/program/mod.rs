//! Someone else's program: its language, build, limits and confinement. Knows no game.
//!
//! [`prepare`] turns a [`Target`] into a `Recipe` (`languages`, `command`), by way of `toolchain`,
//! `build` and `cache`. [`Program::run`] starts it in a `cell` or hands it to a `warm` worker, and
//! either way `supervise` sees the run through, with a `conversation` for the input and a
//! `watchdog` for the limits. All that differs between systems is in `platform`.

mod access;
mod build;
mod cache;
mod cell;
mod cleanup;
mod command;
mod conversation;
mod error;
mod language;
mod languages;
mod launch;
mod options;
mod platform;
mod prepared;
mod recipe;
mod run;
mod scratch;
mod source;
mod supervise;
#[cfg(test)]
mod tests;
mod toolchain;
mod warm;
mod watchdog;

pub use cell::confinement;
pub use cleanup::end_children_on_interrupt;
pub use error::Error;
pub use language::Language;
#[cfg(any(fuzzing, test))]
pub use languages::inspect_as_everything;
pub use options::{Cancel, Limits, Options, Target};
pub use prepared::{Note, Prepared, Program, prepare};
pub use run::{Crash, Dialogue, Ending, Run, Script, Start, Wake};
pub use source::read_source;
