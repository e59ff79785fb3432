//! The ways to work out the rate in floating point, and the games on which each goes wrong.
//!
//! A formula fails on its own few scores, some of which a million random games never reach.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::{Itertools, iproduct};

use super::plan::{Attempt, MISS, Plan, Stroke, plain_word};
use super::protocol::{MAX_ALLOWANCE, MAX_LETTERS, Record};
use super::rules::Rate;

/// The longest game that is searched for a formula's first failure.
const MOST_KEYS: u32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    pub keys: u32,
    pub hits: u32,
}

impl Score {
    pub fn rate(self) -> Rate {
        Rate::new(self.hits.into(), (self.keys - self.hits).into())
    }

    /// Whether the rate has no digits to cut, so that the least error downwards shows.
    pub fn is_exact(self) -> bool {
        (self.hits * 1000).is_multiple_of(self.keys)
    }

    /// The smallest cleared game with this score, if the exercise's limits allow one.
    pub fn game(self) -> Option<Record> {
        let (mut hits, mut misses) = (self.hits, self.keys - self.hits);
        let mut failed = Vec::new();
        // A typed word takes 20 mistypes at most. The rest go to words that fail.
        while misses > hits * MAX_ALLOWANCE {
            let share = (misses - hits * MAX_ALLOWANCE).min(MAX_ALLOWANCE + 1);
            failed.push(Attempt::new("a", share - 1, vec![MISS; share as usize]));
            misses -= share;
        }
        let mut plan = Plan { health: failed.len() as u32 + 1, attempts: Vec::new() };
        let words = hits.div_ceil(MAX_LETTERS as u32).max(misses.div_ceil(MAX_ALLOWANCE));
        for words_after in (0..words).rev() {
            let letters = (hits - words_after).min(MAX_LETTERS as u32);
            let share = misses.saturating_sub(words_after * MAX_ALLOWANCE);
            let strokes = [vec![Stroke::Hit; letters as usize - 1], vec![MISS; share as usize]];
            plan.attempts.push(Attempt::new(plain_word(letters as usize), share, strokes.concat()));
            (hits, misses) = (hits - letters, misses - share);
        }
        plan.attempts.extend(failed);
        plan.record()
    }
}

/// Rounds a result to the width of the floating-point type in use.
type Width = fn(f64) -> f64;
const DOUBLE: Width = |value| value;
const SINGLE: Width = |value| f64::from(value as f32);

/// From hits and keys to a percentage.
const PERCENTAGES: [fn(f64, f64, Width) -> f64; 8] = [
    |hits, keys, w| w(w(hits / keys) * 100.0),
    |hits, keys, w| w(hits * 100.0 / keys),
    |hits, keys, w| w(hits / keys) * 100.0,
    |hits, keys, w| w(w(100.0 / keys) * hits),
    |hits, keys, w| w(hits / w(keys / 100.0)),
    |hits, keys, w| w(w(1.0 - w((keys - hits) / keys)) * 100.0),
    |hits, keys, w| w(100.0 - w(w((keys - hits) / keys) * 100.0)),
    |hits, keys, w| w(100.0 - w((keys - hits) * 100.0 / keys)),
];

/// From a percentage to whole tenths.
const CUTS: [fn(f64, Width) -> f64; 8] = [
    |percent, w| w(percent * 10.0).floor(),
    |percent, w| w(percent / w(0.1)).floor(),
    |percent, w| w(w(percent * 100.0) / 10.0).floor(),
    |percent, w| percent.floor() * 10.0 + w(percent.fract() * 10.0).floor(),
    |percent, w| (w(percent - percent % w(0.1)) * 10.0).round(),
    |percent, w| printed(w(percent - w(0.05))),
    |percent, w| printed(w(percent - w(0.05)).max(0.0)),
    // Cutting the text of a number prints its shortest form, which a whole tenth keeps.
    |percent, w| {
        let nearest = (percent * 10.0).round();
        if percent >= w(nearest / 10.0) { nearest } else { nearest - 1.0 }
    },
];

/// From hits and keys straight to tenths.
const PER_THOUSAND: [fn(f64, f64, Width) -> f64; 6] = [
    |hits, keys, w| w(w(hits / keys) * 1000.0),
    |hits, keys, w| w(hits / keys) * 1000.0,
    |hits, keys, w| w(w(1000.0 / keys) * hits),
    |hits, keys, w| w(w(w(hits / keys) * 10.0) * 100.0),
    |hits, keys, w| w(w(1.0 - w((keys - hits) / keys)) * 1000.0),
    |hits, keys, w| w(w(hits / keys) / w(0.001)),
];

