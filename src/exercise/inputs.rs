//! How an exercise's test cases are generated, and how they are shrunk.

use super::case::{Size, TestCase};
use super::oracle::BoxError;
use super::random::{self, Rng};
use super::reach::Reach;

/// All the values that one name has in an input.
pub struct NamedValues {
    pub name: String,
    pub is_list: bool,
    /// Whether it names one value in each of several lines or records.
    pub is_repeated: bool,
    pub values: Vec<String>,
}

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

    /// Whether [`Self::random`] can give every input that is allowed, and no other.
    fn are_all_known(&self) -> bool {
        false
    }

    /// Up to `count` random cases, the same for the same seed.
    fn draw(&self, seed: u64, count: usize) -> Result<Vec<TestCase>, BoxError> {
        Ok(random::draw(seed, count, |rng| self.random(rng)))
    }

    /// `None` unless the exercise guesses its inputs.
    fn reach(&self, _case: &TestCase) -> Option<Reach> {
        None
    }

    /// Guesses that go further than any other cases. They are run only if all those pass.
    fn beyond(&self, _seed: u64) -> Result<Vec<TestCase>, BoxError> {
        Ok(Vec::new())
    }

    fn size(&self, case: &TestCase) -> Size;

    /// Cases that are like `case` and may be smaller. Those that remove the most come first.
    fn shrink_candidates(&self, case: &TestCase) -> Vec<TestCase>;

    /// Cases that are like `case`, and need not be smaller.
    fn variations(&self, case: &TestCase) -> Vec<TestCase> {
        self.shrink_candidates(case)
    }

    /// The values that the exercise has names for.
    fn named_values(&self, _case: &TestCase) -> Vec<NamedValues> {
        Vec::new()
    }

    /// The ways in which a case can be large. An export holds the largest case by each.
    fn measures(&self, case: &TestCase) -> Vec<usize> {
        vec![case.input().len()]
    }
}
