//! The result of a diagnosis.

use crate::check::report::Failure;

pub struct Diagnosis {
    pub failures: Vec<Failure>,
    /// How many failed cases start with none of those faults.
    pub other_failures: usize,
    /// Whether a program with just the named mistakes would have done the same in every case.
    pub is_explained: bool,
}
