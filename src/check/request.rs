//! What a check is asked to do, what it says meanwhile, and why it may not get to a verdict.

use super::verdict::Verdict;
use crate::exercise::{BoxError, Exercise, TestCase};

pub const DEFAULT_CASES: usize = 640;

#[derive(Clone, Default)]
pub struct Request<'a> {
    /// Those that the program may be for. If there are several, the check works out which.
    pub exercises: Vec<&'a dyn Exercise>,
    pub seed: u64,
    /// How many test cases to run.
    pub cases: usize,
    /// Adds tests that a student cannot know, drawn with this seed.
    pub secret_seed: Option<u64>,
    /// An input in the exercise's exact layout, to judge in place of all others.
    pub own_input: Option<String>,
    /// Inputs that failed before. They are tried first.
    pub retry: Vec<String>,
    /// Compare bytes.
    pub exact: bool,
    /// Whether each failure gets its whole step table.
    pub traces: bool,
    pub haste: Haste,
}

/// How much a check gives up for an early report. Any haste makes its counts unfit for a mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Haste {
    #[default]
    None,
    /// The largest cases run early, and one run over a limit is enough.
    AfterALimit,
    /// Any failure also cuts the suite short if the program starts slowly, since the proof of a
    /// repair has to run it all again.
    AfterAnyFailure,
}

impl<'a> Request<'a> {
    /// The default check.
    pub fn new(exercises: Vec<&'a dyn Exercise>) -> Self {
        Self { exercises, cases: DEFAULT_CASES, ..Self::default() }
    }

    /// The one that a report names, if it names any.
    pub fn exercise_named(&self, name: Option<&str>) -> Option<&'a dyn Exercise> {
        self.exercises.iter().copied().find(|it| Some(it.name()) == name)
    }
}

/// What a check is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// The program is being compiled.
    Building,
    /// The outcome of one of [`Request::retry`].
    Retried { index: usize, passed: bool },
    /// `done` of the suite's `total` cases have run.
    Running { done: usize, total: usize },
    /// The first case has failed, and the report is still some seconds away.
    Failed { verdict: Verdict, case: &'a TestCase },
    /// The failed cases are being shrunk and named.
    Diagnosing,
    /// For the faulty line. It may be found long before `total`.
    Searching { done: usize, total: usize },
    /// The program's steps are being recorded.
    Tracing,
}

pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// Why there is no verdict. A fault of the program is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Machine(#[from] BoxError),
    #[error(
        "cannot tell which game this program plays. Three are built in: name one with --game \
         typing, memory or rps. For any other exercise, give your teacher's handout or \
         its folder with --exercise"
    )]
    UnclearExercise,
    #[error("the file is empty. Has it been saved?")]
    EmptyFile,
    #[error("the input is outside the exercise's limits, so it cannot be judged: {0}")]
    InvalidInput(BoxError),
    #[error("the exercise has an expected output for none of the inputs")]
    NothingToRun,
}
