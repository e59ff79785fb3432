//! The memory game: find the pairs on a board that closes up, and pay for cheating with more cards.
//!
//! ```
//! use turnwise::memory::{Cheat, Event, Game};
//!
//! let mut game = Game::new(["a", "a"]);
//! assert!(matches!(game.play(0, 2)?, Event::Cheat { cause: Cheat::OutOfRange, .. }));
//! assert!(game.cards().eq(["a", "-1a", "-1a", "a"]));
//!
//! game.play(1, 2)?;
//! game.play(0, 1)?;
//! assert!(game.is_won());
//! assert_eq!(game.moves(), 3);
//! # Ok::<(), turnwise::Finished>(())
//! ```

use compact_str::CompactString;

use super::board::Board;
use crate::games::errors::Finished;

/// A game in progress. A move takes logarithmic time in the size of the board.
#[derive(Clone, Debug)]
pub struct Game {
    // Short cards lie in the board itself, which spares a large one a cache miss for each.
    board: Board<CompactString>,
    moves: u64,
}

/// What a move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The two cards were equal and have left the board.
    Match {
        /// The text on both cards.
        element: String,
    },
    /// The two cards differ. Nothing changed.
    Miss,
    /// The move was not allowed, and a penalty pair went into the middle of the board.
    Cheat {
        /// Why the move was not allowed.
        cause: Cheat,
        /// The text on both new cards, such as `-2a` for move 2.
        penalty: String,
        /// The index of the first new card. The second follows it.
        at: usize,
    },
}

/// Why a move is a cheat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    /// Both indexes name the same card.
    SameIndex,
    /// An index is below 0, or not below the board's length.
    OutOfRange,
}

impl Game {
    /// Lays out the cards. They compare as text, and a card without a twin simply never leaves.
    pub fn new(cards: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { board: cards.into_iter().map(CompactString::new).collect(), moves: 0 }
    }

    /// Turns over the cards at two indexes, counted from 0.
    ///
    /// # Errors
    ///
    /// [`Finished`] once the board is empty.
    pub fn play(&mut self, first: i64, second: i64) -> Result<Event, Finished> {
        if self.is_won() {
            return Err(Finished);
        }
        self.moves += 1;
        let on_board = |index| usize::try_from(index).ok().filter(|&index| index < self.size());
        Ok(match (on_board(first), on_board(second)) {
            (Some(first), Some(second)) if first == second => self.punish(Cheat::SameIndex),
            (Some(first), Some(second)) if self.card(first) == self.card(second) => {
                // The later card goes first, so that the earlier one keeps its index.
                self.board.remove(first.max(second));
                Event::Match { element: self.board.remove(first.min(second)).into() }
            }
            (Some(_), Some(_)) => Event::Miss,
            _ => self.punish(Cheat::OutOfRange),
        })
    }

    fn punish(&mut self, cause: Cheat) -> Event {
        let penalty = format!("-{}a", self.moves);
        let at = self.size() / 2;
        self.board.insert(at, penalty.as_str().into());
        self.board.insert(at, penalty.as_str().into());
        Event::Cheat { cause, penalty, at }
    }

    /// Whether the board is empty.
    pub fn is_won(&self) -> bool {
        self.size() == 0
    }

    /// The moves played so far: matches, misses and cheats.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The number of cards on the board.
    pub fn size(&self) -> usize {
        self.board.len()
    }

    /// The card at `index`, if there is one.
    pub fn card(&self, index: usize) -> Option<&str> {
        self.board.get(index).map(AsRef::as_ref)
    }

    /// The cards on the board, in order.
    pub fn cards(&self) -> impl Iterator<Item = &str> {
        self.board.iter().map(AsRef::as_ref)
    }
}
