//! Why a program gets no verdict in a browser.

use crate::exercise::BoxError;

/// `what` completes "it …".
pub fn unsupported(name: &str, what: &str) -> BoxError {
    format!(
        "A browser cannot run {name} as a judge would, because it {what}. The command line can."
    )
    .into()
}
