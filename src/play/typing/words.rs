//! Word lists: the built-in one, a player's own, and how a game's words are picked from them.

use rand::seq::SliceRandom;
use unicode_normalization::UnicodeNormalization;

use super::letters::lower;
use crate::exercise::random::Rng;
use crate::text::{Error, Reader, Split, count, elide, escape, is_letter, is_mark, list};

/// Further words that are left out are only counted.
const MOST_NAMED: usize = 3;

pub fn common() -> impl Iterator<Item = &'static str> {
    include_str!("words.txt").split_ascii_whitespace()
}

pub struct WordList {
    /// At least one.
    pub words: Vec<String>,
    /// A sentence on the words that the game has no keys for.
    pub left_out: Option<String>,
}

/// Reads a list or prose. Punctuation around a word is dropped.
pub fn read(reader: &mut Reader<'_>) -> Result<WordList, Error> {
    let (mut words, mut unplayable) = (Vec::new(), Vec::new());
    while let Some(token) = reader.token(Split::SpacesAndCommas)? {
        // Some systems save `é` as a letter and an accent, but it is typed as one key.
        let token: String = token.nfc().collect();
        let word = token.trim_matches(is_punctuation);
        if !word.chars().all(is_letter) || word.starts_with(is_mark) {
            unplayable.push(word.to_owned());
        } else if !word.is_empty() {
            words.push(word.to_owned());
        }
        reader.within_limit(words.len() + unplayable.len(), "words")?;
    }
    if words.is_empty() {
        return Err(reader.missing("a word made only of letters"));
    }
    Ok(WordList { words, left_out: (!unplayable.is_empty()).then(|| left_out(&unplayable)) })
}

fn is_punctuation(character: char) -> bool {
    !is_letter(character) && !character.is_numeric()
}

fn left_out(words: &[String]) -> String {
    let quoted = |word: &String| format!("`{}`", escape(&elide(word, 15)));
    let mut named: Vec<_> = words.iter().take(MOST_NAMED).map(quoted).collect();
    if words.len() > MOST_NAMED {
        named.push(count(words.len() - MOST_NAMED, "more word"));
    }
    format!("Left out, since the game takes only letters: {}.", list(&named))
}

pub fn has_key(word: &str, key: char) -> bool {
    word.chars().any(|letter| lower(letter) == key)
}

/// Picks `count` words, none again until its bag has run out. Given `keys`, which the list must
/// have words for, it draws in turn from a bag for each.
pub fn pick<'a>(list: &'a [String], keys: &[char], count: usize, rng: &mut Rng) -> Vec<&'a str> {
    let bag = |wanted: &dyn Fn(&str) -> bool| Bag {
        words: list.iter().map(String::as_str).filter(|word| wanted(word)).collect(),
        left: 0,
    };
    let mut bags: Vec<_> = keys.iter().map(|&key| bag(&|word| has_key(word, key))).collect();
    if bags.is_empty() {
        bags.push(bag(&|_| true));
    }
    let mut picked = Vec::new();
    for turn in (0..bags.len()).cycle().take(count) {
        picked.push(bags[turn].draw(picked.last().copied(), rng));
    }
    picked
}

struct Bag<'a> {
    words: Vec<&'a str>,
    /// The words before this index are still to be drawn.
    left: usize,
}

impl<'a> Bag<'a> {
    fn draw(&mut self, previous: Option<&str>, rng: &mut Rng) -> &'a str {
        if self.left == 0 {
            self.words.shuffle(rng);
            self.left = self.words.len();
        }
        self.left -= 1;
        // The same word twice running reads like a glitch.
        if Some(self.words[self.left]) == previous {
            self.words.swap(self.left, 0);
        }
        self.words[self.left]
    }
}
