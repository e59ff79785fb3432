//! What the languages share. Nothing here knows which languages there are.

mod build;
pub mod cache;
mod context;
mod installation;
pub mod messages;
pub mod native;
mod parse;
pub mod project;
mod table;

pub use build::{Build, BuildError, abridged, as_author, executable_name, staged, texts_of};
pub use context::{BuildMode, Context, Purpose, Workshop};
pub use installation::{Environment, Installation, Query, follow_up};
pub use messages::Error;
pub use parse::parse_with;
pub use table::{KeyboardUse, Recipe, Toolchain};
