//! What a player does, and when.

use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::prelude::Position;

/// Time since the terminal was opened. Screens are told the time, so that tests can choose it.
pub type Moment = Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Click(Position),
}

/// A key's name and what it does.
pub type Key = (&'static str, &'static str);
