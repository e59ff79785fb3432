//! A game as plain text, which is all that a format needs to know of it.

use super::selection::{self, Selection};
use super::statement::Statement;
use crate::games::package::{Packaged, Programs};
use crate::games::{Checkable, GameId, Message};

/// Far more than any test needs, so that a busy judge or a slow runtime fails nobody.
const SECONDS: usize = 3;
/// A busy judge makes a program wait for each reply, and that counts against its wall time.
const REPLIES_PER_SECOND: usize = 300;
pub const MEMORY_LIMIT_MIB: u32 = 512;

pub struct Problem {
    pub game: GameId,
    pub seed: u64,
    pub statement: Statement,
    pub source: &'static str,
    pub programs: Programs,
    pub is_interactive: bool,
    pub examples: Vec<Test>,
    pub secrets: Vec<Test>,
    /// How many modelled mistakes are sure to fail a test.
    pub mistakes_caught: usize,
}

pub struct Test {
    pub input: String,
    pub answer: String,
    /// How many of the input's last lines each wait for a line of the answer.
    pub replies: usize,
}

pub fn is_interactive<G: Checkable>() -> bool {
    G::replies(&G::smallest()).is_some()
}

impl Problem {
    pub(super) fn new<G: Packaged>(seed: u64, most_tests: usize) -> Self {
        let Selection { secrets, mistakes_caught } = selection::select::<G>(seed, most_tests);
        let test = |game: &G::Record| Test {
            input: game.to_string(),
            answer: Message::lines(&G::output(game)),
            replies: G::replies(game).unwrap_or(0),
        };
        Self {
            game: G::ID,
            seed,
            statement: Statement::new(G::RULES),
            source: G::SOURCE,
            programs: G::PROGRAMS,
            is_interactive: is_interactive::<G>(),
            examples: G::examples().iter().map(test).collect(),
            secrets: secrets.iter().map(test).collect(),
            mistakes_caught,
        }
    }

    pub fn time_limit_seconds(&self) -> usize {
        let most_replies = self.tests().map(|(_, _, test)| test.replies).max().unwrap_or(0);
        SECONDS + most_replies.div_ceil(REPLIES_PER_SECOND)
    }

    /// Each test with its group, `sample` or `secret`, and its number in that group.
    pub fn tests(&self) -> impl Iterator<Item = (&'static str, usize, &Test)> {
        [("sample", &self.examples), ("secret", &self.secrets)]
            .into_iter()
            .flat_map(|(group, tests)| (1..).zip(tests).map(move |(at, test)| (group, at, test)))
    }
}
