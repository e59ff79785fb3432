//! Rock-paper-scissors.

mod narrate;
mod protocol;
pub mod rules;

use std::io::Write;

pub use protocol::Record;

use super::{Exercise, GameId, Message, Narration};
use crate::text::{Error, Reader};

pub struct Rps;

impl Exercise for Rps {
    type Record = Record;

    const ID: GameId = GameId::Rps;
    const RULES: &'static str = include_str!("../../../docs/rules/rps.md");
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
