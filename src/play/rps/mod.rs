//! Rock-paper-scissors on screen.

mod adaptive;
mod bout;
mod hands;
mod score;
mod settings;
#[cfg(test)]
mod tests;
mod throw;
mod view;

use bout::Bout;
use ratatui::prelude::{Buffer, Rect};
use score::Score;
use settings::{Settings, Style};

use super::entry::Entry;
use super::input::{Input, Key, KeyCode, Moment};
use super::playable::{Files, Finish, Playable, Playback, Table};
use super::ui::Column;
use crate::exercise::Narration;
use crate::exercise::random::Rng;
use crate::games::GameId;
use crate::games::rps::rules::Sign;
use crate::games::rps::{self, Record};
use crate::text::{Error, Reader};

const USUAL_WINS: u32 = 10;
/// The fists go up and down for this many beats before they open.
const BEATS: u32 = 4;
const BEAT: Moment = Moment::from_millis(90);

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// Play a match to N wins, not the exercise's single game
    #[arg(long = "match", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    wins: Option<u32>,
    /// The opponent in a match, which goes to 10 wins unless --match says otherwise [default: rule]
    #[arg(long, value_enum)]
    opponent: Option<Style>,
}

pub struct Rps;

impl Playable for Rps {
    type Record = Record;
    type Flags = Flags;
    type Settings = Settings;
    type Score = Score;
    type Table = Duel;
    type Playback = Bout;

    const ID: GameId = GameId::Rps;
    const READ: fn(&mut Reader<'_>) -> Result<Record, Error> = rps::read;
    const NARRATE: fn(&Record) -> Narration = rps::narrate;
    const TITLE: &'static str = "Rock-paper-scissors";
    const PITCH: &'static str = "Find the opponent's rule, or beat one that learns yours.";

    fn settings(flags: Flags, _: &mut impl Files, _: &[Entry<Score>]) -> anyhow::Result<Settings> {
        Ok(match (flags.wins, flags.opponent) {
            (None, None) => Settings::Exercise,
            (wins, style) => Settings::Match {
                wins: wins.unwrap_or(USUAL_WINS),
                style: style.unwrap_or(Style::Rule),
            },
        })
    }

    fn presets(_past: &[Entry<Score>]) -> Vec<Settings> {
        let matches = [(5, Style::Rule), (USUAL_WINS, Style::Adaptive), (25, Style::Adaptive)];
        let matches = matches.map(|(wins, style)| Settings::Match { wins, style });
        // A match comes first, since a single game is mostly over after one key.
        matches.into_iter().chain([Settings::Exercise]).collect()
    }

    fn is_exercise(settings: &Settings) -> bool {
        *settings == Settings::Exercise
    }

    fn deal(settings: &Settings, rng: Rng) -> Duel {
        Duel { bout: Bout::deal(*settings, rng), thrown: None, shows_secret: false }
    }
}

/// A bout with a person in it.
pub struct Duel {
    bout: Bout,
    /// When the last sign was chosen.
    thrown: Option<Moment>,
    shows_secret: bool,
}

impl Duel {
    /// The beat that the fists are on, until they open.
    fn beat(&self, now: Moment) -> Option<u32> {
        let beat = now.saturating_sub(self.thrown?).as_millis() / BEAT.as_millis();
        u32::try_from(beat).ok().filter(|&beat| beat < BEATS)
    }
}

impl Table for Duel {
    type Score = Score;

    fn handle(&mut self, input: Input, now: Moment) {
        let Input::Key(KeyCode::Char(key)) = input else { return };
        if self.bout.outcome().is_some() {
            self.shows_secret ^= key == '?';
            return;
        }
        self.bout.throw(match key.to_ascii_lowercase() {
            'r' => Sign::Rock,
            'p' => Sign::Paper,
            's' => Sign::Scissors,
            _ => return,
        });
        self.thrown = Some(now);
    }

    fn keys(&self, shows_result: bool) -> Vec<Key> {
        match (shows_result, self.shows_secret) {
            (false, _) => vec![("r", "rock"), ("p", "paper"), ("s", "scissors")],
            (true, false) => vec![("?", "reveal the opponent's rule")],
            (true, true) => vec![("?", "hide the rule")],
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment) {
        view::draw(&self.bout, self.beat(now), area, buffer);
    }

    fn next_frame(&self, now: Moment) -> Option<Moment> {
        Some(self.thrown? + BEAT * (self.beat(now)? + 1))
    }

    fn finish(&self) -> Option<Finish<Score>> {
        Some(Finish {
            outcome: self.bout.outcome()?,
            score: Score::of(self.bout.throws()),
            input: self.bout.record().map(|record| record.to_string()),
            looks_pasted: false,
        })
    }

    fn result<'a>(&'a self, column: &mut Column<'a>) {
        view::add_result(&self.bout, self.shows_secret, column);
    }
}

impl Playback for Bout {
    type Record = Record;

    const PACE: Moment = Moment::from_millis(1200);

    fn new(record: &Record) -> Self {
        Self::exercise(record.first, record.signs.len() as u32)
    }

    fn step(&mut self, record: &Record, index: usize) {
        self.throw(record.signs[index]);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        view::draw(self, None, area, buffer);
    }
}
