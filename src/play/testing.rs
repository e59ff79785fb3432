//! Drives a screen without a terminal, on a clock that the test turns.

use ratatui::prelude::{Buffer, Position, Rect};
use tempfile::TempDir;

use super::disk::Disk;
use super::entry::Entry;
use super::history::History;
use super::input::{Input, KeyCode, Moment};
use super::keeper::Keeper;
use super::screen::{self, Screen};

pub struct Harness {
    screen: Box<dyn Screen>,
    keeper: Keeper,
    now: Moment,
    _home: TempDir,
}

impl Harness {
    pub fn new(screen: impl Screen + 'static) -> Self {
        let home = tempfile::tempdir().unwrap();
        let disk = Disk::new(home.path().join("history.jsonl"), None);
        let keeper = Keeper::new(History::default(), disk, 0);
        Self { screen: Box::new(screen), keeper, now: Moment::ZERO, _home: home }
    }

    pub fn wait(&mut self, milliseconds: u64) {
        self.now += Moment::from_millis(milliseconds);
        self.screen.tick(self.now, &mut self.keeper);
    }

    pub fn press(&mut self, key: KeyCode) {
        self.shown();
        self.send(Input::Key(key));
    }

    /// Types `text`, waiting `pace` milliseconds before each key.
    pub fn type_text(&mut self, text: &str, pace: u64) {
        for character in text.chars() {
            self.wait(pace);
            self.press(KeyCode::Char(character));
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.screen.paste(text, self.now, &mut self.keeper);
    }

    /// Clicks where `text` first is on screen.
    pub fn click(&mut self, text: &str) {
        let position = self.find(text);
        self.send(Input::Click(position));
    }

    pub fn find(&mut self, text: &str) -> Position {
        let shown = self.shown();
        let found = (0..).zip(shown.lines()).find_map(|(y, line)| {
            Some(Position::new(line[..line.find(text)?].chars().count() as u16, y))
        });
        found.unwrap_or_else(|| panic!("{text:?} is not on:\n{shown}"))
    }

    pub fn entries(&self) -> &[Entry] {
        &self.keeper.history().entries
    }

    pub fn shown(&mut self) -> String {
        self.shown_in(80, 24)
    }

    pub fn shown_in(&mut self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        screen::draw(self.screen.as_mut(), Some("quit"), &mut buffer, self.now);
        let rows = buffer.content.chunks(width.max(1).into()).map(|row| {
            row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        });
        rows.collect::<Vec<_>>().join("\n")
    }

    /// Draws at many sizes. The way out is always shown, and `vital` from 30 by 8 on.
    pub fn assert_fits_any_size(&mut self, vital: &str) {
        for width in [0, 1, 2, 5, 9, 19, 30, 41, 56, 60, 79, 200] {
            for height in [0, 1, 2, 3, 5, 8, 10, 13, 17, 23, 60] {
                let shown = self.shown_in(width, height);
                assert!(
                    width < 19 || height < 2 || shown.contains("esc"),
                    "{width}×{height}\n{shown}"
                );
                assert!(
                    width < 30 || height < 8 || shown.contains(vital),
                    "{width}×{height}\n{shown}"
                );
            }
        }
    }

    /// As in the real loop, an input refers to the screen as it was last drawn.
    pub fn send(&mut self, input: Input) {
        self.screen.handle(input, self.now, &mut self.keeper);
    }
}
