//! A source on its way to a compiler or a runtime, and the way back from what those say to its own
//! lines. All that needs no toolchain is here, so that a browser shares it.

mod cause;
mod csharp;
mod errors;
pub mod function_form;
mod imports;
pub mod javascript;
pub mod node_environment;
mod paths;
pub mod python;

pub use cause::Cause;
pub use csharp::removed_using;
pub use errors::error_lines;
pub use imports::may_be_broken;
pub use paths::{FOLDER, Staging, path_pattern};
