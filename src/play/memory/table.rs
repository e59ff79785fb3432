//! A person's memory game as the screens see it.

use ratatui::prelude::{Buffer, Rect};

use super::player::Player;
use super::score::Score;
use super::view;
use crate::play::entry::GameResult;
use crate::play::input::{Input, Key, Moment};
use crate::play::playable::{Finish, Table};
use crate::play::ui::Column;

impl Table for Player {
    type Score = Score;

    const USES_MOUSE: bool = true;

    fn handle(&mut self, input: Input, now: Moment) {
        match input {
            _ if self.has_ended() => {}
            Input::Key(key) => self.press(key, now),
            Input::Click(position) => self.click(position, now),
        }
    }

    fn keys(&self, shows_result: bool) -> Vec<Key> {
        let keys = [("←↑↓→", "move"), ("space", "turn"), ("0-9", "index"), ("end", "give up")];
        if shows_result { Vec::new() } else { keys.into() }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment) {
        self.grid = view::draw(self, now < self.pair_leaves, area, buffer);
    }

    fn next_frame(&self, now: Moment) -> Option<Moment> {
        Some(self.pair_leaves).filter(|&leaves| now < leaves)
    }

    fn finish(&self) -> Option<Finish<Score>> {
        self.has_ended().then(|| Finish {
            outcome: if self.has_given_up { GameResult::Lost } else { GameResult::Won },
            score: self.score.clone(),
            input: Some(self.record.to_string()),
            looks_pasted: false,
        })
    }

    fn input_if_left(&self) -> Option<String> {
        (!self.record.moves.is_empty()).then(|| self.record.to_string())
    }

    fn result<'a>(&'a self, column: &mut Column<'a>) {
        view::add_result(self, column);
    }
}
