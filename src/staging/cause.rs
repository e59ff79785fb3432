//! Why a program ended badly, as its trace tells.

use crate::check::{Crash, Ending, Place};

#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    OutOfMemory,
    Crash(Crash),
}

impl Cause {
    /// A crash, described by the start of the first line of `message`.
    pub fn crash(message: &str, place: Option<Place>) -> Self {
        const LONGEST: usize = 300;
        let message = message.trim().lines().next().unwrap_or_default();
        let message = message[..message.floor_char_boundary(LONGEST)].to_owned();
        Self::Crash(Crash { message, place })
    }

    pub fn ending(self) -> Ending {
        match self {
            Self::OutOfMemory => Ending::MemoryLimit,
            Self::Crash(crash) => Ending::Crashed(crash),
        }
    }
}
