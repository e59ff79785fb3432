//! What the search needs of a machine, besides what a check does.

use std::time::Duration;

use crate::check::{Builder, Language, Runner, Source};
use crate::exercise::BoxError;
use crate::syntax::Tree;

/// A switch counts steps, so only a run that is stuck in a library takes this long.
pub const LONGEST_SWITCHED_RUN: Duration = Duration::from_millis(750);

/// For each of a compiler's errors, the lines of [`Source::text`] that it names, the main one first.
pub type ErrorLines = Vec<Vec<usize>>;

pub trait Rebuilder: Builder {
    fn parse(&self, language: Language, text: &str) -> Tree;

    /// Whether a sandbox keeps its runs away from the user's files, processes and network.
    fn is_confined(&self) -> bool;

    /// Builds a source that has switches, together with the functions that they call. Its runs
    /// need be no more than a good guess at a real one's, since nothing is claimed from them.
    fn build_switched(
        &self,
        source: &Source,
    ) -> Result<Result<Box<dyn Runner>, ErrorLines>, BoxError>;
}
