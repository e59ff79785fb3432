//! What the history keeps of a typing game, and what many such games add up to.

use std::fmt;

use ratatui::prelude::Line;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::attempt::Attempt;
use super::keys::Keys;
use super::speed;
use crate::games::typing::rules::Rate;
use crate::play::entry::{Entry, GameResult, Unranked};
use crate::play::playable;
use crate::play::ui::{self, theme};

/// Weak keys come from this many of the latest games, so a key that improves drops out.
const RECENT_GAMES: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub net_wpm: Option<f64>,
    pub raw_wpm: Option<f64>,
    pub consistency: Option<f64>,
    pub seconds: f64,
    pub hits: u64,
    pub mistypes: u64,
    pub words_typed: usize,
    pub words_failed: usize,
    pub keys: Keys,
}

impl Score {
    pub fn of(attempt: &Attempt) -> Self {
        let (game, words_failed) = (attempt.game(), attempt.failed_words().len());
        let hundredths = |value: f64| (value * 100.0).round() / 100.0;
        let (net, raw) = speed::net_and_raw(attempt.strokes(), attempt.elapsed()).unzip();
        let samples = speed::samples(attempt.strokes(), attempt.elapsed());
        Self {
            net_wpm: net.map(hundredths),
            raw_wpm: raw.map(hundredths),
            consistency: speed::consistency(&samples).map(hundredths),
            seconds: hundredths(attempt.elapsed().as_secs_f64()),
            hits: game.hits(),
            mistypes: game.mistypes(),
            words_typed: game.word_index() - words_failed,
            words_failed,
            keys: Keys::of(attempt.strokes()),
        }
    }
}

fn typed_by_hand(past: &[Entry<Score>]) -> impl DoubleEndedIterator<Item = &Entry<Score>> {
    past.iter().filter(|entry| entry.unranked != Some(Unranked::Pasted))
}

pub fn recent_keys(past: &[Entry<Score>]) -> Keys {
    typed_by_hand(past).rev().take(RECENT_GAMES).flat_map(|entry| entry.score.keys.iter()).collect()
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rate = Rate::new(self.hits, self.mistypes);
        match self.net_wpm {
            Some(speed) => write!(f, "{speed:.1} wpm at {rate}%"),
            None => write!(f, "rate {rate}%"),
        }
    }
}

impl playable::Score for Score {
    const TREND: &'static str = "Net words a minute in cleared games";

    fn merit(&self) -> Option<f64> {
        self.net_wpm
    }

    fn trend(past: &[Entry<Self>]) -> Vec<f64> {
        let cleared = typed_by_hand(past).filter(|entry| entry.outcome == GameResult::Won);
        cleared.filter_map(|entry| entry.score.net_wpm).collect()
    }

    fn details(past: &[Entry<Self>], width: u16) -> Vec<Line<'static>> {
        let keys = recent_keys(past);
        let mut lines = Vec::new();
        if keys != Keys::default() {
            lines.push(Line::styled("Mistypes by key, in recent games", theme::STRONG));
            lines.extend(keys.heat_map(width));
        }
        if !keys.weakest().is_empty() {
            let label = Line::styled("weakest", theme::FAINT);
            lines.extend(ui::flow(std::iter::once(label).chain(keys.weakest_items()), 2, width));
            let advice = match cfg!(feature = "system") {
                true => "Practise them with: turnwise play typing --drill",
                false => "The menu has a drill for them.",
            };
            lines.push(Line::styled(advice, theme::FAINT));
        }
        lines
    }

    fn details_json(past: &[Entry<Self>]) -> Map<String, Value> {
        let keys = recent_keys(past);
        let weakest: Vec<_> = keys.weakest().into_iter().map(|(key, _)| key).collect();
        Map::from_iter([("keys".into(), json!(keys)), ("weakest_keys".into(), json!(weakest))])
    }
}
