//! Everything about a language that needs a system: its grammar, its tools, its build, its warm
//! worker and its project files.
//!
//! Each language has a folder that fills in one [`common::Toolchain`], using `common`. Its
//! `support/` holds the sources that are built or run beside a program, and its `messages.rs` holds
//! what a student can be told. `list` chooses among the languages, and `msbuild` reads a project
//! format that several of them share.

mod c_family;
pub mod common;
mod csharp;
mod java;
mod javascript;
mod list;
pub mod msbuild;
mod python;
mod rust;
#[cfg(test)]
mod tests;

pub use common::Error;
pub use common::cache::remembered;
pub use common::messages::usual_endings;
pub use list::{all, behind_shim, context, for_any_runtime, gather, of, parse, read_any_crash};
