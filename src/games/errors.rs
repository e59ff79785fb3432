//! The errors that the rules of all games share.

/// A step was played after the game had ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has already ended")]
pub struct Finished;

/// A set-up that no game can start from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A typing game has no words.
    #[error("a game needs at least one word")]
    NoWords,
    /// A word of a typing game has no letters.
    #[error("a word needs at least one letter")]
    EmptyWord,
    /// A typing game starts with no health.
    #[error("health must be at least 1")]
    NoHealth,
    /// A game of rock-paper-scissors has no rounds.
    #[error("a game needs at least one round")]
    NoRounds,
}
