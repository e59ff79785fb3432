//! Why a program gets no verdict in a browser.

use crate::exercise::BoxError;

/// `what` completes "it …".
pub fn unsupported(name: &str, what: &str) -> BoxError {
    let problem = format!("This page cannot run {name} as a judge would, because it {what}.");
    format!("{problem} The command-line version of Turnwise has no such limit.").into()
}
