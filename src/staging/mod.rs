//! A source on its way to a compiler or a runtime, and the way back from what those say to its own
//! lines. All that needs no toolchain is here, so that a browser shares it.

mod cause;
mod errors;
pub mod function_form;
pub mod javascript;
pub mod node_environment;
mod paths;
pub mod python;

pub use cause::Cause;
pub use errors::error_lines;
pub use paths::{FOLDER, Staging, path_pattern};
