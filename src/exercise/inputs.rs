//! How an exercise's test cases are generated, and how they are shrunk.

use super::case::{Size, TestCase};
use super::oracle::BoxError;
use super::random::{self, Rng};

pub trait Inputs {
    /// Those of the statement.
    fn examples(&self) -> Vec<TestCase>;

    /// The smallest case there is.
    fn smallest(&self) -> Option<TestCase>;

    /// The cases that every check runs, whatever its seed.
    fn edge_cases(&self) -> Vec<TestCase>;

    /// Those of the edge cases that were chosen to catch a mutant, so an export should have them.
    fn key_cases(&self) -> Vec<TestCase> {
        Vec::new()
    }

    /// Tiny cases, enumerated. There are too many to run, but a search for a minimum can try them.
    fn small(&self) -> Vec<TestCase>;

    fn random(&self, rng: &mut Rng) -> Option<TestCase>;

    /// Up to `count` random cases, the same for the same seed.
    fn draw(&self, seed: u64, count: usize) -> Result<Vec<TestCase>, BoxError> {
        Ok(random::draw(seed, count, |rng| self.random(rng)))
    }

    fn size(&self, case: &TestCase) -> Size;

    /// Cases that are like `case` and may be smaller. Those that remove the most come first.
    fn shrink_candidates(&self, case: &TestCase) -> Vec<TestCase>;

    /// The ways in which a case can be large. An export holds the largest case by each.
    fn measures(&self, case: &TestCase) -> Vec<usize> {
        vec![case.input().len()]
    }
}
