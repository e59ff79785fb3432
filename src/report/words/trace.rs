//! What a program did.

use crate::check::trace::EndlessLoop;

pub fn endless_loop(_: &EndlessLoop) -> String {
    String::new()
}
