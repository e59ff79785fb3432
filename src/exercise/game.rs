//! What we know of a built-in game because we wrote its rules, and cannot know of other exercises.

use super::case::TestCase;
use super::message::Template;
use super::mistake::Models;
use super::step::Narration;

pub trait GameDetails {
    /// Lower-case text that gives away a program for this game.
    fn phrases(&self) -> &[&str];

    /// The kinds of line that can be recognised by their words.
    fn templates(&self) -> &[Template];

    fn blank_lines(&self) -> BlankLines;

    /// For a dialogue, how many of the input's last lines wait for a line of output each.
    fn replies(&self, case: &TestCase) -> Option<usize>;

    fn narrate(&self, case: &TestCase) -> Narration;

    fn models(&self) -> &dyn Models;

    fn unspecified(&self) -> Vec<Unspecified>;

    /// Cases that have `word` in them, if the game has a place for such a word.
    fn cases_with(&self, word: &str) -> Vec<TestCase>;

    /// The case with a similar word in place of `sentinel`, where the game lets a program keep a
    /// word of its own to mark things with.
    fn without_sentinel(&self, case: &TestCase, sentinel: &str) -> TestCase;

    /// The case stopped early at each point where it can be, shortest first.
    fn beginnings(&self, case: &TestCase) -> Vec<TestCase>;

    /// The case's input in each other layout that a program might expect, always in one order.
    fn other_layouts(&self, case: &TestCase) -> Vec<OtherLayout>;
}

/// Where the exercise's judge skips empty lines of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankLines {
    AtTheEnd,
    AtBothEnds,
    Anywhere,
}

/// A description that is worded to follow "when", and an input in that layout.
pub type OtherLayout = (&'static str, String);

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
