//! What the checker and the exporter know of an exercise. It is a value, chosen at run time.

mod case;
mod message;
mod mistake;
mod package;
pub mod random;
mod standard;
mod step;

pub use case::{Size, TestCase};
pub use message::{Message, Template, fits_between, pieces};
pub use mistake::{MESSAGE_TEXT, Mistake, Models, Outcome, Prediction, Then, WrongPrograms};
pub use package::{FailsWith, Flaw, Package, Programs, SourceFile};
use random::Rng;
pub use standard::{BoxError, Checker, Leeway, Standard};
pub use step::{Narration, Step, facts};

/// The lines that a right program prints.
pub type Expected = Vec<Message>;

/// Only the first four methods are needed. Each of the others makes a report better.
pub trait Exercise: Sync {
    fn name(&self) -> &str;

    /// Reads an input that keeps to the exercise's limits and exact layout.
    fn parse(&self, input: &str) -> Result<TestCase, BoxError>;

    /// For each case, what is expected, or `None` if the exercise refuses it after all. They come
    /// in batches, since it may take a program to find out.
    fn expected(&self, cases: &[TestCase]) -> Result<Vec<Option<Expected>>, BoxError>;

    fn examples(&self) -> Vec<TestCase>;

    fn nouns(&self) -> Nouns {
        Nouns::default()
    }

    /// A sentence on what a check cannot find out, if the exercise lacks inputs or answers.
    fn scope(&self) -> Option<&str> {
        None
    }

    /// Makes sure of the expected outputs of cases that are about to be shown or handed out.
    fn confirm(&self, _cases: &[TestCase]) -> Result<(), BoxError> {
        Ok(())
    }

    fn standard(&self, _case: &TestCase) -> Standard<'_> {
        Standard::ExpectedOutput
    }

    /// Whether a right output is known for the case.
    fn has_answer(&self, case: &TestCase) -> bool {
        !matches!(self.standard(case), Standard::NormalEnd)
    }

    /// Where the case has a half that can be rounded either way, the right outputs. Otherwise none.
    fn roundings(&self, _case: &TestCase) -> Result<Vec<String>, BoxError> {
        Ok(Vec::new())
    }

    fn leeway(&self) -> Leeway {
        Leeway::default()
    }

    /// The smallest case there is.
    fn smallest(&self) -> Option<TestCase> {
        None
    }

    /// The cases that every check runs, whatever its seed.
    fn aimed(&self) -> Vec<TestCase> {
        Vec::new()
    }

    /// Tiny cases, enumerated. There are too many to run, but a search for a minimum can try them.
    fn small(&self) -> Vec<TestCase> {
        Vec::new()
    }

    fn random(&self, _rng: &mut Rng) -> Option<TestCase> {
        None
    }

    /// Up to `count` random cases, the same for the same seed.
    fn draw(&self, seed: u64, count: usize) -> Result<Vec<TestCase>, BoxError> {
        Ok(random::draw(seed, count, |rng| self.random(rng)))
    }

    /// A text that belongs to the exercise, and that students do not have.
    fn secret(&self) -> Option<&str> {
        None
    }

    /// Cases that have `word` in them, if the exercise has a place for such a word.
    fn cases_with(&self, _word: &str) -> Vec<TestCase> {
        Vec::new()
    }

    /// The case with a like word in place of `marker`, where the exercise lets a program keep a
    /// word of its own to mark things with.
    fn without_marker(&self, case: &TestCase, _marker: &str) -> TestCase {
        case.clone()
    }

    fn unspecified(&self) -> Vec<Unspecified> {
        Vec::new()
    }

    fn size(&self, case: &TestCase) -> Size {
        vec![case.input().len() as u64]
    }

    /// Cases that are like `case` and may be smaller, the boldest cuts first.
    fn simpler(&self, _case: &TestCase) -> Vec<TestCase> {
        Vec::new()
    }

    /// The case stopped early at each point where it can be, shortest first.
    fn beginnings(&self, _case: &TestCase) -> Vec<TestCase> {
        Vec::new()
    }

    /// For a dialogue, how many of the input's last lines wait for a line of output each.
    fn replies(&self, _case: &TestCase) -> Option<usize> {
        None
    }

    fn blank_lines(&self) -> BlankLines {
        BlankLines::AtTheEnd
    }

    /// The kinds of line that can be recognised by their words.
    fn templates(&self) -> &[Template] {
        &[]
    }

    /// Lower-case text that gives away a program for this exercise.
    fn phrases(&self) -> &[&str] {
        &[]
    }

    /// The case's input in each other layout that a program might expect, always in one order.
    fn other_layouts(&self, _case: &TestCase) -> Vec<OtherLayout> {
        Vec::new()
    }

    fn narrate(&self, _case: &TestCase) -> Narration {
        Narration::default()
    }

    fn models(&self) -> Option<&dyn Models> {
        None
    }

    fn wrong_programs(&self) -> Option<&dyn WrongPrograms> {
        None
    }

    /// What another judge needs besides the tests.
    fn package(&self) -> Option<Package<'_>> {
        None
    }

    /// The ways in which a case can be large. An export holds the largest case by each.
    fn measures(&self, _case: &TestCase) -> Vec<usize> {
        Vec::new()
    }
}

/// What reports call a test case: when they count it, and when they show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nouns {
    pub test: &'static str,
    pub input: &'static str,
}

impl Nouns {
    pub const GAME: Self = Self { test: "game", input: "game" };
}

impl Default for Nouns {
    fn default() -> Self {
        Self { test: "test", input: "input" }
    }
}

/// Where the exercise's judge skips empty lines of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankLines {
    AtTheEnd,
    AtBothEnds,
    Anywhere,
}

pub struct OtherLayout {
    /// Worded to follow "when".
    pub description: &'static str,
    pub input: String,
}

/// A kind of case for which the exercise does not say what is right. A difference there is a
/// warning, and never a failure.
pub struct Unspecified {
    pub id: &'static str,
    /// Worded to follow "when".
    pub description: &'static str,
    /// Whether a real judge might well try it, so that its warning is worth a student's time.
    pub is_likely: bool,
    pub covers: fn(&TestCase) -> bool,
    /// Those that a check tries.
    pub cases: Vec<TestCase>,
}
