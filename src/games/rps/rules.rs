//! Rock-paper-scissors against an opponent who copies the player, and punishes a repeat.
//!
//! ```
//! use turnwise::rps::{Game, Outcome, Sign};
//!
//! let mut game = Game::new(Sign::Paper, 4)?;
//! game.play(Sign::Paper)?;
//! game.play(Sign::Paper)?;
//! // After two papers the opponent throws scissors.
//! let round = game.play(Sign::Rock)?;
//! assert_eq!(round.opponent, Sign::Scissors);
//! assert_eq!(game.outcome(), Some(Outcome::PlayerWon));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::games::errors::{Finished, SetupError};

/// What a hand shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// No fingers.
    Rock,
    /// Two fingers.
    Scissors,
    /// Five fingers.
    Paper,
}

impl Sign {
    /// The three signs, fewest fingers first.
    pub const ALL: [Self; 3] = [Self::Rock, Self::Scissors, Self::Paper];

    /// The number that the exercise writes for this sign: 0, 2 or 5.
    pub fn fingers(self) -> u8 {
        match self {
            Self::Rock => 0,
            Self::Scissors => 2,
            Self::Paper => 5,
        }
    }

    /// The sign that the exercise writes as `fingers`.
    pub fn from_fingers(fingers: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|sign| sign.fingers() == fingers)
    }

    /// The sign that beats this one.
    pub fn beaten_by(self) -> Self {
        match self {
            Self::Rock => Self::Paper,
            Self::Scissors => Self::Rock,
            Self::Paper => Self::Scissors,
        }
    }
}

/// The exercise's opponent, who can also be played on his own for any number of rounds.
///
/// ```
/// use turnwise::rps::{Opponent, Sign};
///
/// let mut opponent = Opponent::new(Sign::Rock);
/// opponent.observe(Sign::Scissors);
/// assert_eq!(opponent.sign(), Sign::Scissors);
/// opponent.observe(Sign::Scissors);
/// assert_eq!(opponent.sign(), Sign::Rock);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    next: Sign,
    players_last: Option<Sign>,
}

impl Opponent {
    /// An opponent who opens with `first`.
    pub fn new(first: Sign) -> Self {
        Self { next: first, players_last: None }
    }

    /// What he throws in the coming round.
    pub fn sign(&self) -> Sign {
        self.next
    }

    /// Shows him what the player threw, which decides his next sign.
    pub fn observe(&mut self, player: Sign) {
        let is_repeat = self.players_last == Some(player);
        self.next = if is_repeat { player.beaten_by() } else { player };
        self.players_last = Some(player);
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The exercise, which speaks for the opponent, prints `Won`.
    OpponentWon,
    /// The exercise prints `Lost`.
    PlayerWon,
    /// Every round was a tie.
    Draw,
}

/// A round that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Round {
    /// Counted from 1.
    pub number: u32,
    /// What the opponent threw.
    pub opponent: Sign,
    /// What the player threw.
    pub player: Sign,
    /// Set if this round ended the game.
    pub outcome: Option<Outcome>,
}

/// A game in progress. It stops at the first round that is not a tie.
#[derive(Clone, Debug)]
pub struct Game {
    opponent: Opponent,
    rounds: u32,
    played: u32,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game of at most `rounds` rounds, in which the opponent opens with `first`.
    ///
    /// # Errors
    ///
    /// [`SetupError::NoRounds`] if `rounds` is 0.
    pub fn new(first: Sign, rounds: u32) -> Result<Self, SetupError> {
        if rounds == 0 {
            return Err(SetupError::NoRounds);
        }
        Ok(Self { opponent: Opponent::new(first), rounds, played: 0, outcome: None })
    }

    /// Plays a round in which the player throws `player`.
    ///
    /// # Errors
    ///
    /// [`Finished`] once the game has an outcome.
    #[inline]
    pub fn play(&mut self, player: Sign) -> Result<Round, Finished> {
        if self.outcome.is_some() {
            return Err(Finished);
        }
        let opponent = self.opponent.sign();
        self.opponent.observe(player);
        self.played += 1;
        self.outcome = if opponent == player {
            (self.played == self.rounds).then_some(Outcome::Draw)
        } else if opponent == player.beaten_by() {
            Some(Outcome::OpponentWon)
        } else {
            Some(Outcome::PlayerWon)
        };
        Ok(Round { number: self.played, opponent, player, outcome: self.outcome })
    }

    /// The rounds played so far.
    pub fn played(&self) -> u32 {
        self.played
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}
