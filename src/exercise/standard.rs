//! What makes an output right, where that is not simply being the expected one.

use super::case::TestCase;

/// An error of ours or of the machine, such as a reference solution that cannot be started. It is
/// never the fault of the program that is being checked.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// How far an output may differ from the expected one. By default, only in spaces at the start and
/// the end of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leeway {
    /// Only the words count, and not how they are spread over lines.
    pub by_words: bool,
    pub any_order: bool,
    /// Spaces at the start of a line count, as in a picture.
    pub keep_indentation: bool,
    /// By how much a decimal may be off: outright, or as a share of the expected one.
    pub tolerance: f64,
    pub relative_tolerance: f64,
}

impl Leeway {
    pub fn has_tolerance(self) -> bool {
        self.tolerance > 0.0 || self.relative_tolerance > 0.0
    }
}

/// What a run on one test case is held to.
#[derive(Clone, Copy)]
pub enum Standard<'a> {
    ExpectedOutput,
    /// The expected output is one of several right ones.
    Checker(&'a dyn Checker),
    /// No output is known to be right, so the program only has to end normally.
    NormalEnd,
}

pub trait Checker: Sync {
    /// What is wrong with `output`, if anything is.
    fn objection(
        &self,
        case: &TestCase,
        expected: &str,
        output: &str,
    ) -> Result<Option<String>, BoxError>;
}
