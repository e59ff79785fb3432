//! The list of the games that can be played.

/// Evaluates `$body` with `$Game` naming the `Playable` type of the game `$id`.
macro_rules! with_game {
    ($id:expr, $Game:ident => $body:expr) => {
        match $id {
            $crate::games::GameId::Typing => {
                type $Game = $crate::play::typing::Typing;
                $body
            }
            $crate::games::GameId::Memory => {
                type $Game = $crate::play::memory::Memory;
                $body
            }
            $crate::games::GameId::Rps => {
                type $Game = $crate::play::rps::Rps;
                $body
            }
        }
    };
}
pub(crate) use with_game;
