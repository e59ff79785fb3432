//! Word lists: the built-in one, a player's own, and how a game's words are picked from them.

use rand::seq::SliceRandom;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::keys::lower;
use crate::exercise::random::Rng;
use crate::text::{Error, Reader, Split, count, elide, escape};

pub fn common() -> impl Iterator<Item = &'static str> {
    include_str!("words.txt").split_ascii_whitespace()
}

/// Reads at least one word from a list or from prose. Punctuation around a word is dropped, and
/// whatever else the game has no keys for is left out with a warning.
pub fn read(reader: &mut Reader<'_>) -> Result<Vec<String>, Error> {
    let mut words = Vec::new();
    let (mut left_out, mut first_left_out) = (0_usize, None);
    while let Some(token) = reader.token(Split::SpacesAndCommas)? {
        // Some systems save `é` as a letter and an accent, but it is typed as one key.
        let token: String = token.nfc().collect();
        let word = token.trim_matches(is_punctuation);
        if !word.chars().all(char::is_alphabetic) {
            left_out += 1;
            first_left_out.get_or_insert_with(|| escape(&elide(word, 30)));
        } else if !word.is_empty() {
            words.push(word.to_owned());
            reader.within_limit(words.len(), "words")?;
        }
    }
    if words.is_empty() {
        return Err(reader.missing("a word made only of letters"));
    }
    if let Some(example) = first_left_out {
        let flaw = format!("the game takes only letters, unlike those in `{example}`");
        reader.tolerate(flaw, &format!("leaving out {}", count(left_out, "such word")))?;
    }
    Ok(words)
}

fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric() && !is_combining_mark(character)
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
