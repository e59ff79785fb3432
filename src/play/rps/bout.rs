//! The rounds between a player and an opponent: the exercise's game, or a match.

use super::adaptive::Adaptive;
use super::score::Score;
use super::settings::{Settings, Style};
use super::throw::{Throw, for_player, random_sign};
use crate::exercise::random::Rng;
use crate::games::rps::rules::{Game, Opponent, Sign};
use crate::games::rps::{MAX_ROUNDS, Record};
use crate::play::entry::GameResult;

pub enum Kind {
    Exercise { game: Game, rounds: u32 },
    Rule { opponent: Opponent, wins: u32 },
    Adaptive { opponent: Box<Adaptive>, wins: u32 },
}

pub struct Bout {
    kind: Kind,
    throws: Vec<Throw>,
}

impl Bout {
    pub fn deal(settings: Settings, mut rng: Rng) -> Self {
        let kind = match settings {
            Settings::Exercise => return Self::exercise(random_sign(&mut rng), MAX_ROUNDS),
            Settings::Match { wins, style: Style::Rule } => {
                Kind::Rule { opponent: Opponent::new(random_sign(&mut rng)), wins }
            }
            Settings::Match { wins, style: Style::Adaptive } => {
                Kind::Adaptive { opponent: Box::new(Adaptive::new(rng)), wins }
            }
        };
        Self { kind, throws: Vec::new() }
    }

    pub fn exercise(first: Sign, rounds: u32) -> Self {
        let game = Game::new(first, rounds).expect("a game has at least one round");
        Self { kind: Kind::Exercise { game, rounds }, throws: Vec::new() }
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    pub fn throws(&self) -> &[Throw] {
        &self.throws
    }

    pub fn throw(&mut self, player: Sign) {
        let opponent = match &mut self.kind {
            Kind::Exercise { game, .. } => game.play(player).ok().map(|round| round.opponent),
            Kind::Rule { opponent, .. } => {
                Some(opponent.sign()).inspect(|_| opponent.observe(player))
            }
            Kind::Adaptive { opponent, .. } => {
                Some(opponent.sign()).inspect(|_| opponent.observe(player))
            }
        };
        self.throws.extend(opponent.map(|opponent| Throw { player, opponent }));
    }

    pub fn outcome(&self) -> Option<GameResult> {
        match self.kind {
            Kind::Exercise { ref game, .. } => game.outcome().map(for_player),
            Kind::Rule { wins, .. } | Kind::Adaptive { wins, .. } => {
                let Score { won, lost, .. } = Score::of(&self.throws);
                (won.max(lost) >= wins).then_some(if won > lost {
                    GameResult::Won
                } else {
                    GameResult::Lost
                })
            }
        }
    }

    /// The rounds played as the exercise's input. A match has no such form.
    pub fn record(&self) -> Option<Record> {
        let first = self.throws.first().filter(|_| matches!(self.kind, Kind::Exercise { .. }))?;
        let signs = self.throws.iter().map(|throw| throw.player).collect();
        Some(Record { first: first.opponent, signs })
    }
}
