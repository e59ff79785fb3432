//! The memory game on screen.

mod card;
mod deck;
mod grid;
mod par;
mod player;
mod score;
mod spread;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use player::Player;
use ratatui::prelude::{Buffer, Rect};
use score::Score;
use spread::Spread;

use super::entry::Entry;
use super::input::Moment;
use super::playable::{Files, Playable, Playback};
use crate::exercise::Narration;
use crate::exercise::random::Rng;
use crate::games::GameId;
use crate::games::memory::{self, Record};
use crate::text::{Error, Reader, count};

const USUAL_PAIRS: u8 = 8;

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Settings {
    /// The number of pairs
    #[arg(long, value_name = "N", default_value_t = USUAL_PAIRS)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=deck::FACES.len() as i64))]
    pairs: u8,
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&count(self.pairs, "pair"))
    }
}

pub struct Memory;

impl Playable for Memory {
    type Record = Record;
    type Flags = Settings;
    type Settings = Settings;
    type Score = Score;
    type Table = Player;
    type Playback = Spread;

    const ID: GameId = GameId::Memory;
    const READ: fn(&mut Reader<'_>) -> Result<Record, Error> = memory::read;
    const NARRATE: fn(&Record) -> Narration = memory::narrate;
    const TITLE: &'static str = "Memory";
    const PITCH: &'static str = "Find the pairs, and beat a bot that never forgets.";

    fn settings(
        flags: Settings,
        _: &mut impl Files,
        _: &[Entry<Score>],
    ) -> anyhow::Result<Settings> {
        Ok(flags)
    }

    fn presets(_past: &[Entry<Score>]) -> Vec<Settings> {
        [USUAL_PAIRS, 12, 18, 4, 6].map(|pairs| Settings { pairs }).into()
    }

    fn deal(settings: &Settings, mut rng: Rng) -> Player {
        Player::new(deck::deal(settings.pairs.into(), &mut rng))
    }
}

impl Playback for Spread {
    type Record = Record;

    const PACE: Moment = Moment::from_millis(1500);

    fn new(record: &Record) -> Self {
        Self::lay_out(record.start())
    }

    fn step(&mut self, record: &Record, index: usize) {
        match record.moves.get(index) {
            Some(&indexes) => self.play(indexes),
            // The step after the last move is `end`.
            None => self.settle(),
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        view::draw_open(self, area, buffer);
    }
}
