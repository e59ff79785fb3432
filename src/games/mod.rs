//! The games: a folder each, seen by the rest of the program through traits.
//! Nothing here touches a file, a clock or a process.

mod checkable;
#[cfg(test)]
mod conformance;
pub mod errors;
pub mod memory;
mod message;
pub mod model;
pub mod package;
pub mod random;
pub mod rps;
pub mod typing;

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;

pub use checkable::{BlankLines, Checkable, Layout, Silence, Size};
pub use message::{Message, Template, fits_between, pieces};

use crate::text::{self, Mode, Reader};

/// An exercise as its judge sets it.
pub trait Exercise: 'static {
    /// A whole game, set-up and steps. It displays as the exercise's input, in its exact layout.
    type Record: Clone + Debug + Display + Eq + Hash + Send + Sync;

    const ID: GameId;
    /// The rules in Markdown.
    const RULES: &'static str;
    /// The inputs of the published examples.
    const EXAMPLES: &'static [&'static str];
    /// The headings for a [`Step`]'s label, input and state.
    const HEADINGS: [&'static str; 3];

    /// Be the exercise's program.
    fn run(reader: &mut Reader<'_>, out: &mut impl Write) -> Result<(), text::Error>;

    fn read(reader: &mut Reader<'_>) -> Result<Self::Record, text::Error>;

    /// What a right program prints.
    fn output(record: &Self::Record) -> Vec<Message>;

    fn narrate(record: &Self::Record) -> Narration;

    /// Reads a game that keeps to the exercise's limits and exact layout.
    fn parse(input: &str) -> Result<Self::Record, text::Error> {
        Self::read(&mut Reader::new(input.as_bytes(), Mode { strict: true, live: false }, drop))
    }

    fn examples() -> Vec<Self::Record> {
        let parse = |input: &&str| Self::parse(input).expect("the published examples are valid");
        Self::EXAMPLES.iter().map(parse).collect()
    }
}

/// A game told step by step.
pub struct Narration {
    pub steps: Vec<Step>,
    /// What is left to say after the last step.
    pub notes: Vec<String>,
}

pub struct Step {
    /// Such as `move 3`.
    pub label: String,
    pub input: String,
    /// The index of the input's line, in the exercise's layout.
    pub input_line: usize,
    /// The state before the step.
    pub state: String,
    pub rule: String,
    /// This step's part of the output. All steps' parts together are the whole output.
    pub printed: String,
    /// What holds at this step, each worded to follow "only when". These are the edges that the
    /// generated games aim at, and the clues to a mistake that has no model.
    pub facts: Vec<&'static str>,
}

/// The descriptions of those `candidates` that hold.
fn facts<const N: usize>(candidates: [(bool, &'static str); N]) -> Vec<&'static str> {
    candidates.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).collect()
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum, serde::Serialize,
)]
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
    pub fn all() -> &'static [Self] {
        <Self as clap::ValueEnum>::value_variants()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Typing => "typing",
            Self::Memory => "memory",
            Self::Rps => "rps",
        }
    }
}

impl Display for GameId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// Evaluates `$body` with `$Game` naming the type of the game `$id`.
macro_rules! with_game {
    ($id:expr, $Game:ident => $body:expr) => {
        match $id {
            $crate::games::GameId::Typing => {
                type $Game = $crate::games::typing::Typing;
                $body
            }
            $crate::games::GameId::Memory => {
                type $Game = $crate::games::memory::Memory;
                $body
            }
            $crate::games::GameId::Rps => {
                type $Game = $crate::games::rps::Rps;
                $body
            }
        }
    };
}
pub(crate) use with_game;
