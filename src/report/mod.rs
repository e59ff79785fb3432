//! Results as people and programs read them.

#[cfg(feature = "system")]
pub mod class;
pub mod diff;
pub mod json;
pub mod narration;
pub mod source_line;
pub mod style;
pub mod terminal;
pub mod wording;
