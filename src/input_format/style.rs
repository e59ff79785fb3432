//! Random choices. Each input has a style of its own, since inputs whose every value is drawn
//! evenly are all alike: long, large, and with no two values equal.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rust_decimal::Decimal;

use super::evaluate::{Allowed, in_units};
use crate::exercise::random::{self, Rng, pick};

/// Where in its range each value is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Lowest,
    Highest,
    Anywhere,
}

#[derive(Clone, Copy)]
enum Signs {
    Both,
    Positive,
    Negative,
}

/// Earlier values that are kept, to be used again.
const MEMORY: usize = 32;
/// A count that can be no more than this is often at its top, whatever the style's size.
const SMALL_COUNT: i128 = 100;
/// After this many values, an input of a random style gets no larger than it must.
const ENOUGH_VALUES: usize = 1000;

pub struct Style<'a> {
    rng: Rng,
    aim: Aim,
    /// How far above its least a count may be.
    size: i128,
    /// Whether every count is that far above.
    is_full: bool,
    /// How many digits before the point, and how many after it.
    digits: u32,
    places: u32,
    signs: Signs,
    /// How often a number is one at which programs tend to go wrong.
    edges: f64,
    /// Decides which options occur at all.
    option_bits: u64,
    /// If there are any, letters are only these, as positions in any alphabet.
    few_letters: Vec<usize>,
    vocabulary_size: usize,
    vocabulary: Vec<Vec<char>>,
    earlier_numbers: Vec<Decimal>,
    /// Numbers that the exercise is known to care about.
    constants: &'a [Decimal],
    /// How often the current value has been drawn in vain. The style gives way as this grows.
    pub misses: u32,
    pub values_so_far: usize,
}

impl<'a> Style<'a> {
    pub fn random(rng: &mut Rng, constants: &'a [Decimal]) -> Self {
        let letters = pick(rng, &[0, 0, 0, 1, 2, 2, 3, 5]);
        Self {
            rng: random::seeded(rng.random()),
            aim: Aim::Anywhere,
            size: pick(rng, &[2, 3, 3, 5, 5, 8, 8, 12, 20, 40]),
            is_full: false,
            digits: pick(rng, &[0, 1, 1, 1, 2, 2, 3, 4, 6, 20, 20]),
            places: pick(rng, &[0, 1, 2, 9, 9]),
            signs: pick(
                rng,
                &[Signs::Both, Signs::Both, Signs::Positive, Signs::Positive, Signs::Negative],
            ),
            edges: pick(rng, &[0.0, 0.15, 0.4, 0.8]),
            option_bits: if rng.random() { u64::MAX } else { rng.random() },
            few_letters: (0..letters).map(|_| rng.random::<u32>() as usize).collect(),
            vocabulary_size: if rng.random_bool(0.6) {
                rng.random_range(2..=8)
            } else {
                usize::MAX
            },
            vocabulary: Vec::new(),
            earlier_numbers: Vec::new(),
            constants,
            misses: 0,
            values_so_far: 0,
        }
    }

    pub fn tiny(rng: &mut Rng) -> Self {
        let (size, digits) = (pick(rng, &[0, 1, 1, 2, 2, 3]), pick(rng, &[0, 0, 1]));
        // With all letters, the shortest inputs would differ in little else.
        let few_letters = (0..pick(rng, &[1, 2, 2, 3])).collect();
        let mut style = Self { size, digits, edges: 0.0, few_letters, ..Self::random(rng, &[]) };
        style.places = style.places.min(1);
        style.is_full = true;
        style
    }

    /// Every count is `size` above its least, if it can be.
    pub fn full(rng: &mut Rng, size: i128, aim: Aim) -> Self {
        let (digits, signs, option_bits) = (20, Signs::Both, u64::MAX);
        Self { aim, size, is_full: true, digits, signs, option_bits, ..Self::random(rng, &[]) }
    }

    /// Whether to keep to the style, which is less likely after each miss.
    fn holds(&mut self) -> bool {
        self.misses < 2 || self.rng.random_ratio(2, self.misses + 1)
    }

    pub fn count(&mut self, allowed: Allowed) -> i128 {
        let Allowed { low, high, step, .. } = allowed;
        let top = high.min(low + self.size * step);
        let count = if !self.holds() {
            self.rng.random_range(low..=high.min(top + i128::from(self.misses) * step))
        } else if self.is_full {
            // Tiny inputs have counts that differ from each other.
            if self.aim == Aim::Anywhere && self.size <= 3 {
                self.rng.random_range(low..=top)
            } else {
                top
            }
        } else if self.values_so_far > ENOUGH_VALUES {
            low
        } else if high <= SMALL_COUNT && self.rng.random_bool(0.06) {
            self.rng.random_range(top..=high).max(if self.rng.random() { high } else { low })
        } else {
            self.rng.random_range(low..=top)
        };
        let count = allowed.nearest(count);
        self.remember(Decimal::from_i128_with_scale(count, allowed.places));
        count
    }

