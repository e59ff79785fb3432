//! The typing game on screen.

mod attempt;
mod keys;
mod letters;
mod result;
mod score;
mod settings;
mod speed;
#[cfg(test)]
mod tests;
mod view;
pub mod words;

use attempt::Attempt;
use ratatui::prelude::{Buffer, Rect};
use score::Score;
use settings::{Flags, Settings};

use super::entry::{Entry, GameResult};
use super::input::{Input, Key, KeyCode, Moment};
use super::playable::{Files, Finish, Playable, Playback, Table};
use super::ui::Column;
use crate::exercise::Narration;
use crate::exercise::random::Rng;
use crate::games::GameId;
use crate::games::typing::{self, Record, rules};
use crate::text::{Error, Reader};

/// The pause before the result, which also swallows an Enter typed out of habit.
const LAST_WORD_SHOWN: Moment = Moment::from_millis(400);

pub struct Typing;

impl Playable for Typing {
    type Record = Record;
    type Flags = Flags;
    type Settings = Settings;
    type Score = Score;
    type Table = Attempt;
    type Playback = Attempt;

    const ID: GameId = GameId::Typing;
    const READ: fn(&mut Reader<'_>) -> Result<Record, Error> = typing::read;
    const NARRATE: fn(&Record) -> Narration = typing::narrate;
    const TITLE: &'static str = "Typing";
    const PITCH: &'static str = "Type fast. Too many mistypes on a word cost a heart.";

    fn settings(
        flags: Flags,
        files: &mut impl Files,
        past: &[Entry<Score>],
    ) -> anyhow::Result<Settings> {
        Settings::from_flags(flags, files, past)
    }

    fn presets(past: &[Entry<Score>]) -> Vec<Settings> {
        Settings::presets(past)
    }

    fn is_exercise(settings: &Settings) -> bool {
        settings.time_limit().is_none()
    }

    fn deal(settings: &Settings, mut rng: Rng) -> Attempt {
        Attempt::start(settings.deal(&mut rng), settings.time_limit(), settings.greeting())
    }
}

impl Table for Attempt {
    type Score = Score;

    fn handle(&mut self, input: Input, now: Moment) {
        if let Input::Key(KeyCode::Char(key)) = input {
            self.type_key(key, now);
        }
    }

    fn tick(&mut self, now: Moment) {
        Attempt::tick(self, now);
    }

    fn keys(&self, shows_result: bool) -> Vec<Key> {
        if shows_result { Vec::new() } else { vec![("a-z", "type")] }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment) {
        view::draw(self, now, area, buffer);
    }

    fn next_frame(&self, now: Moment) -> Option<Moment> {
        match self.ended() {
            Some(ended) => Some(ended + LAST_WORD_SHOWN).filter(|&result_at| now < result_at),
            None => self.next_tick(now),
        }
    }

    fn finish(&self) -> Option<Finish<Score>> {
        self.ended()?;
        let is_lost = self.game().outcome() == Some(rules::Outcome::Over);
        Some(Finish {
            outcome: if is_lost { GameResult::Lost } else { GameResult::Won },
            score: Score::of(self),
            input: self.record().map(|record| record.to_string()),
            looks_pasted: speed::looks_pasted(self.strokes()),
        })
    }

    fn result<'a>(&'a self, column: &mut Column<'a>) {
        result::add(self, column);
    }
}

impl Playback for Attempt {
    type Record = Record;

    const PACE: Moment = Moment::from_millis(400);

    fn new(record: &Record) -> Self {
        Self::start(record.start(), None, String::new())
    }

    fn step(&mut self, record: &Record, index: usize) {
        // The first step is the opening prompt, which has no key.
        if let Some(key) = index.checked_sub(1) {
            self.press(record.keys[key], Moment::ZERO);
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        view::draw(self, Moment::ZERO, area, buffer);
    }
}
