//! What a player does, and when.

use std::time::Duration;

use ratatui::prelude::Position;

/// Time since the terminal was opened. Screens are told the time, so that tests can choose it.
pub type Moment = Duration;

/// The keys that a screen can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum KeyCode {
    Char(char),
    Enter,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    Backspace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Click(Position),
}

/// A key's name and what it does.
pub type Key = (&'static str, &'static str);
