//! The memory game.

mod board;
mod cases;
mod markers;
mod mistakes;
mod model;
mod narrate;
mod package;
mod protocol;
pub mod rules;
mod shrink;
mod silences;
mod story;

use std::io::Write;

pub use protocol::Record;

use super::model::{Model, Prediction};
use super::random::Rng;
use super::{
    BlankLines, Checkable, Exercise, GameId, Layout, Message, Narration, Silence, Size, Template,
};
use crate::text::{Error, Reader};

pub struct Memory;

impl Exercise for Memory {
    type Record = Record;

    const ID: GameId = GameId::Memory;
    const RULES: &'static str = include_str!("../../../docs/rules/memory.md");
    const EXAMPLES: &'static [&'static str] = &[
        include_str!("../../../examples/memory-1.in"),
        include_str!("../../../examples/memory-2.in"),
        include_str!("../../../examples/memory-3.in"),
    ];
    const HEADINGS: [&'static str; 3] = ["Move", "Input", "Board before (index:card)"];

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

impl Checkable for Memory {
    type Behaviour = model::Behaviour;

    const STATE_NAME: &'static str = "board";
    const TEMPLATES: &'static [Template] =
        &[protocol::MATCH, protocol::MISS, protocol::CHEAT, protocol::WON, protocol::LOST];
    const PHRASES: &'static [&'static str] = &[
        "congrats",
        "matching element",
        "try again",
        "adding additional",
        "you have won",
        "you lose",
    ];
    const LAYOUTS: &'static [Layout<Record>] = mistakes::LAYOUTS;
    const BLANK_LINES: BlankLines = BlankLines::AtBothEnds;

    fn smallest() -> Record {
        cases::game("a a", &[])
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
        markers::games_with(word)
    }

    fn without_marker(record: &Record, marker: &str) -> Record {
        markers::without_marker(record, marker)
    }

    fn silences() -> Vec<Silence<Record>> {
        silences::all()
    }
}
