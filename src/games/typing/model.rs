//! A typing program with every choice left open. It gets the keys that a right program would get.

use super::protocol::{CLEAR, OVER, PROMPT, Record};
use super::rates::{Formula, Score};
use super::rules::Word;
use crate::exercise::{Message, Prediction, Then};

pub struct Behaviour {
    /// The words that are played, of those that were read.
    pub words: fn(&[Word]) -> Vec<&Word>,
    pub is_hit: fn(key: u8, letter: u8) -> bool,
    pub prompt: fn(word: &str, typed: usize) -> String,
    pub after_mistype: AfterMistype,
    pub is_failed: fn(mistypes: u32, allowance: u32) -> bool,
    pub judges_hits_too: bool,
    /// A comparison that is off by one can do almost anything to a word that allows no mistype.
    pub is_unsure_of_zero: bool,
    pub resets_after_hit: bool,
    pub resets_after_typed_word: bool,
    pub resets_after_failed_word: bool,
    pub is_over: fn(health: i64, is_last_word: bool) -> bool,
    pub score: fn(&Tally) -> Score,
    pub rate: RateText,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterMistype {
    Stays,
    MasksTheLetter,
    SkipsTheLetter,
    /// Shows in the next prompt, and what follows is unknown.
    MovesOnSomehow,
    RestartsTheWord,
}

#[derive(Clone, Copy)]
pub enum RateText {
    Written(fn(Score) -> String),
    Float(Formula),
    /// Any of these, where the text depends on details that no model lists.
    OneOf(fn(Score) -> Vec<String>),
}

#[derive(Default)]
pub struct Tally {
    pub hits: u32,
    pub keys: u32,
    pub failed_words: u32,
    pub hits_on_failed_words: u32,
    pub letters: u32,
}

pub fn masked(word: &str, typed: usize) -> String {
    "_".repeat(typed) + &word[typed..]
}

pub fn in_tenths(tenths: i32) -> String {
    format!("{:.1}", f64::from(tenths) / 10.0)
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            words: |words| words.iter().collect(),
            is_hit: |key, letter| key == letter.to_ascii_lowercase(),
            prompt: masked,
            after_mistype: AfterMistype::Stays,
            is_failed: |mistypes, allowance| mistypes > allowance,
            judges_hits_too: false,
            is_unsure_of_zero: false,
            resets_after_hit: false,
            resets_after_typed_word: true,
            resets_after_failed_word: true,
            is_over: |health, _| health <= 0,
            score: |tally| Score { hits: tally.hits, keys: tally.keys },
            rate: RateText::Written(|score| score.rate().to_string()),
        }
    }
}

impl Behaviour {
    pub fn predict(&self, record: &Record) -> Prediction {
        let mut simulation = Simulation {
            behaviour: self,
            keys: record.keys.iter(),
            mistypes: 0,
            tally: Tally::default(),
            lines: Vec::new(),
        };
        let then = simulation.play_all(record).unwrap_or_else(|then| then);
        Prediction { lines: simulation.lines, then }
    }
}

/// An `Err` is where the output stops being certain.
struct Simulation<'a> {
    behaviour: &'a Behaviour,
    keys: std::slice::Iter<'a, char>,
    mistypes: u32,
    tally: Tally,
    lines: Vec<Message>,
}

impl Simulation<'_> {
    fn play_all(&mut self, record: &Record) -> Result<Then, Then> {
        let behaviour = self.behaviour;
        let words = (behaviour.words)(&record.words);
        for (index, word) in words.iter().enumerate() {
            let is_typed = self.play_word(word)?;
            if is_typed && behaviour.resets_after_typed_word
                || !is_typed && behaviour.resets_after_failed_word
            {
                self.mistypes = 0;
            }
            let health = i64::from(record.health) - i64::from(self.tally.failed_words);
            if (behaviour.is_over)(health, index + 1 == words.len()) {
                self.lines.push(OVER.fill([]));
                return Ok(Then::Stops);
            }
        }
        self.clear()
    }

    /// Whether the word was typed to its end.
    fn play_word(&mut self, word: &Word) -> Result<bool, Then> {
        let behaviour = self.behaviour;
        if behaviour.is_unsure_of_zero && word.allowance() == 0 {
            return Err(Then::Anything);
        }
        let letters = word.text().as_bytes();
        let mut skipped: Vec<usize> = Vec::new();
        let (mut typed, hits_before) = (0, self.tally.hits);
        self.tally.letters += letters.len() as u32;
        while typed < letters.len() {
            // By characters, since a mask such as `＿` takes several bytes.
            let mut prompt: Vec<char> = (behaviour.prompt)(word.text(), typed).chars().collect();
            for &at in &skipped {
                prompt[at] = char::from(letters[at]);
            }
            self.lines.push(PROMPT.fill([prompt.into_iter().collect()]));
            let key = *self.keys.next().ok_or(Then::Anything)?;
            let is_hit = (behaviour.is_hit)(key as u8, letters[typed]);
            self.tally.keys += 1;
            self.tally.hits += u32::from(is_hit);
            self.mistypes += u32::from(!is_hit);
            if is_hit && behaviour.resets_after_hit {
                self.mistypes = 0;
            }
            if (!is_hit || behaviour.judges_hits_too)
                && (behaviour.is_failed)(self.mistypes, word.allowance())
            {
                self.tally.failed_words += 1;
                self.tally.hits_on_failed_words += self.tally.hits - hits_before;
                return Ok(false);
            }
            match behaviour.after_mistype {
                _ if is_hit => typed += 1,
                AfterMistype::Stays => {}
                AfterMistype::RestartsTheWord => typed = 0,
                AfterMistype::MovesOnSomehow => {
                    let next = (typed + 1 < letters.len())
                        .then(|| (behaviour.prompt)(word.text(), typed + 1));
                    self.lines.extend(next.map(|prompt| PROMPT.fill([prompt])));
                    return Err(Then::Anything);
                }
                AfterMistype::MasksTheLetter => typed += 1,
                AfterMistype::SkipsTheLetter => {
                    skipped.push(typed);
                    typed += 1;
                }
            }
        }
        Ok(true)
    }

    fn clear(&mut self) -> Result<Then, Then> {
        let score = (self.behaviour.score)(&self.tally);
        if score.keys == 0 || score.hits > score.keys {
            return Err(Then::GoesOnWith(&[CLEAR]));
        }
        let rates = match self.behaviour.rate {
            RateText::Written(write) => vec![write(score)],
            RateText::Float(formula) => vec![in_tenths(formula.tenths(score))],
            RateText::OneOf(list) => list(score),
        };
        let lines: Vec<Message> = rates.into_iter().map(|rate| CLEAR.fill([rate])).collect();
        if lines.len() > 1 {
            return Ok(Then::OneOf(lines));
        }
        self.lines.extend(lines);
        Ok(Then::Stops)
    }
}
