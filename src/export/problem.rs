//! An exercise as plain text, which is all that a format needs to know of it.

use super::error::Error;
use super::selection::{self, Selection, Solved};
use super::statement::Statement;
use crate::exercise::{Exercise, Message, Package, Tolerances};

/// Far more than any test needs, so that a busy judge or a slow runtime fails nobody.
const SECONDS: usize = 3;
/// A busy judge makes a program wait for each reply, and that counts against its wall time.
const REPLIES_PER_SECOND: usize = 300;
const MEMORY_LIMIT_MIB: u64 = 512;

pub struct Problem<'a> {
    pub name: &'a str,
    pub seed: u64,
    pub package: Package<'a>,
    pub tolerances: Tolerances,
    pub is_interactive: bool,
    pub examples: Vec<Test>,
    pub secrets: Vec<Test>,
    /// How many known mistakes are sure to fail a test.
    pub mistakes_caught: usize,
}

pub struct Test {
    pub input: String,
    pub answer: String,
    /// How many of the input's last lines each wait for a line of the answer.
    pub replies: usize,
}

impl<'a> Problem<'a> {
    pub(super) fn new(
        exercise: &'a dyn Exercise,
        seed: u64,
        most_tests: fn(Option<f64>) -> usize,
    ) -> Result<Self, Error> {
        let name = exercise.name();
        let mut package = exercise.package().ok_or_else(|| Error::NoPackage(name.to_owned()))?;
        let Selection { examples, secrets, mistakes_caught, wrong_solutions } =
            selection::select(exercise, seed, most_tests(package.time_limit))
                .map_err(Error::Exercise)?;
        package.wrong_solutions.extend(wrong_solutions);
        let test = |Solved { case, expected }: &Solved| Test {
            input: case.input().to_owned(),
            answer: Message::lines(expected),
            replies: exercise.replies(case).unwrap_or(0),
        };
        Ok(Self {
            name,
            seed,
            package,
            tolerances: exercise.answer_key().tolerances(),
            is_interactive: secrets.iter().any(|test| exercise.replies(&test.case).is_some()),
            examples: examples.iter().map(test).collect(),
            secrets: secrets.iter().map(test).collect(),
            mistakes_caught,
        })
    }

    pub fn statement(&self) -> Statement<'_> {
        Statement::new(&self.package.statement)
    }

    /// For a judge that shows the samples itself. A game's example is only one of those, but a
    /// teacher's may explain it.
    pub fn statement_beside_samples(&self) -> Statement<'_> {
        match self.package.source {
            Some(_) => self.statement().without("Example"),
            None => self.statement(),
        }
    }

    pub fn memory_limit_mib(&self) -> u64 {
        self.package.memory_limit.unwrap_or(MEMORY_LIMIT_MIB)
    }

    pub fn time_limit_seconds(&self) -> usize {
        if let Some(seconds) = self.package.time_limit {
            return seconds.ceil() as usize;
        }
        let most_replies = self.tests().map(|(_, _, test)| test.replies).max().unwrap_or(0);
        SECONDS + most_replies.div_ceil(REPLIES_PER_SECOND)
    }

    /// Each test with its group, `sample` or `secret`, and its number in that group.
    pub fn tests(&self) -> impl Iterator<Item = (&'static str, usize, &Test)> {
        let groups = [("sample", &self.examples), ("secret", &self.secrets)].into_iter();
        groups.flat_map(|(group, tests)| (1..).zip(tests).map(move |(at, test)| (group, at, test)))
    }
}
