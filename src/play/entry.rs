//! A line of the history. `docs/play.md` has the format.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use crate::games::GameId;

/// Adding a field keeps the format. Any other change needs a new number.
pub const FORMAT: u64 = 1;

/// A finished game. Its score is plain JSON until [`Entry::typed`] gives it its game's own type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry<S = Value> {
    pub format: u64,
    pub time: Timestamp,
    #[serde(deserialize_with = "known_game")]
    pub game: GameId,
    pub mode: String,
    pub seed: u64,
    pub outcome: GameResult,
    pub unranked: Option<Unranked>,
    pub score: S,
    /// The game as the exercise's input.
    pub input: Option<String>,
}

/// From the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    Won,
    Lost,
    Drew,
}

/// Why a game sets no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unranked {
    Pasted,
    /// The player had seen the deal before.
    Repeated,
}

/// A line that is no entry. It stays in the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// Counted from 1.
    pub line: usize,
    pub reason: String,
}

impl<S> Entry<S> {
    fn with_score<T>(&self, score: T) -> Entry<T> {
        let Self { format, time, game, seed, outcome, unranked, .. } = *self;
        let (mode, input) = (self.mode.clone(), self.input.clone());
        Entry { format, time, game, mode, seed, outcome, unranked, score, input }
    }
}

impl<S: Serialize> Entry<S> {
    pub fn untyped(&self) -> Entry {
        self.with_score(serde_json::json!(self.score))
    }
}

impl Entry {
    pub fn typed<S: de::DeserializeOwned>(&self) -> serde_json::Result<Entry<S>> {
        S::deserialize(&self.score).map(|score| self.with_score(score))
    }
}

fn known_game<'de, D: Deserializer<'de>>(deserializer: D) -> Result<GameId, D::Error> {
    let name = String::deserialize(deserializer)?;
    GameId::named(&name).ok_or_else(|| de::Error::custom(format!("unknown game `{name}`")))
}
