//! The games on a page, with the terminal's own screens.

mod frame;

use std::cell::RefCell;

use frame::{Frame, Size};
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::host::{self, Question};
use crate::exercise::BoxError;
use crate::games::GameId;
use crate::play::entry::Entry;
use crate::play::history::{self, History};
use crate::play::input::{Input, Key, KeyCode, Moment};
use crate::play::{App, Keeper, Menu, Playable, Playback, Store, stats, with_game};
use crate::text::{Mode, Reader};

thread_local! {
    static APP: RefCell<Option<App>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Job {
    /// What the player has done since the last frame.
    Play(Turn),
    /// What `turnwise stats` shows. The visitor's clock is so many minutes ahead of UTC.
    Stats { columns: usize, utc_offset: i32 },
    /// A picture of a game after this many of its steps.
    Step { game: String, input: String, steps: usize, size: Size },
}

/// About the history of play, which the page keeps as lines of JSON.
#[derive(Serialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum PlayQuestion {
    History,
    Remember { line: String },
}

pub fn work() -> Result<Value, BoxError> {
    Ok(match host::ask(&Question::Job)?.0 {
        Job::Play(turn) => {
            json!(APP.with_borrow_mut(|app| turn.apply(app.get_or_insert_with(start))))
        }
        Job::Stats { columns, utc_offset } => {
            let zone = TimeZone::fixed(Offset::from_seconds(utc_offset * 60)?);
            let lines = APP.with_borrow_mut(|app| {
                stats::lines(app.get_or_insert_with(start).catch_up(), columns, &zone)
            });
            json!(frame::of_lines(lines))
        }
        Job::Step { game, input, steps, size } => {
            let game = GameId::named(&game).ok_or("there is no such game")?;
            with_game!(game, G => json!(picture::<G>(&input, steps, size)?))
        }
    })
}

/// Something that has happened, and the room for the screen that follows.
#[derive(Deserialize)]
struct Turn {
    event: Event,
    milliseconds: u64,
    size: Size,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event {
    Key(KeyCode),
    Click {
        column: u16,
        row: u16,
    },
    Paste(String),
    Escape,
    /// Time has passed, or the size has changed.
    Redraw,
}

#[derive(Serialize)]
struct Shown {
    frame: Frame,
    keys: Vec<Key>,
    is_menu: bool,
    played: usize,
    /// When to draw again without an event, in milliseconds.
    next_frame: Option<u64>,
}

impl Turn {
    fn apply(self, app: &mut App) -> Shown {
        let now = Moment::from_millis(self.milliseconds);
        match self.event {
            Event::Key(key) => app.handle(Input::Key(key), now),
            Event::Click { column, row } => app.handle(Input::Click((column, row).into()), now),
            Event::Paste(text) => app.paste(&text, now),
            Event::Escape if app.depth() > 1 => app.go_back(),
            Event::Escape | Event::Redraw => app.tick(now),
        }
        let is_menu = app.depth() == 1;
        let on_escape = (!is_menu).then_some("menu");
        Shown {
            frame: frame::drawn(self.size, |buffer| app.draw(on_escape, buffer, now)),
            keys: app.keys(now),
            is_menu,
            played: app.played(),
            next_frame: app.next_frame(now).map(|due| due.as_millis() as u64),
        }
    }
}

fn start() -> App {
    let history = History { entries: BrowserStore.entries(), ..History::default() };
    let keeper = Keeper::new(history, BrowserStore, host::time().as_millis() as u64);
    App::new(Box::new(Menu::new(None, &keeper)), keeper)
}

struct BrowserStore;

impl Store for BrowserStore {
    fn now(&self) -> Timestamp {
        Timestamp::from_second(host::time().as_secs().cast_signed()).unwrap_or_default()
    }

    fn entries(&self) -> Vec<Entry> {
        let (lines, _): (String, _) = host::ask(&PlayQuestion::History).unwrap_or_default();
        history::parse(lines.as_bytes()).0
    }

    fn keep(&mut self, entry: &Entry, _headline: &str) -> Vec<Result<String, String>> {
        let line = serde_json::to_string(entry).unwrap_or_default();
        match host::ask(&PlayQuestion::Remember { line }) {
            Ok((true, _)) => Vec::new(),
            _ => vec![Err("Not in the history: this browser keeps nothing for the page.".into())],
        }
    }
}

fn picture<G: Playable>(input: &str, steps: usize, size: Size) -> Result<Frame, BoxError> {
    let record = G::READ(&mut Reader::of_text(input, Mode::default()))?;
    let mut playback = G::Playback::new(&record);
    for index in 0..steps.min(G::NARRATE(&record).steps.len()) {
        playback.step(&record, index);
    }
    Ok(frame::drawn(size, |buffer| playback.draw(buffer.area, buffer)))
}
