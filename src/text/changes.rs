//! What has changed between two rows of pieces of text, such as words or lines.

use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

/// All diffs go through here. The library's code is generic, so each other use of it would add a
/// copy to the page's download.
pub fn changes(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut hook, old, 0..old.len(), new, 0..new.len());
    hook.into_inner().into_inner().into_ops()
}
