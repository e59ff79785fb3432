//! The kinds of game.

use std::fmt;

/// How the opponent chooses.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Follows the exercise's fixed rule
    Rule,
    /// Learns your habits
    Adaptive,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Settings {
    Exercise,
    Match { wins: u32, style: Style },
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exercise => write!(f, "single game"),
            Self::Match { wins, style: Style::Rule } => write!(f, "match to {wins}, rule"),
            Self::Match { wins, style: Style::Adaptive } => write!(f, "match to {wins}, adaptive"),
        }
    }
}
