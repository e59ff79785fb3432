//! A test case: one input for a program.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

/// The one meaning of "smaller". Two sizes are compared number by number. A game counts its steps,
/// then its set-up, and then breaks ties in favour of what is easiest to read.
pub type Size = Vec<u64>;

/// To the checker a case is its text, and two are equal if that is. It also carries whatever its
/// exercise made it from, so that the exercise need not parse it again. Clones are cheap.
#[derive(Clone)]
pub struct TestCase(Arc<Shared<dyn Data>>);

struct Shared<D: ?Sized> {
    /// Written on demand: a search looks at the size of most cases and no more.
    input: OnceLock<String>,
    data: D,
}

trait Data: Any + fmt::Display + Send + Sync {}

impl<T: Any + fmt::Display + Send + Sync> Data for T {}

impl TestCase {
    /// `data` must display as the input, in the exercise's exact layout.
    pub fn new(data: impl Any + fmt::Display + Send + Sync) -> Self {
        Self(Arc::new(Shared { input: OnceLock::new(), data }))
    }

    /// How many numbers and words its input has.
    pub fn value_count(&self) -> usize {
        self.input().split_whitespace().count()
    }

    pub fn input(&self) -> &str {
        self.0.input.get_or_init(|| self.0.data.to_string())
    }

    /// What it was made from. Only the exercise that made it may ask.
    pub fn data<T: Any>(&self) -> &T {
        let data: &dyn Any = &self.0.data;
        data.downcast_ref().expect("a case goes back only to the exercise that made it")
    }
}

impl PartialEq for TestCase {
    fn eq(&self, other: &Self) -> bool {
        self.input() == other.input()
    }
}

impl Eq for TestCase {}

impl fmt::Debug for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.input().fmt(f)
    }
}
