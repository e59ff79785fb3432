//! The typing game.

mod cases;
mod mistakes;
mod model;
mod narrate;
mod package;
mod plan;
mod protocol;
mod rates;
pub mod rules;
mod shrink;

use std::io::Write;

pub use protocol::Record;

use super::model::{Model, Prediction};
use super::random::Rng;
use super::{Checkable, Exercise, GameId, Layout, Message, Narration, Size, Template};
use crate::text::{Error, Reader};

pub struct Typing;

impl Exercise for Typing {
    type Record = Record;

    const ID: GameId = GameId::Typing;
    const RULES: &'static str = include_str!("../../../docs/rules/typing.md");
    const EXAMPLES: &'static [&'static str] = &[
        include_str!("../../../examples/typing-1.in"),
        include_str!("../../../examples/typing-2.in"),
    ];
    const HEADINGS: [&'static str; 3] = ["Step", "Input", "State before"];

    fn run(reader: &mut Reader<'_>, out: &mut impl Write) -> Result<(), Error> {
        protocol::run(reader, out)
    }

    fn read(reader: &mut Reader<'_>) -> Result<Record, Error> {
        protocol::read(reader)
    }

    fn output(record: &Record) -> Vec<Message> {
        protocol::output(record)
    }

    fn narrate(record: &Record) -> Narration {
        narrate::narrate(record)
    }
}

impl Checkable for Typing {
    type Behaviour = model::Behaviour;

    const STATE_NAME: &'static str = "state";
    const TEMPLATES: &'static [Template] = &[protocol::PROMPT, protocol::CLEAR, protocol::OVER];
    const PHRASES: &'static [&'static str] = &["game clear", "! game", "\"? ", "'? "];
    const LAYOUTS: &'static [Layout<Record>] = mistakes::LAYOUTS;

    fn smallest() -> Record {
        cases::smallest()
    }

    fn aimed() -> Vec<Record> {
        cases::aimed()
    }

    fn small() -> Vec<Record> {
        cases::small()
    }

    fn random(rng: &mut Rng) -> Record {
        cases::random(rng)
    }

    fn size(record: &Record) -> Size {
        shrink::size(record)
    }

    fn simpler(record: &Record) -> Vec<Record> {
        shrink::simpler(record)
    }

    fn beginnings(record: &Record) -> Vec<Record> {
        shrink::beginnings(record)
    }

    fn models() -> Vec<Model<Self::Behaviour>> {
        mistakes::models()
    }

    fn predict(behaviour: &Self::Behaviour, record: &Record) -> Prediction {
        behaviour.predict(record)
    }

    fn games_with(word: &str) -> Vec<Record> {
        cases::games_with(word)
    }

    fn replies(record: &Record) -> Option<usize> {
        Some(record.keys.len())
    }
}
