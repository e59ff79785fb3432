//! The games in a terminal: screens, bots and the history of play.
//!
//! A game joins by implementing [`playable::Playable`] in a folder of its own. Nothing outside
//! those folders names a game.

mod memory;
mod rps;
pub mod typing;

mod app;
mod flags;
pub mod history;
mod keeper;
mod menu;
mod playable;
mod replay;
mod round;
mod save;
mod screen;
pub mod stats;
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod ui;

pub use app::{Ending, run};
pub use flags::GameFlags;
pub use keeper::Keeper;
pub use menu::Menu;
pub use playable::Files;
pub use replay::Replay;
pub use round::Round;
pub use save::SaveFile;
pub use screen::Screen;
