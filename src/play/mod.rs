//! The games in a terminal: screens, bots and the history of play.
