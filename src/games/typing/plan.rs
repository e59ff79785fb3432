//! A typing game told word by word, in hits and mistypes, so that it can be built and cut freely
//! and still end exactly on its last key.

use super::protocol::{MAX_ALLOWANCE, MAX_HEALTH, MAX_LETTERS, MAX_WORDS, Record};
use super::rules::{Event, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stroke {
    Hit,
    /// This key, or another wrong one where this would be a hit.
    Miss(char),
}

/// The plainest mistype.
pub const MISS: Stroke = Stroke::Miss('z');

#[derive(Clone)]
pub struct Attempt {
    pub text: String,
    pub allowance: u32,
    /// Those after the word has ended are dropped, and hits follow where they run out.
    pub strokes: Vec<Stroke>,
}

#[derive(Clone)]
pub struct Plan {
    pub health: u32,
    pub attempts: Vec<Attempt>,
}

/// `abc…`
pub fn plain_word(letters: usize) -> String {
    ('a'..='z').take(letters).collect()
}

impl Attempt {
    pub fn new(text: impl Into<String>, allowance: u32, strokes: impl Into<Vec<Stroke>>) -> Self {
        Self { text: text.into(), allowance, strokes: strokes.into() }
    }

    pub fn misses(&self) -> u32 {
        self.strokes.iter().filter(|&&stroke| stroke != Stroke::Hit).count() as u32
    }

    pub fn fails(&self) -> bool {
        self.misses() > self.allowance
    }
}

impl Plan {
    pub fn of(record: &Record) -> Self {
        let attempt = |word: &Word| Attempt::new(word.text(), word.allowance(), []);
        let mut attempts: Vec<Attempt> = record.words.iter().map(attempt).collect();
        let mut game = record.start();
        for &key in &record.keys {
            let attempt = &mut attempts[game.word_index()];
            let is_hit = game.press(key).is_ok_and(Event::is_hit);
            attempt.strokes.push(if is_hit { Stroke::Hit } else { Stroke::Miss(key) });
        }
        Self { health: record.health, attempts }
    }

    /// The game, if it is within the exercise's limits.
    pub fn record(&self) -> Option<Record> {
        let word = |attempt: &Attempt| {
            let fits = attempt.text.len() <= MAX_LETTERS && attempt.allowance <= MAX_ALLOWANCE;
            Word::new(attempt.text.as_str(), attempt.allowance).ok().filter(|_| fits)
        };
        let words: Vec<Word> = self.attempts.iter().map(word).collect::<Option<_>>()?;
        if !(1..=MAX_WORDS as usize).contains(&words.len())
            || !(1..=MAX_HEALTH).contains(&self.health)
        {
            return None;
        }
        let mut record = Record { words, health: self.health, keys: Vec::new() };
        let mut game = record.start();
        for (index, attempt) in self.attempts.iter().enumerate() {
            let mut strokes = attempt.strokes.iter();
            while game.word_index() == index
                && let Some(letter) = game.remaining().chars().next()
            {
                let letter = letter.to_ascii_lowercase();
                let key = match strokes.next() {
                    Some(&Stroke::Miss(key)) => {
                        [key, 'z', 'y'].into_iter().find(|&key| key != letter)?
                    }
                    Some(Stroke::Hit) | None => letter,
                };
                game.press(key).ok()?;
                record.keys.push(key);
            }
        }
        Some(record)
    }
}
