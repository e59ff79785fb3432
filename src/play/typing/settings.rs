//! The typing game's flags and levels, and the words that they deal.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::rc::Rc;

use clap::ValueEnum;

use super::keys::Keys;
use super::score::{self, Score};
use super::{letters, words};
use crate::exercise::random::Rng;
use crate::games::typing::rules::{Game, Word};
use crate::play::entry::Entry;
use crate::play::input::Moment;
use crate::play::playable::Files;
use crate::text::count;

const USUAL_COUNT: u32 = 25;
/// A timed game deals more than the fastest typist gets through, and enough to fill the screen.
const WORDS_A_SECOND: u32 = 10;
const SPARE_WORDS: u32 = 100;

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The health, the mistypes allowed on a word, and the length of the words
    #[arg(long, value_enum, default_value_t = Level::Normal)]
    level: Level,
    /// The number of words; a short list repeats
    #[arg(long, value_name = "N", default_value_t = USUAL_COUNT)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    count: u32,
    /// Type for this long, with no hearts to lose
    #[arg(long, value_name = "SECONDS", conflicts_with = "count")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    time: Option<u32>,
    /// Take the words from this file
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    /// Pick words for the weak keys in your history
    #[arg(long)]
    drill: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// 7 health, 5 mistypes a word, 2 to 4 letters
    Easy,
    /// 5 health, 3 mistypes a word, 3 to 7 letters
    Normal,
    /// 3 health, 1 mistype a word, 6 letters or more
    Hard,
}

struct Terms {
    name: &'static str,
    health: u32,
    allowance: u32,
    letters: RangeInclusive<usize>,
}

impl Level {
    fn terms(self) -> Terms {
        match self {
            Self::Easy => Terms { name: "easy", health: 7, allowance: 5, letters: 2..=4 },
            Self::Normal => Terms { name: "normal", health: 5, allowance: 3, letters: 3..=7 },
            Self::Hard => Terms { name: "hard", health: 3, allowance: 1, letters: 6..=15 },
        }
    }
}

#[derive(Clone, Copy)]
enum Length {
    Words(u32),
    Seconds(u32),
}

#[derive(Clone)]
pub struct Settings {
    level: Level,
    length: Length,
    list: Rc<[String]>,
    is_own_list: bool,
    /// What to say of the words of that list that cannot be played.
    left_out: Option<String>,
    /// The weak keys that the list has words for, if a drill was asked for.
    drill: Option<Vec<char>>,
}

impl Settings {
    fn new(level: Level, length: Length) -> Self {
        let letters = level.terms().letters;
        let list = words::common().filter(|word| letters.contains(&word.len())).map(String::from);
        let list = list.collect();
        Self { level, length, list, is_own_list: false, left_out: None, drill: None }
    }

    pub fn from_flags(
        flags: Flags,
        files: &mut impl Files,
        past: &[Entry<Score>],
    ) -> anyhow::Result<Self> {
        let length = flags.time.map_or(Length::Words(flags.count), Length::Seconds);
        let mut settings = Self::new(flags.level, length);
        if let Some(path) = flags.words {
            let own = files.read(&path, words::read)?;
            settings.list = own.words.into();
            settings.left_out = own.left_out;
            settings.is_own_list = true;
        }
        Ok(if flags.drill { settings.with_drill(past) } else { settings })
    }

    pub fn presets(past: &[Entry<Score>]) -> Vec<Self> {
        let usual = |level| Self::new(level, Length::Words(USUAL_COUNT));
        let drill = usual(Level::Normal).with_drill(past);
        let mut presets = vec![usual(Level::Normal), usual(Level::Hard)];
        let lengths =
            [Length::Words(10), Length::Words(50), Length::Seconds(30), Length::Seconds(60)];
        presets.extend(lengths.map(|length| Self::new(Level::Normal, length)));
        presets.extend((!drill.weak_keys().is_empty()).then_some(drill));
        presets.push(usual(Level::Easy));
        presets
    }

    fn with_drill(self, past: &[Entry<Score>]) -> Self {
        let is_in_list = |key| self.list.iter().any(|word| words::has_key(word, key));
        let recent = score::recent_keys(past);
        let usable: Keys = recent.iter().filter(|&(key, _)| is_in_list(key)).collect();
        Self { drill: Some(usable.weakest().into_iter().map(|(key, _)| key).collect()), ..self }
    }

    fn weak_keys(&self) -> &[char] {
        self.drill.as_deref().unwrap_or_default()
    }

    pub fn time_limit(&self) -> Option<Moment> {
        match self.length {
            Length::Words(_) => None,
            Length::Seconds(seconds) => Some(Moment::from_secs(seconds.into())),
        }
    }

    pub fn deal(&self, rng: &mut Rng) -> Game {
        let Terms { health, allowance, .. } = self.level.terms();
        let (count, health) = match self.length {
            Length::Words(count) => (count, health),
            // Only the clock ends a timed game.
            Length::Seconds(seconds) => (seconds * WORDS_A_SECOND + SPARE_WORDS, u32::MAX),
        };
        let picked = words::pick(&self.list, self.weak_keys(), count as usize, rng);
        let words = picked.into_iter().flat_map(|word| Word::new(word, allowance));
        Game::new(words, health).expect("a list has a word, and a level has health")
    }

    pub fn greeting(&self) -> String {
        const CLOCK: &str = "The clock starts at your first key.";
        let greeting = match self.drill.as_deref() {
            None => format!("{CLOCK} Spaces are optional."),
            Some([]) => "No weak keys in your history yet, so these are ordinary words.".into(),
            Some(keys) => {
                let keys: Vec<_> = keys.iter().copied().map(letters::shown).collect();
                format!("A drill for {}. {CLOCK}", keys.join(" "))
            }
        };
        match &self.left_out {
            Some(left_out) => format!("{left_out}\n{greeting}"),
            None => greeting,
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = if self.is_own_list { ", own list" } else { "" };
        let drill = if self.weak_keys().is_empty() { "" } else { ", drill" };
        let length = match self.length {
            Length::Words(words) => count(words, "word"),
            Length::Seconds(seconds) => count(seconds, "second"),
        };
        write!(f, "{}, {length}{list}{drill}", self.level.terms().name)
    }
}
