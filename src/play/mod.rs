//! The games in a terminal: screens, bots and the history of play.
//!
//! A game joins by implementing [`playable::Playable`] in a folder of its own. Outside those
//! folders, only `games` names a game.

pub mod memory;
pub mod rps;
pub mod typing;

mod app;
mod flags;
mod games;
pub mod history;
mod input;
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
pub(crate) use games::with_game;
pub use keeper::Keeper;
pub use menu::Menu;
pub use playable::{Files, Playable};
pub use replay::Replay;
pub use round::Round;
pub use save::SaveFile;
pub use screen::Screen;
