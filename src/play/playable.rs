//! What a game provides so that it can be played, watched and counted.

use std::fmt::Display;
use std::path::Path;

use ratatui::prelude::{Buffer, Line, Rect};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::entry::{Entry, GameResult};
use super::input::{Input, Key, Moment};
use super::ui::Column;
use crate::exercise::Narration;
use crate::exercise::random::Rng;
use crate::games::GameId;
use crate::text::{self, Reader};

pub trait Playable: 'static {
    /// A whole game, as the exercise's input gives it.
    type Record: Display;
    /// The game's own part of the command line.
    type Flags: clap::Args;
    /// All that a deal depends on, but for its seed. It displays as the name of its mode. Bests are
    /// kept by that name, so it must never change.
    type Settings: Clone + Display;
    type Score: Score;
    type Table: Table<Score = Self::Score>;
    type Playback: Playback<Record = Self::Record>;

    const ID: GameId;
    const READ: fn(&mut Reader<'_>) -> Result<Self::Record, text::Error>;
    const NARRATE: fn(&Self::Record) -> Narration;
    const TITLE: &'static str;
    /// A line for the menu.
    const PITCH: &'static str;

    fn settings(
        flags: Self::Flags,
        files: &mut impl Files,
        past: &[Entry<Self::Score>],
    ) -> anyhow::Result<Self::Settings>;

    /// The modes that the menu offers, the usual one first.
    fn presets(past: &[Entry<Self::Score>]) -> Vec<Self::Settings>;

    /// Whether such a game can be written as the exercise's input.
    fn is_exercise(_settings: &Self::Settings) -> bool {
        true
    }

    fn deal(settings: &Self::Settings, rng: Rng) -> Self::Table;
}

/// The user's files, behind the shared reader.
pub trait Files {
    fn read<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, text::Error>,
    ) -> anyhow::Result<T>;
}

/// One deal, from its first key to its result.
pub trait Table {
    type Score;

    const USES_MOUSE: bool = false;

    /// Inputs still arrive once the game has ended.
    fn handle(&mut self, input: Input, now: Moment);

    /// Time has passed without an input, which may end the game.
    fn tick(&mut self, _now: Moment) {}

    fn keys(&self, shows_result: bool) -> Vec<Key>;

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment);

    /// When the picture next changes by itself. The result waits until it no longer does.
    fn next_frame(&self, _now: Moment) -> Option<Moment> {
        None
    }

    /// How the game ended, once it has.
    fn finish(&self) -> Option<Finish<Self::Score>>;

    /// The exercise's input for the game so far, if its rules let a player stop here.
    fn input_if_left(&self) -> Option<String> {
        None
    }

    fn result<'a>(&'a self, column: &mut Column<'a>);
}

pub struct Finish<S> {
    pub outcome: GameResult,
    pub score: S,
    /// The game as the exercise's input.
    pub input: Option<String>,
    /// The keys came faster than anyone types.
    pub looks_pasted: bool,
}

/// A recorded game, shown a step at a time.
pub trait Playback {
    type Record;

    /// How long a step stays on screen at normal speed.
    const PACE: Moment;

    fn new(record: &Self::Record) -> Self;

    /// Plays the step that the game's narration has at `index`. Steps come in order.
    fn step(&mut self, record: &Self::Record, index: usize);

    fn draw(&mut self, area: Rect, buffer: &mut Buffer);
}

/// What the history keeps of a game. It displays as a headline, such as `64 wpm`.
pub trait Score: Serialize + DeserializeOwned + Display {
    /// What [`Self::trend`] measures.
    const TREND: &'static str;

    /// Higher is better. `None` can never be a best.
    fn merit(&self) -> Option<f64>;

    /// The values to chart, oldest first.
    fn trend(past: &[Entry<Self>]) -> Vec<f64>;

    /// Whatever else `stats` says of this game, in lines of `width` if they can be.
    fn details(_past: &[Entry<Self>], _width: u16) -> Vec<Line<'static>> {
        Vec::new()
    }

    /// The same for `stats --json`.
    fn details_json(_past: &[Entry<Self>]) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }
}
