//! The keys of a game with their times, and the speeds that follow from those.

use crate::games::typing::rules::Event;
use crate::play::input::Moment;

const CHARACTERS_A_WORD: f64 = 5.0;
/// This many keys in so short a time were not typed. A slow link bunches up fewer.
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
    /// What it adds to the raw count of characters.
    pub raw: i64,
    /// What it adds to the net count. A failed word takes its letters back.
    pub net: i64,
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

/// The mean time from one key to the next.
pub fn pace(strokes: &[Stroke]) -> Option<Moment> {
    let intervals = u32::try_from(strokes.len().checked_sub(1)?).ok()?;
    strokes.last()?.at.checked_div(intervals)
}

/// Not every terminal says when text is pasted.
pub fn looks_pasted(strokes: &[Stroke]) -> bool {
    let (keys, time) = BURST;
    pace(strokes).is_some_and(|pace| pace < FASTEST_KEY)
        || strokes.windows(keys).any(|run| run[keys - 1].at - run[0].at < time)
}

/// The net and the raw speed, if there is a typist's time to measure.
pub fn net_and_raw(strokes: &[Stroke], elapsed: Moment) -> Option<(f64, f64)> {
    let seconds = elapsed.as_secs_f64();
    let is_measured = seconds > 0.0 && !looks_pasted(strokes);
    is_measured.then(|| (net_speed(strokes, seconds), raw_speed(strokes, seconds)))
}

/// The game in equal parts, so that a sliver at the end cannot look like a sprint.
pub fn samples(strokes: &[Stroke], elapsed: Moment) -> Vec<Sample> {
    let total = elapsed.as_secs_f64();
    let parts = if looks_pasted(strokes) { 0.0 } else { total.round().min(MOST_SAMPLES) };
    let mut samples = Vec::new();
    let mut start = 0;
    for part in 1..=parts as u32 {
        let seconds = total * (f64::from(part) / parts);
        let end = strokes.partition_point(|stroke| stroke.at.as_secs_f64() <= seconds);
        samples.push(Sample {
            seconds,
            raw: raw_speed(&strokes[start..end], total / parts),
            net: net_speed(&strokes[..end], seconds),
            has_mistype: !strokes[start..end].iter().all(Stroke::is_hit),
        });
        start = end;
    }
    samples
}

/// 100 less the raw speed's standard deviation as a percentage of its mean.
pub fn consistency(samples: &[Sample]) -> Option<f64> {
    let count = samples.len() as f64;
    let mean = samples.iter().map(|sample| sample.raw).sum::<f64>() / count;
    let variance = samples.iter().map(|sample| (sample.raw - mean).powi(2)).sum::<f64>() / count;
    (samples.len() >= 2).then(|| (100.0 * (1.0 - variance.sqrt() / mean)).max(0.0))
}

fn raw_speed(strokes: &[Stroke], seconds: f64) -> f64 {
    words_a_minute(strokes.iter().map(|stroke| stroke.raw).sum(), seconds)
}

fn net_speed(strokes: &[Stroke], seconds: f64) -> f64 {
    words_a_minute(strokes.iter().map(|stroke| stroke.net).sum(), seconds)
}

fn words_a_minute(characters: i64, seconds: f64) -> f64 {
    characters as f64 / CHARACTERS_A_WORD * 60.0 / seconds
}
