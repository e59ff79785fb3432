//! A typing game with a person at the keys: which keys reach the rules, and the clock.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::letters;
use super::speed::{self, Stroke};
use crate::games::typing::Record;
use crate::games::typing::rules::{Event, Game};
use crate::play::input::Moment;
use crate::text::is_letter;

/// The least and the most that counts as a pause. Between them, it is two keys' time.
const SHORTEST_PAUSE: Moment = Moment::from_millis(500);
const LONGEST_PAUSE: Moment = Moment::from_millis(1500);

pub struct Attempt {
    game: Game,
    full_health: u32,
    /// Shown until the first key.
    greeting: String,
    time_limit: Option<Moment>,
    is_time_up: bool,
    started: Option<Moment>,
    /// While the rest of a failed word may still be coming: when that will be over.
    ignores_keys_until: Option<Moment>,
    strokes: Vec<Stroke>,
    failed_words: BTreeSet<usize>,
}

impl Attempt {
    pub fn start(game: Game, time_limit: Option<Moment>, greeting: String) -> Self {
        Self {
            full_health: game.health(),
            game,
            greeting,
            time_limit,
            is_time_up: false,
            started: None,
            ignores_keys_until: None,
            strokes: Vec::new(),
            failed_words: BTreeSet::new(),
        }
    }

    /// Takes a key from the keyboard. Only those that the player can have meant are pressed.
    pub fn type_key(&mut self, key: char, now: Moment) {
        self.tick(now);
        if key.is_whitespace() {
            self.ignores_keys_until = None;
        }
        // The exercise's keys are letters, so a habitual space or backspace costs nothing.
        if !is_letter(key) || self.ended().is_some() {
            return;
        }
        // Words are in this form, and it spells a few keys as a letter and a mark.
        for key in std::iter::once(key).nfc() {
            if !self.is_ignoring_keys() {
                self.press(self.as_in_the_word(key), now);
            }
        }
        // Each key that is ignored starts the pause again.
        if self.strokes.last().is_some_and(|stroke| stroke.event == Event::WordFailed) {
            self.ignores_keys_until = Some(now + self.pause());
        }
    }

    /// The rules know only English's capitals, so a hit is recorded in the word's own case.
    fn as_in_the_word(&self, key: char) -> char {
        let expected = self.game.remaining().chars().next();
        expected.filter(|&letter| letters::differ_only_in_case(key, letter)).unwrap_or(key)
    }

    fn pause(&self) -> Moment {
        let pace = speed::pace(&self.strokes).unwrap_or_default();
        (2 * pace).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }

    /// Gives the rules a key, exactly as the exercise does.
    pub fn press(&mut self, key: char, now: Moment) {
        let (word, typed) = (self.game.word_index(), self.game.typed().chars().count());
        let Some(expected) = self.game.remaining().chars().next() else { return };
        let Ok(event) = self.game.press(key) else { return };
        // The step to the next word stands for the space that other typing tests count.
        let word_end = self.game.word_index() > word && self.game.outcome().is_none();
        let raw = 1 + i64::from(word_end);
        let net = match event {
            Event::Hit | Event::WordTyped => raw,
            Event::Mistype => 0,
            Event::WordFailed => {
                self.failed_words.insert(word);
                -(typed as i64)
            }
        };
        let at = now.saturating_sub(*self.started.get_or_insert(now));
        self.strokes.push(Stroke { at, key, expected, event, raw, net });
    }

    pub fn tick(&mut self, now: Moment) {
        self.ignores_keys_until.take_if(|until| now >= *until);
        self.is_time_up |= self.ended().is_none() && self.time_left(now) == Some(Moment::ZERO);
    }

    /// When [`Self::tick`] next has something to do, or the clock shows another second.
    pub fn next_tick(&self, now: Moment) -> Option<Moment> {
        let left = self.started.and(self.time_left(now));
        let next_second = left.map(|left| match left.subsec_nanos() {
            0 => now + left.min(Moment::from_secs(1)),
            nanoseconds => now + Moment::from_nanos(nanoseconds.into()),
        });
        next_second.into_iter().chain(self.ignores_keys_until).min()
    }

    /// In a timed game.
    pub fn time_left(&self, now: Moment) -> Option<Moment> {
        let used = self.started.map_or(Moment::ZERO, |started| now.saturating_sub(started));
        self.time_limit.map(|limit| limit.saturating_sub(used))
    }

    pub fn time_limit(&self) -> Option<Moment> {
        self.time_limit
    }

    pub fn is_ignoring_keys(&self) -> bool {
        self.ignores_keys_until.is_some()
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

    /// A timed game has none, since the exercise cannot stop in the middle of a word.
    pub fn record(&self) -> Option<Record> {
        self.time_limit.is_none().then(|| Record {
            words: self.game.words().to_vec(),
            health: self.full_health,
            keys: self.strokes.iter().map(|stroke| stroke.key.to_ascii_lowercase()).collect(),
        })
    }

    /// From the first key to the last, or to the end of the time.
    pub fn elapsed(&self) -> Moment {
        let to_last_key = self.strokes.last().map_or(Moment::ZERO, |stroke| stroke.at);
        self.time_limit.filter(|_| self.is_time_up).unwrap_or(to_last_key)
    }

    /// When the game ended.
    pub fn ended(&self) -> Option<Moment> {
        let is_over = self.is_time_up || self.game.outcome().is_some();
        self.started.filter(|_| is_over).map(|started| started + self.elapsed())
    }
}
