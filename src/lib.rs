//! The rules of three games that online judges set as exercises.
//!
//! Each of [`typing`], [`memory`] and [`rps`] is a pure state machine: a step goes in and a typed
//! event comes out. None touches a file, a clock or a process.
//!
//! ```
//! use turnwise::memory::{Event, Game};
//!
//! let mut game = Game::new(["a", "b", "a", "b"]);
//! assert_eq!(game.play(0, 1)?, Event::Miss);
//! assert_eq!(game.play(0, 2)?, Event::Match { element: "a".into() });
//! # Ok::<(), turnwise::Finished>(())
//! ```

mod check;
mod cli;
mod export;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod games;
mod grade;
mod home;
mod play;
mod program;
mod report;
mod text;
mod whole_file;

pub use games::errors::{Finished, SetupError};
pub use games::memory::rules as memory;
pub use games::rps::rules as rps;
pub use games::typing::rules as typing;

// The binary's way in. It is no part of the library's API.
#[doc(hidden)]
pub use cli::main;
