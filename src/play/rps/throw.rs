//! One round, from the player's side.

use crate::exercise::random::{Rng, pick};
use crate::games::rps::rules::{self, Game, Sign};
use crate::play::entry::GameResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    pub player: Sign,
    pub opponent: Sign,
}

impl Throw {
    /// A round is judged as a game of one round.
    pub fn outcome(self) -> GameResult {
        let round =
            Game::new(self.opponent, 1).ok().and_then(|mut game| game.play(self.player).ok());
        round.and_then(|round| round.outcome).map_or(GameResult::Drew, for_player)
    }
}

pub fn for_player(outcome: rules::Outcome) -> GameResult {
    match outcome {
        rules::Outcome::PlayerWon => GameResult::Won,
        rules::Outcome::OpponentWon => GameResult::Lost,
        rules::Outcome::Draw => GameResult::Drew,
    }
}

pub fn random_sign(rng: &mut Rng) -> Sign {
    pick(rng, &Sign::ALL)
}
