//! The small edits that may mend a file, with one file for each family.

mod blocks;
mod brackets;
mod indentation;
mod names;
mod punctuation;
mod quotes;
mod semicolons;

use super::broken::Broken;
use super::edit::Edit;

pub fn all(file: &Broken) -> Vec<Edit> {
    let families = [
        quotes::edits,
        names::edits,
        brackets::edits,
        blocks::edits,
        semicolons::edits,
        punctuation::edits,
        indentation::edits,
    ];
    families.iter().flat_map(|family| family(file)).collect()
}