    pub fn number(&mut self, allowed: Allowed) -> i128 {
        let holds = self.holds();
        let number = match self.aim {
            _ if !holds => self.within(allowed, self.digits + self.misses / 4, Signs::Both),
            Aim::Lowest => allowed.low,
            Aim::Highest => allowed.high,
            Aim::Anywhere => {
                let edge = self.rng.random_bool(self.edges).then(|| self.edge(allowed)).flatten();
                edge.unwrap_or_else(|| self.within(allowed, self.digits, self.signs))
            }
        };
        self.remember(Decimal::from_i128_with_scale(number, allowed.places));
        number
    }

    /// One of the numbers nearest to 0.
    fn within(&mut self, allowed: Allowed, digits: u32, signs: Signs) -> i128 {
        let one = 10_i128.pow(allowed.places);
        let reach = 10_i128.pow(digits.min(20)).max(2) * one.max(allowed.step.min(1 << 40));
        let centre = allowed.nearest(0);
        let (mut low, mut high) =
            (allowed.low.max(centre - reach), allowed.high.min(centre + reach));
        match signs {
            Signs::Positive if high > 0 => low = low.max(1),
            Signs::Negative if low < 0 => high = high.min(-1),
            _ => {}
        }
        let number = self.rng.random_range(low..=high);
        let unused_places =
            if self.misses < 2 { allowed.places.saturating_sub(self.places) } else { 0 };
        let coarse = 10_i128.pow(unused_places);
        allowed.nearest(number / coarse * coarse)
    }

    /// An end of the range, an earlier value or count, a constant or a round number, or a
    /// neighbour of one.
    fn edge(&mut self, allowed: Allowed) -> Option<i128> {
        let rng = &mut self.rng;
        let one = 10_i128.pow(allowed.places);
        let units = |number: &Decimal| Some(in_units(*number, allowed.places)?.as_i128());
        let edge = match rng.random_range(0..10) {
            0 => allowed.low,
            1 => allowed.high,
            2 => 0,
            3..=5 => units(self.earlier_numbers.choose(rng)?)?,
            6 | 7 => units(self.constants.choose(rng)?)?,
            8 => units(self.constants.choose(rng)?)? * rng.random_range(-1..=20),
            _ => {
                let round = one * pick(rng, &[10, 100, 1000]);
                rng.random_range(allowed.low..=allowed.high) / round * round
            }
        };
        let number = edge + pick(rng, &[0, 0, 0, 0, 1, -1]) * pick(rng, &[allowed.step, one]);
        allowed.contains(number).then_some(number)
    }

    fn remember(&mut self, number: Decimal) {
        match self.earlier_numbers.len() {
            MEMORY => self.earlier_numbers[self.rng.random_range(MEMORY / 2..MEMORY)] = number,
            _ => self.earlier_numbers.push(number),
        }
    }

    /// How many of a number's `places` are written even if they are zeros.
    pub fn zeros(&mut self, places: u32) -> i128 {
        if self.places >= places && self.rng.random() { places.into() } else { 0 }
    }

    pub fn index(&mut self, length: usize) -> i128 {
        let last = length as i128 - 1;
        match self.rng.random_bool(self.edges) {
            true => pick(&mut self.rng, &[0, last]),
            false => self.rng.random_range(0..=last),
        }
    }

    pub fn option(&mut self, options: usize) -> i128 {
        let occurs = |option: &usize| self.option_bits >> (option % 64) & 1 == 1;
        let occurring: Vec<usize> = (0..options).filter(occurs).collect();
        let chosen = if self.holds() { occurring.choose(&mut self.rng).copied() } else { None };
        chosen.unwrap_or_else(|| self.rng.random_range(0..options)) as i128
    }

    /// A word that does not end with a space, and starts with one only if it `starts_line`.
    pub fn word(&mut self, alphabet: &[char], lengths: Allowed, starts_line: bool) -> Vec<char> {
        if self.vocabulary.len() >= self.vocabulary_size && self.holds() {
            let word = self.vocabulary.choose(&mut self.rng).cloned().unwrap_or_default();
            let fits = word.iter().all(|letter| alphabet.contains(letter));
            if fits && lengths.contains(word.len() as i128) {
                return word;
            }
        }
        let length = self.count(lengths) as usize;
        let may_be_blank = |at: usize| (at > 0 || starts_line) && at + 1 < length;
        let mut word: Vec<char> =
            (0..length).map(|at| self.letter(alphabet, may_be_blank(at))).collect();
        // Such a word can be neither mirrored nor used in another place.
        if word.first().is_some_and(char::is_ascii_whitespace) {
            return word;
        }
        if self.rng.random_bool(self.edges / 3.0) {
            (0..length / 2).for_each(|at| word[length - 1 - at] = word[at]);
        }
        if self.vocabulary.len() < MEMORY {
            self.vocabulary.push(word.clone());
        }
        word
    }

    fn letter(&mut self, alphabet: &[char], may_be_blank: bool) -> char {
        // A space is one character among many, but a text without any tests little.
        if may_be_blank && self.rng.random_bool(0.15) && alphabet.contains(&' ') {
            return ' ';
        }
        let few = if self.holds() { self.few_letters.choose(&mut self.rng).copied() } else { None };
        let mut position = few.unwrap_or_else(|| self.rng.random_range(0..alphabet.len()));
        while !may_be_blank && alphabet[position % alphabet.len()].is_ascii_whitespace() {
            position += 1;
        }
        alphabet[position % alphabet.len()]
    }
}
