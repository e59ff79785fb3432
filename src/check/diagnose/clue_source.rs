//! What the search for a counter-example needs to know of clues. A game's come from its steps, and
//! any other exercise's from the text of its tests.

use std::rc::Rc;

use crate::check::condition::Condition;
use crate::check::test_result::TestResult;
use crate::exercise::TestCase;

pub trait ClueSource {
    type Clue: PartialEq;
    /// Cases of each kind that are run for each part of a clue.
    const SEARCHED_CASES: usize;

    /// What holds in all of `failed`, if that tells them from the rest. `all` only ever grows.
    fn best(&mut self, failed: &[Rc<TestResult>], all: &[Rc<TestResult>]) -> Option<Self::Clue>;

    /// How many things must hold together.
    fn parts(clue: &Self::Clue) -> usize;

    /// Whether all of the clue holds in `case`, except for this part.
    fn is_near_miss(&mut self, clue: &Self::Clue, part: usize, case: &TestCase) -> bool;

    /// Whether a case that has been run is a near miss in any part.
    fn lacks(&mut self, clue: &Self::Clue, result: &TestResult) -> bool {
        (0..Self::parts(clue)).any(|part| self.is_near_miss(clue, part, &result.case))
    }

    fn condition(&self, clue: &Self::Clue) -> Condition;
}
