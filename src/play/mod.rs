//! The games to play: screens, bots and the history of play.
//!
//! A game joins by implementing [`playable::Playable`] in a folder of its own. Outside those
//! folders, only `games` names a game.

mod app;
#[cfg(feature = "system")]
mod disk;
pub mod entry;
#[cfg(feature = "system")]
mod flags;
mod game_screen;
mod games;
pub mod history;
pub mod input;
mod keeper;
pub mod memory;
mod menu;
mod playable;
mod replay;
pub mod rps;
#[cfg(feature = "system")]
mod save;
mod screen;
pub mod stats;
mod store;
#[cfg(feature = "system")]
mod terminal;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub mod typing;
mod ui;

pub use app::App;
#[cfg(feature = "system")]
pub use disk::Disk;
#[cfg(feature = "system")]
pub use flags::GameFlags;
pub use game_screen::GameScreen;
pub(crate) use games::with_game;
pub use keeper::Keeper;
pub use menu::Menu;
pub use playable::{Files, Playable};
pub use replay::Replay;
#[cfg(feature = "system")]
pub use save::SaveFile;
pub use screen::Screen;
pub use store::Summary;
#[cfg(feature = "system")]
pub use terminal::run::{Ending, run};
#[cfg(not(feature = "system"))]
pub use {playable::Playback, store::Store, ui::cells};
