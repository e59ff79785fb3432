//! A person at the memory table: the cursor, the mouse and typed indexes, turned into moves.

use ratatui::prelude::Position;

use super::grid::Grid;
use super::par;
use super::score::Score;
use super::spread::Spread;
use crate::games::memory::Record;
use crate::games::memory::rules::Event;
use crate::play::input::{KeyCode, Moment};
use crate::text::parse_integer;

const DOUBLE_CLICK: Moment = Moment::from_millis(400);
/// How long a found pair stays before it leaves. A miss has no limit: it stays until the next turn.
const PAIR_SHOWN: Moment = Moment::from_millis(700);
const LONGEST_ENTRY: usize = 6;
const END: &str = "end";

pub struct Player {
    pub(super) spread: Spread,
    pub(super) score: Score,
    /// A place.
    pub(super) cursor: usize,
    /// The index that the move in hand began with.
    pub(super) first: Option<i64>,
    /// What has been typed of an index, or of `end`.
    pub(super) entry: String,
    /// As it was last drawn, which is what clicks and arrows refer to.
    pub(super) grid: Grid,
    pub(super) record: Record,
    /// One for each move.
    pub(super) events: Vec<Event>,
    started: Option<Moment>,
    pub(super) pair_leaves: Moment,
    last_click: Option<(usize, Moment)>,
    pub(super) has_given_up: bool,
}

impl Player {
    pub fn new(cards: Vec<String>) -> Self {
        let record = Record { cards, moves: Vec::new() };
        Self {
            spread: Spread::lay_out(record.start()),
            score: Score::new(record.cards.len() / 2, par::par(record.start())),
            cursor: 0,
            first: None,
            entry: String::new(),
            grid: Grid::default(),
            record,
            events: Vec::new(),
            started: None,
            pair_leaves: Moment::ZERO,
            last_click: None,
            has_given_up: false,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_given_up || self.spread.game().is_won()
    }

    pub(super) fn press(&mut self, key: KeyCode, now: Moment) {
        match key {
            KeyCode::Left | KeyCode::Char('h') => self.move_cursor(-1, 0),
            KeyCode::Right | KeyCode::Char('l') => self.move_cursor(1, 0),
            KeyCode::Up | KeyCode::Char('k') => self.move_cursor(0, -1),
            KeyCode::Down | KeyCode::Char('j') => self.move_cursor(0, 1),
            KeyCode::Enter | KeyCode::Char(' ') if self.entry.is_empty() => self.point(now),
            KeyCode::Enter | KeyCode::Char(' ' | ',') => self.submit(now),
            KeyCode::Backspace if self.entry.is_empty() => {
                // A card that has been seen cannot be taken back, but a slip off the board can.
                self.first = self.first.filter(|&index| self.spread.place_of(index).is_some());
            }
            KeyCode::End => self.entry = END.into(),
            KeyCode::Backspace => drop(self.entry.pop()),
            KeyCode::Char(character) => {
                let entry = format!("{}{}", self.entry, character.to_ascii_lowercase());
                let is_index = entry == "-" || parse_integer(&entry).is_some();
                if entry.len() <= LONGEST_ENTRY && (is_index || END.starts_with(&entry)) {
                    self.entry = entry;
                }
            }
            _ => {}
        }
    }

    /// Steps to the next place, gap or not, so that the way to a card never changes. Edges wrap.
    fn move_cursor(&mut self, right: isize, down: isize) {
        let (columns, size) = (self.grid.columns(), self.spread.size());
        let (row, column) = (self.cursor / columns, self.cursor % columns);
        let wrap = |at: usize, by, length: usize| (at + length).wrapping_add_signed(by) % length;
        let row = wrap(row, down, (size - column).div_ceil(columns));
        self.cursor = row * columns + wrap(column, right, columns.min(size - row * columns));
    }

    pub(super) fn click(&mut self, position: Position, now: Moment) {
        let place = self.grid.place_at(position).filter(|&place| place < self.spread.size());
        let Some(place) = place else { return };
        let previous = self.last_click.replace((place, now));
        if !previous.is_some_and(|(other, at)| other == place && now < at + DOUBLE_CLICK) {
            self.cursor = place;
            self.entry.clear();
            self.point(now);
        }
    }

    /// Turns the card under the cursor. Pointing can never cheat.
    fn point(&mut self, now: Moment) {
        let Some(index) = self.spread.index_at(self.cursor).map(|index| index as i64) else {
            return;
        };
        self.first = self.first.filter(|&first| self.spread.place_of(first).is_some());
        if self.first != Some(index) {
            self.turn(index, now);
        }
    }

    fn submit(&mut self, now: Moment) {
        let entry = std::mem::take(&mut self.entry);
        self.has_given_up = entry == END;
        if let Some(index) = parse_integer(&entry) {
            self.cursor = self.spread.place_of(index).unwrap_or(self.cursor);
            self.turn(index, now);
        }
    }

    fn turn(&mut self, index: i64, now: Moment) {
        let elapsed = now.saturating_sub(*self.started.get_or_insert(now));
        self.pair_leaves = Moment::ZERO;
        let Some(first) = self.first.take() else {
            self.spread.settle();
            self.first = Some(index);
            return;
        };
        self.record.moves.push([first, index]);
        self.spread.play([first, index]);
        let Some(last) = self.spread.last() else { return };
        match last.event {
            Event::Match { .. } => self.pair_leaves = now + PAIR_SHOWN,
            Event::Cheat { .. } => self.cursor = last.places[0],
            Event::Miss => {}
        }
        self.score.add(&last.event, elapsed);
        self.events.push(last.event.clone());
    }
}
