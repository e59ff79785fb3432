//! Results as people and programs read them.

pub mod class;
pub mod diff;
pub mod json;
pub mod narration;
pub mod style;
pub mod terminal;
