//! Everything about a language that needs no toolchain, so that the browser can use it too.
//!
//! Each language has a folder that fills in one [`spec::Spec`]. `languages.rs` lists them.

mod cause;
mod errors;
mod languages;
mod source;
mod source_file;
pub mod spec;
mod staging;
pub mod syntax;
mod warning;

mod c;
mod cpp;
pub mod csharp;
mod java;
pub mod javascript;
pub mod python;
mod rust;

pub use cause::{Cause, Crash, Place};
pub use errors::{ErrorLines, error_lines, error_places, is_syntax_error, may_be_broken};
pub use languages::{Language, VOCABULARIES};
pub use source::{FILE_BREAK, Source};
pub use source_file::SourceFile;
pub use staging::{FOLDER, Staging, path_pattern};
pub use warning::Warning;
