//! The three built-in exercises, a folder each.

mod built_in;
#[cfg(test)]
mod conformance;
mod cuts;
pub mod errors;
pub mod memory;
mod model;
mod programs;
pub mod rps;
pub mod typing;

use std::fmt;
use std::io::Write;

use crate::exercise::{Exercise, TestCase};
use crate::text::{Error, Reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "system", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum GameId {
    /// Type words a key at a time (Aizu Online Judge 2676)
    Typing,
    /// Find the pairs on a board (SoftUni "Memory Game")
    Memory,
    /// Rock-paper-scissors (ZeroJudge h026)
    Rps,
}

impl GameId {
    pub const ALL: [Self; 3] = [Self::Typing, Self::Memory, Self::Rps];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.exercise().name()
    }

    pub fn exercise(self) -> &'static dyn Exercise {
        match self {
            Self::Typing => &typing::GAME,
            Self::Memory => &memory::GAME,
            Self::Rps => &rps::GAME,
        }
    }

    /// The rules in Markdown.
    pub fn rules(self) -> String {
        self.exercise().package().expect("every game has a package").statement
    }

    /// Reads an input as leniently as `reader` allows.
    pub fn read(self, reader: &mut Reader<'_>) -> Result<TestCase, Error> {
        match self {
            Self::Typing => typing::read(reader).map(TestCase::new),
            Self::Memory => memory::read(reader).map(TestCase::new),
            Self::Rps => rps::read(reader).map(TestCase::new),
        }
    }

    /// Be the exercise's program.
    pub fn run(self, reader: &mut Reader<'_>, out: &mut impl Write) -> Result<(), Error> {
        match self {
            Self::Typing => typing::run(reader, out),
            Self::Memory => memory::run(reader, out),
            Self::Rps => rps::run(reader, out),
        }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
