//! A typing game with the time of each key, and the speeds that follow from those.

use std::collections::BTreeSet;

use crate::games::typing::Record;
use crate::games::typing::rules::{Event, Game};
use crate::play::input::Moment;

const CHARACTERS_A_WORD: f64 = 5.0;
/// So many keys in so short a time were not typed. A slow link bunches up fewer.
const BURST: (usize, Moment) = (12, Moment::from_millis(100));
/// Nobody keeps up 25 ms a key, which is 480 words a minute.
const FASTEST_KEY: Moment = Moment::from_millis(25);
const MOST_SAMPLES: f64 = 120.0;

#[derive(Clone, Copy)]
pub struct Stroke {
    /// Since the first key.
    pub at: Moment,
    pub key: char,
    pub expected: char,
    pub event: Event,
    /// What it adds to the raw and to the net count of characters.
    raw: u32,
    net: i64,
}

impl Stroke {
    pub fn is_hit(&self) -> bool {
        self.event.is_hit()
    }
}

/// The speeds, in words a minute, at the end of about a second of a game.
pub struct Sample {
    pub seconds: f64,
    /// Of that second alone.
    pub raw: f64,
    /// Of the game so far.
    pub net: f64,
    pub has_mistype: bool,
}

pub struct Attempt {
    game: Game,
    full_health: u32,
    /// Shown until the first key.
    greeting: String,
    started: Option<Moment>,
    strokes: Vec<Stroke>,
    failed_words: BTreeSet<usize>,
}

impl Attempt {
    pub fn start(game: Game, greeting: String) -> Self {
        let (strokes, failed_words) = Default::default();
        Self { full_health: game.health(), game, greeting, started: None, strokes, failed_words }
    }

    pub fn press(&mut self, key: char, now: Moment) {
        let (word, typed) = (self.game.word_index(), self.game.typed().chars().count());
        let Some(expected) = self.game.remaining().chars().next() else { return };
        let Ok(event) = self.game.press(key) else { return };
        // The step to the next word stands for the space that other typing tests count.
        let word_end = self.game.word_index() > word && self.game.outcome().is_none();
        let net = match event {
            Event::Hit | Event::WordTyped => 1 + i64::from(word_end),
            Event::Mistype => 0,
            Event::WordFailed => {
                self.failed_words.insert(word);
                -(typed as i64)
            }
        };
        let at = now.saturating_sub(*self.started.get_or_insert(now));
        self.strokes.push(Stroke { at, key, expected, event, raw: 1 + u32::from(word_end), net });
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn full_health(&self) -> u32 {
        self.full_health
    }

    pub fn greeting(&self) -> &str {
        &self.greeting
    }

    pub fn strokes(&self) -> &[Stroke] {
        &self.strokes
    }

    pub fn failed_words(&self) -> &BTreeSet<usize> {
        &self.failed_words
    }

    pub fn record(&self) -> Record {
        let keys = self.strokes.iter().map(|stroke| stroke.key.to_ascii_lowercase()).collect();
        Record { words: self.game.words().to_vec(), health: self.full_health, keys }
    }

    /// From the first key to the last.
    pub fn elapsed(&self) -> Moment {
        self.strokes.last().map_or(Moment::ZERO, |stroke| stroke.at)
    }

    /// When the game's last key came.
    pub fn ended(&self) -> Option<Moment> {
        self.game.outcome().and(self.started).map(|started| started + self.elapsed())
    }

    /// Not every terminal says when text is pasted.
    pub fn looks_pasted(&self) -> bool {
        let (keys, time) = BURST;
        let intervals = self.strokes.len().saturating_sub(1) as f64;
        self.elapsed() < FASTEST_KEY.mul_f64(intervals)
            || self.strokes.windows(keys).any(|run| run[keys - 1].at - run[0].at < time)
    }

    /// The net and the raw speed, if there is a typist's time to measure.
    pub fn speeds(&self) -> Option<(f64, f64)> {
        let seconds = self.elapsed().as_secs_f64();
        (seconds > 0.0 && !self.looks_pasted()).then(|| {
            (
                speed(net_characters(&self.strokes), seconds),
                speed(raw_characters(&self.strokes), seconds),
            )
        })
    }

    /// The game in equal parts, so that a sliver at the end cannot look like a sprint.
    pub fn samples(&self) -> Vec<Sample> {
        let total = self.elapsed().as_secs_f64();
        let parts = if self.looks_pasted() { 0.0 } else { total.round().min(MOST_SAMPLES) };
        let mut start = 0;
        let sample = |part: u32| {
            let seconds = total * (f64::from(part) / parts);
            let end = self.strokes.partition_point(|stroke| stroke.at.as_secs_f64() <= seconds);
            let strokes = &self.strokes[std::mem::replace(&mut start, end)..end];
            Sample {
                seconds,
                raw: speed(raw_characters(strokes), total / parts),
                net: speed(net_characters(&self.strokes[..end]), seconds),
                has_mistype: !strokes.iter().all(Stroke::is_hit),
            }
        };
        (1..=parts as u32).map(sample).collect()
    }

    /// 100 less the raw speed's standard deviation as a percentage of its mean.
    pub fn consistency(&self) -> Option<f64> {
        let samples = self.samples();
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            samples.iter().map(|sample| value(sample.raw)).sum::<f64>() / samples.len() as f64
        };
        let mean = mean_of(&|raw| raw);
        let deviation = mean_of(&|raw| (raw - mean).powi(2)).sqrt();
        (samples.len() >= 2).then(|| (100.0 * (1.0 - deviation / mean)).max(0.0))
    }
}

fn raw_characters(strokes: &[Stroke]) -> f64 {
    strokes.iter().map(|stroke| f64::from(stroke.raw)).fold(0.0, |sum, raw| sum + raw)
}

fn net_characters(strokes: &[Stroke]) -> f64 {
    strokes.iter().map(|stroke| stroke.net).sum::<i64>() as f64
}

fn speed(characters: f64, seconds: f64) -> f64 {
    characters / CHARACTERS_A_WORD * 60.0 / seconds
}
