//! The screens that are open, one on top of another. A terminal or a page shows the top one.

use ratatui::prelude::Buffer;

use super::history::History;
use super::input::{Input, Key, Moment};
use super::keeper::Keeper;
use super::screen::{self, Screen};
use super::store::Summary;

pub struct App {
    screens: Vec<Box<dyn Screen>>,
    keeper: Keeper,
}

impl App {
    pub fn new(first: Box<dyn Screen>, keeper: Keeper) -> Self {
        Self { screens: vec![first], keeper }
    }

    /// How many screens are open.
    pub fn depth(&self) -> usize {
        self.screens.len()
    }

    /// `on_escape` says where Esc leads, if anywhere.
    pub fn draw(&mut self, on_escape: Option<&'static str>, buffer: &mut Buffer, now: Moment) {
        if let Some(top) = self.screens.last_mut() {
            screen::draw(top.as_mut(), on_escape, buffer, now);
        }
    }

    #[cfg_attr(feature = "system", allow(dead_code, reason = "only a page has buttons"))]
    pub fn keys(&self, now: Moment) -> Vec<Key> {
        self.screens.last().map(|top| top.keys(now)).unwrap_or_default()
    }

    /// How many games the history has.
    #[cfg(not(feature = "system"))]
    pub fn played(&self) -> usize {
        self.keeper.history().entries.len()
    }

    pub fn uses_mouse(&self, now: Moment) -> bool {
        self.screens.last().is_some_and(|top| top.uses_mouse(now))
    }

    pub fn next_frame(&self, now: Moment) -> Option<Moment> {
        self.screens.last()?.next_frame(now)
    }

    pub fn handle(&mut self, input: Input, now: Moment) {
        let opened =
            self.screens.last_mut().and_then(|top| top.handle(input, now, &mut self.keeper));
        self.screens.extend(opened);
    }

    pub fn paste(&mut self, text: &str, now: Moment) {
        if let Some(top) = self.screens.last_mut() {
            top.paste(text, now, &mut self.keeper);
        }
    }

    pub fn tick(&mut self, now: Moment) {
        if let Some(top) = self.screens.last_mut() {
            top.tick(now, &mut self.keeper);
        }
    }

    /// Closes the top screen.
    pub fn go_back(&mut self) {
        if let Some(mut top) = self.screens.pop() {
            top.close(&mut self.keeper);
        }
        self.catch_up();
    }

    /// Has the top screen show the latest history, and gives that.
    pub fn catch_up(&mut self) -> &History {
        self.keeper.catch_up();
        if let Some(top) = self.screens.last_mut() {
            top.resume(&self.keeper);
        }
        self.keeper.history()
    }

    pub fn close(mut self) -> Summary {
        self.screens.iter_mut().for_each(|screen| screen.close(&mut self.keeper));
        self.keeper.close()
    }
}
