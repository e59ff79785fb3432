//! Pages that need no other file. The templates escape all markup, and the types here spell out
//! whatever would be invisible.

mod class;
mod feedback;
mod source;
mod submission;

pub use class::render;
pub use feedback::{feedback_pages, is_feedback_page};

use super::Standing;
use crate::grade::Submission;

fn style_class(submission: &Submission) -> &'static str {
    match Standing::of(submission) {
        Standing::Passed => "passed",
        Standing::Failed => "failed",
        Standing::Unscored => "unscored",
    }
}
