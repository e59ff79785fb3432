//! Rock-paper-scissors.

mod cases;
mod mistakes;
mod model;
mod narrate;
mod package;
mod protocol;
pub mod rules;
mod shrink;

use std::io::Write;

pub use protocol::{MAX_ROUNDS, Record};

use super::model::{Model, Prediction};
use super::random::Rng;
use super::{BlankLines, Checkable, Exercise, GameId, Layout, Message, Narration, Size, Template};
use crate::text::{Error, Reader};

pub struct Rps;

impl Exercise for Rps {
    type Record = Record;

    const ID: GameId = GameId::Rps;
    const RULES: &'static str = include_str!("../../../docs/rules/rps.md");
    const EXAMPLES: &'static [&'static str] = &[
        include_str!("../../../examples/rps-1.in"),
        include_str!("../../../examples/rps-2.in"),
        include_str!("../../../examples/rps-3.in"),
        include_str!("../../../examples/rps-4.in"),
    ];
    const HEADINGS: [&'static str; 3] = ["Round", "Player", "Opponent"];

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

impl Checkable for Rps {
    type Behaviour = model::Behaviour;

    const STATE_NAME: &'static str = "opponent";
    const TEMPLATES: &'static [Template] = &[protocol::WON, protocol::LOST, protocol::DREW];
    const PHRASES: &'static [&'static str] = &["at round", "drew", "won at", "lost at"];
    const LAYOUTS: &'static [Layout<Record>] = mistakes::LAYOUTS;
    const BLANK_LINES: BlankLines = BlankLines::Anywhere;

    fn smallest() -> Record {
        cases::after_ties(rules::Sign::Rock, 1, [])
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
}
