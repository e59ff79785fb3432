//! The typing game.

mod narrate;
mod protocol;
pub mod rules;

use std::io::Write;

pub use protocol::Record;

use super::{Exercise, GameId, Message, Narration};
use crate::text::{Error, Reader};

pub struct Typing;

impl Exercise for Typing {
    type Record = Record;

    const ID: GameId = GameId::Typing;
    const RULES: &'static str = include_str!("../../../docs/rules/typing.md");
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
