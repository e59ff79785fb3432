//! The typing game: type each word a key at a time, and lose health for too many mistypes.
//!
//! ```
//! use turnwise::typing::{Event, Game, Outcome, Word};
//!
//! let mut game = Game::new([Word::new("Hi", 1)?], 1)?;
//! assert_eq!(game.press('h')?, Event::Hit);
//! assert_eq!(game.press('o')?, Event::Mistype);
//! assert_eq!(game.masked_word(), "_i");
//! assert_eq!(game.press('i')?, Event::WordTyped);
//! assert_eq!(game.outcome(), Some(Outcome::Clear));
//! assert_eq!(game.rate().to_string(), "66.6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use crate::games::errors::{Finished, SetupError};

/// A word to type, and the mistypes allowed on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    text: Box<str>,
    allowance: u32,
}

impl Word {
    /// A word that fails on mistype number `allowance + 1`.
    ///
    /// # Errors
    ///
    /// [`SetupError::EmptyWord`] if `text` is empty.
    pub fn new(text: impl Into<Box<str>>, allowance: u32) -> Result<Self, SetupError> {
        let text = text.into();
        if text.is_empty() { Err(SetupError::EmptyWord) } else { Ok(Self { text, allowance }) }
    }

    /// The letters, in their own case.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The mistypes that cost nothing.
    pub fn allowance(&self) -> u32 {
        self.allowance
    }
}

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// It was the next letter, and the word has more.
    Hit,
    /// It was the word's last letter.
    WordTyped,
    /// It was wrong, within the word's allowance.
    Mistype,
    /// It was one mistype too many: the word ended and cost one health.
    WordFailed,
}

impl Event {
    pub(crate) fn is_hit(self) -> bool {
        matches!(self, Self::Hit | Self::WordTyped)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The last word ended with health to spare.
    Clear,
    /// Health ran out.
    Over,
}

/// Hits as a percentage of all keys, cut (never rounded) to one decimal. It displays as `83.3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rate {
    tenths: u16,
}

impl Rate {
    /// The rate of a typist who hit `hits` times and missed `mistypes` times. No keys give 0.0.
    ///
    /// ```
    /// assert_eq!(turnwise::typing::Rate::new(23, 17).to_string(), "57.5");
    /// ```
    pub fn new(hits: u64, mistypes: u64) -> Self {
        let keys = u128::from(hits) + u128::from(mistypes);
        // At most 1000, so the cast keeps it whole.
        Self { tenths: (u128::from(hits) * 1000 / keys.max(1)) as u16 }
    }

    /// The rate in tenths of a percent, from 0 to 1000.
    pub fn tenths(self) -> u16 {
        self.tenths
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.tenths / 10, self.tenths % 10))
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    words: Vec<Word>,
    health: u32,
    word_index: usize,
    /// Bytes of the current word that have been hit.
    typed_bytes: usize,
    word_mistypes: u64,
    hits: u64,
    mistypes: u64,
}

impl Game {
    /// A game on the first letter of its first word.
    ///
    /// # Errors
    ///
    /// [`SetupError::NoWords`] or [`SetupError::NoHealth`].
    pub fn new(words: impl IntoIterator<Item = Word>, health: u32) -> Result<Self, SetupError> {
        let words: Vec<_> = words.into_iter().collect();
        if words.is_empty() {
            return Err(SetupError::NoWords);
        }
        if health == 0 {
            return Err(SetupError::NoHealth);
        }
        Ok(Self {
            words,
            health,
            word_index: 0,
            typed_bytes: 0,
            word_mistypes: 0,
            hits: 0,
            mistypes: 0,
        })
    }

    /// Presses a key. Its case does not matter.
    ///
    /// # Errors
    ///
    /// [`Finished`] once the game has an outcome.
    pub fn press(&mut self, key: char) -> Result<Event, Finished> {
        let word = self.word().ok_or(Finished)?;
        let (length, allowance) = (word.text.len(), u64::from(word.allowance));
        let letter = self.remaining().chars().next().ok_or(Finished)?;
        if key == letter || key.to_lowercase().eq(letter.to_lowercase()) {
            self.hits += 1;
            self.typed_bytes += letter.len_utf8();
            if self.typed_bytes < length {
                return Ok(Event::Hit);
            }
            self.next_word();
            Ok(Event::WordTyped)
        } else {
            self.mistypes += 1;
            self.word_mistypes += 1;
            if self.word_mistypes <= allowance {
                return Ok(Event::Mistype);
            }
            self.health -= 1;
            self.next_word();
            Ok(Event::WordFailed)
        }
    }

    fn next_word(&mut self) {
        self.word_index += 1;
        self.typed_bytes = 0;
        self.word_mistypes = 0;
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.health == 0 {
            Some(Outcome::Over)
        } else {
            (self.word_index == self.words.len()).then_some(Outcome::Clear)
        }
    }

    /// All the words of the game.
    pub fn words(&self) -> &[Word] {
        &self.words
    }

    /// The number of words that have ended, which is the index of the current one.
    pub fn word_index(&self) -> usize {
        self.word_index
    }

    /// The word being typed, until the game ends.
    pub fn word(&self) -> Option<&Word> {
        self.words.get(self.word_index).filter(|_| self.health > 0)
    }

    /// The letters of the current word that have been hit.
    pub fn typed(&self) -> &str {
        self.word().map_or("", |word| &word.text[..self.typed_bytes])
    }

    /// The letters of the current word that are still to type.
    pub fn remaining(&self) -> &str {
        self.word().map_or("", |word| &word.text[self.typed_bytes..])
    }

    /// The current word with `_` for each letter typed.
    pub fn masked_word(&self) -> String {
        "_".repeat(self.typed().chars().count()) + self.remaining()
    }

    /// The mistypes on the current word.
    pub fn word_mistypes(&self) -> u64 {
        self.word_mistypes
    }

    /// The health left.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The hits in the whole game, those on failed words included.
    pub fn hits(&self) -> u64 {
        self.hits
    }

    /// The mistypes in the whole game.
    pub fn mistypes(&self) -> u64 {
        self.mistypes
    }

    /// The rate so far.
    pub fn rate(&self) -> Rate {
        Rate::new(self.hits, self.mistypes)
    }
}

#[cfg(test)]
mod tests {
    use super::Event::*;

    #[test]
    fn the_last_letter_is_a_hit_and_the_last_mistype_is_none() {
        let hits = [Hit, WordTyped, Mistype, WordFailed].map(|event| event.is_hit());
        assert_eq!(hits, [true, true, false, false]);
    }
}