/// The tenths that `%.1f` prints, which rounds the exact binary value.
fn printed(percent: f64) -> f64 {
    format!("{percent:.1}").replace('.', "").parse().expect("digits are a number")
}

#[derive(Clone, Copy)]
pub enum Formula {
    Percentage { percentage: usize, cut: usize, widths: [Width; 2] },
    PerThousand { formula: usize, width: Width },
}

impl Formula {
    pub fn tenths(self, score: Score) -> i32 {
        let (hits, keys) = (score.hits.into(), score.keys.into());
        match self {
            Self::Percentage { percentage, cut, widths } => {
                CUTS[cut](PERCENTAGES[percentage](hits, keys, widths[0]), widths[1]) as i32
            }
            Self::PerThousand { formula, width } => PER_THOUSAND[formula](hits, keys, width) as i32,
        }
    }

    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for widths in [[DOUBLE; 2], [SINGLE; 2], [SINGLE, DOUBLE]] {
            let per_thousand = |formula| Self::PerThousand { formula, width: widths[0] };
            all.extend((0..PER_THOUSAND.len()).map(per_thousand));
            let percentage = |(percentage, cut)| Self::Percentage { percentage, cut, widths };
            all.extend(iproduct!(0..PERCENTAGES.len(), 0..CUTS.len()).map(percentage));
        }
        all
    }
}

/// The scores with nothing to cut, fewest keys first.
pub fn exact_scores(most_keys: u32) -> impl Iterator<Item = Score> {
    (1..=most_keys).flat_map(|keys| {
        let step = (1..=keys).find(|&hits| Score { keys, hits }.is_exact()).unwrap_or(keys);
        (0..=keys).step_by(step as usize).map(move |hits| Score { keys, hits })
    })
}

/// The formulas that go wrong, each with its first two failures. Of those that share both, one is kept.
pub static FAULTY: LazyLock<Vec<(Formula, Vec<Score>)>> = LazyLock::new(|| {
    let scores: Vec<Score> = exact_scores(MOST_KEYS).collect();
    let with_failures = |formula: Formula| {
        let is_wrong = |score: &Score| formula.tenths(*score) != i32::from(score.rate().tenths());
        let failures =
            scores.iter().copied().filter(is_wrong).filter(|score| score.game().is_some());
        let failures: Vec<Score> = failures.take(2).collect();
        (!failures.is_empty()).then_some((formula, failures))
    };
    Formula::all().into_iter().filter_map(with_failures).unique_by(|it| it.1.clone()).collect()
});

/// The scores that every check tries.
pub fn edge_scores() -> BTreeSet<Score> {
    // For formulas that are not listed: each ratio of up to 50 keys that has nothing to cut.
    let short = exact_scores(50).unique_by(|score| score.rate());
    // A hair under the next tenth, where rounding first or too large a safety margin shows.
    let just_under = [3, 7, 11, 21, 23, 101, 203, 1003].into_iter().filter_map(|keys| {
        (0..keys).map(|hits| Score { keys, hits }).find(|it| it.hits * 1000 % keys == keys - 1)
    });
    let failures = FAULTY.iter().flat_map(|(_, failures)| failures).copied();
    short.chain(just_under).chain(failures).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scores_game_is_cleared_with_that_score() {
        let scores = (1..=45).flat_map(|keys| (0..=keys).map(move |hits| Score { keys, hits }));
        for score in scores {
            let record = score.game().unwrap();
            let mut game = record.start();
            assert!(record.keys.iter().all(|&key| game.press(key).is_ok()));
            assert_eq!(game.outcome(), Some(crate::typing::Outcome::Clear), "{score:?}");
            assert_eq!((game.hits(), record.keys.len()), (score.hits.into(), score.keys as usize));
        }
    }

    #[test]
    fn the_known_first_failures_are_found() {
        let firsts: Vec<(u32, u32)> =
            FAULTY.iter().map(|(_, scores)| (scores[0].hits, scores[0].keys)).collect();
        for known in [(23, 40), (7, 10), (21, 40), (1, 4)] {
            assert!(firsts.contains(&known), "{known:?} is not in {firsts:?}");
        }
    }
}
