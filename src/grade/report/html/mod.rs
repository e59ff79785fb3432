//! Pages that need no other file. The templates escape all markup, and `text::escape` spells out
//! whatever would be invisible.

mod blocks;
mod class;
mod feedback;

pub use class::render;
pub use feedback::{feedback_pages, is_feedback_page};
