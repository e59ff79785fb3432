//! What a check found. Every kind of report is made from this alone.

use std::collections::BTreeSet;

use super::compare::Difference;
use super::finding::Finding;
use super::run::Crash;
use super::runner::Variable;
use super::source::Source;
use crate::exercise::{Leeway, Mistake, Nouns, Outcome, TestCase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    #[default]
    Accepted,
    /// It ended normally, but no right output is known to compare with.
    Unchecked,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Idle,
    CompileError,
}

impl Verdict {
    /// In words, such as `Wrong answer`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Accepted => "Accepted",
            Self::Unchecked => "Not checked",
            Self::WrongAnswer => "Wrong answer",
            Self::RuntimeError => "Crashed",
            Self::TimeLimit => "Out of time",
            Self::MemoryLimit => "Out of memory",
            Self::OutputLimit => "Too much output",
            Self::Idle => "Fell silent",
            Self::CompileError => "Does not compile",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }

    /// Whether a run reaches this verdict only by being stopped.
    pub(super) fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit | Self::Idle)
    }
}

/// Text that came from the program is as it was printed: whoever shows it must escape it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Its name. Unknown only for a program that does not compile.
    pub exercise: Option<String>,
    pub nouns: Nouns,
    /// A sentence on what the check could not find out.
    pub scope: Option<String>,
    pub source: Source,
    /// Such as `Python 3.11`.
    pub toolchain: String,
    pub verdict: Verdict,
    pub cases: Counts,
    /// Those of the cases for which no right output is known.
    pub unchecked: Counts,
    /// Only if they were asked for, and the exercise can make some.
    pub secret: Option<SecretTests>,
    /// One for each distinct fault, smallest first. One that only a special build shows is last.
    pub failures: Vec<Failure>,
    /// How many of the failed cases show none of those faults first.
    pub other_failures: usize,
    /// Whether the named mistakes account for all that the program did wrong.
    pub is_explained: bool,
    /// How the failed cases of the suite went, but for long outputs, to be set beside a class's.
    pub failed_cases: Vec<(TestCase, Outcome)>,
    pub warnings: Vec<Warning>,
    /// For an input of the user's own.
    pub transcript: Option<Transcript>,
    /// The compiler's message.
    pub compile_error: Option<String>,
    /// Where the fault is, if that was searched for.
    pub finding: Option<Finding>,
}

impl Report {
    /// Each named mistake once, that of the smallest case first.
    pub fn mistakes(&self) -> Vec<&Mistake> {
        let mut seen = BTreeSet::new();
        let named = self.failures.iter().flat_map(|failure| &failure.mistakes);
        named.filter(|mistake| seen.insert(&mistake.id)).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Counts {
    pub run: usize,
    pub failed: usize,
    /// More than `run` if the check stopped early because failures were slow.
    pub planned: usize,
}

/// Tests that a student cannot know. They are among [`Report::cases`] only where they tell more
/// than the others, so that a class's counts mostly are those that each student's check gave.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct SecretTests {
    #[serde(flatten)]
    pub counts: Counts,
    /// Whether the program does so much worse on them that the other tests earn nothing.
    pub outweigh_the_rest: bool,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub case: TestCase,
    pub expected: String,
    /// Bytes that are not UTF-8 are spelled `\xNN`, and a very long output is cut.
    pub actual: String,
    /// Empty unless a name is certain.
    pub mistakes: Vec<Mistake>,
    /// How many of the failed cases start with this fault. If it is hidden, how many show it.
    pub count: usize,
    /// Whether the case is the smallest of those that was found, and not just any.
    pub is_smallest: bool,
    /// Whether another fault comes before this one in every case.
    pub is_hidden: bool,
    /// Whether some of those cases got another verdict.
    pub has_mixed_verdicts: bool,
    pub basis: Basis,
    /// With a checker, it holds the two whole outputs.
    pub difference: Difference,
    /// Unknown if a crash may have lost output that was right.
    pub step: Option<StepNote>,
    pub crash: Option<Crash>,
    /// The uninitialised variable that the result depends on, if there is one.
    pub uninitialised: Option<Variable>,
    /// Sentences that say more: what the failing steps share, how the program behaved.
    pub notes: Vec<String>,
}

/// What a run was held to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    ExpectedOutput(Leeway),
    Checker,
    NormalEnd,
}

impl Failure {
    /// What is true of all its cases, such as `Wrong answer`.
    pub fn title(&self) -> &'static str {
        if self.has_mixed_verdicts { "Failed" } else { self.verdict.title() }
    }
}

/// All that a program printed in one run. Only a flood is cut.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Transcript {
    pub stdout: String,
    pub stderr: String,
}

/// The step at which the output first differs.
#[derive(Clone, Debug, serde::Serialize)]
pub struct StepNote {
    /// Such as `move 1`.
    pub label: String,
    /// The index of its line in the input.
    #[serde(skip)]
    pub input_line: usize,
    /// What the state is, such as `board`.
    #[serde(skip)]
    pub state_name: &'static str,
    /// The state before the step.
    pub state: String,
    pub rule: String,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Warning {
    pub id: &'static str,
    pub message: String,
    /// Whether there is nothing that a student need do about it.
    #[serde(skip)]
    pub is_minor: bool,
}

impl Warning {
    pub fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self { id, message: message.into(), is_minor: false }
    }
}
