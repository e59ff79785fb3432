//! Results as people and programs read them.

pub mod narration;
pub mod style;
