//! Reads one number, word or option, in each way that the text allows.

use rust_decimal::Decimal;

use super::input::{Input, Next, QUOTES, quoted};
use super::trail::{Event, Known, Reading, Trails};
use crate::input_format::evaluate::{Allowed, Atom, Scope, in_units};
use crate::input_format::limits::MOST_DIGITS;
use crate::input_format::size::rank;
use crate::input_format::syntax::{Bounds, Item, Name, Spelling};
use crate::text::{count, escape};

const EDGE_SPACE: &str = "a string of `[…]` never starts or ends with a space; to allow one \
                          there, describe it as `{\"\"|\" \"}`";

pub type Found = Vec<(Reading, Atom)>;

pub struct Items<'a, 'i> {
    pub input: &'a mut Input<'i>,
    pub trails: &'a mut Trails,
    pub next: Next<'a>,
}

impl Items<'_, '_> {
    pub fn read(&mut self, item: &Item, from: &Reading) -> Found {
        let known = Known(self.trails, from);
        match item {
            Item::Number(numbers) => match known.allowed(numbers) {
                Ok(allowed) => self.number(allowed, numbers.spelling, from),
                Err(problem) => self.impossible(from, &problem.message),
            },
            Item::IndexOf(name) => match known.positions(name) {
                0 => self.impossible(from, &format!("`{}` is empty", name.text)),
                positions => {
                    self.number(Allowed::whole(0, positions - 1), Spelling::default(), from)
                }
            },
            Item::Record(_) => {
                unreachable!("a record is read piece by piece, and is never an option")
            }
            Item::ValueOf(name) => self.item_of(name, from),
            Item::Letters { alphabet, length } => self.word(alphabet, length, from),
            Item::Fixed(text) => match self.input.after_text(from.at, text) {
                Some(at) => vec![(self.chosen(from, at, 0), Atom::Text(text.clone()))],
                None => {
                    self.input.miss(from.at, || quoted(text));
                    Vec::new()
                }
            },
            Item::Options(options) => {
                let opened =
                    Reading { end: self.trails.add(from.end, Event::Open), ..from.clone() };
                let mut found = Vec::new();
                for (index, option) in options.iter().enumerate() {
                    for (mut reading, atom) in self.read(option, &opened) {
                        reading.end = self.trails.add(reading.end, Event::Close(index as i128));
                        found.push((reading, atom));
                    }
                }
                found
            }
        }
    }

    fn impossible(&mut self, from: &Reading, reason: &str) -> Found {
        self.input.rule_out(from.at, reason);
        Vec::new()
    }

    fn chosen(&mut self, from: &Reading, at: usize, value: i128) -> Reading {
        Reading {
            at,
            end: self.trails.add(from.end, Event::Choice(value)),
            names: from.names.clone(),
        }
    }

    fn number(&mut self, allowed: Allowed, spelling: Spelling, from: &Reading) -> Found {
        let rest = &self.input.text[from.at..];
        let numeric = rest.bytes().take_while(|byte| b"-.0123456789".contains(byte));
        let longest = numeric.take(MOST_DIGITS as usize + 4).count();
        let mut found = Vec::new();
        for length in (1..=longest).rev() {
            let at = from.at + length;
            if !self.input.may_end(at, self.next) {
                continue;
            }
            let Some((number, value)) = allowed_number(&rest[..length], allowed, spelling) else {
                continue;
            };
            let opened = self.trails.add(from.end, Event::Open);
            let has_zeros = number.scale() > number.normalize().scale();
            let zeros = if has_zeros { number.scale() } else { 0 };
            let zeros = self.trails.add(opened, Event::Choice(zeros.into()));
            let end = self.trails.add(zeros, Event::Close(value));
            found.push((
                Reading { at, end, names: from.names.clone() },
                Atom::Number(number, spelling.width),
            ));
        }
        if found.is_empty() {
            self.input.miss(from.at, || {
                describe(allowed, spelling) + &respelling(rest, allowed, spelling)
            });
        }
        found
    }

    fn item_of(&mut self, list: &Name, from: &Reading) -> Found {
        let known = Known(self.trails, from);
        let mut matches: Vec<(usize, usize, Atom)> = Vec::new();
        for (index, atom) in known.values(list.number).iter().enumerate() {
            let end = self.input.after_text(from.at, &atom.to_string());
            let is_new = |at: &usize| matches.iter().all(|(earlier, ..)| earlier != at);
            if let Some(at) = end.filter(|&at| self.input.may_end(at, self.next)).filter(is_new) {
                matches.push((at, index, atom.clone()));
            }
        }
        if matches.is_empty() {
            self.input.miss(from.at, || format!("a value of `{}`", list.text));
        }
        let chosen = |(at, index, atom)| (self.chosen(from, at, index as i128), atom);
        matches.into_iter().map(chosen).collect()
    }

    fn word(&mut self, alphabet: &[char], length: &Bounds, from: &Reading) -> Found {
        let lengths = match Known(self.trails, from).count(length) {
            Ok(lengths) => lengths,
            Err(problem) => return self.impossible(from, &problem.message),
        };
        let text = self.input.text;
        let (mut at, mut end) = (from.at, self.trails.add(from.end, Event::Open));
        let mut found = Vec::new();
        for letters in 0..=lengths.high {
            let word = &text[from.at..at];
            if letters >= lengths.low
                && !word.ends_with([' ', '\t'])
                && self.input.may_end(at, self.next)
            {
                let end = self.trails.add(end, Event::Close(letters));
                found.push((
                    Reading { at, end, names: from.names.clone() },
                    Atom::Text(word.into()),
                ));
            }
            let Some(letter) = text[at..].chars().next() else { break };
            let position = alphabet.binary_search_by_key(&rank(letter), |&other| rank(other));
            let starts_blank = letters == 0 && letter.is_ascii_whitespace() && position.is_ok();
            let ends_blank = word.ends_with(' ') && QUOTES.contains(&letter) && position.is_err();
            // Between quotes, people expect any string to fit.
            if (starts_blank || ends_blank) && text[..from.at].ends_with(QUOTES) {
                self.input.refuse(from.at, at + 1, || EDGE_SPACE.into());
            }
            if starts_blank && !self.input.starts_line(at) {
                break;
            }
            let Ok(position) = position else { break };
            at += letter.len_utf8();
            end = self.trails.add(end, Event::Choice(position as i128));
        }
        if found.is_empty() {
            let Allowed { low, high, .. } = lengths;
            let most = count(high, "character");
            let how_many = if low == high { most } else { format!("{low} to {most}") };
            self.input.miss(from.at, || format!("{how_many} of `[{}]`", abridged(alphabet)));
        }
        found.reverse();
        found
    }
}

/// The number and its value as a choice. It must be written as the description has it. If `08:05`
/// fitted `{0..23}:{0..59}`, its teacher would not learn that students are given `8:5`.
fn allowed_number(text: &str, allowed: Allowed, spelling: Spelling) -> Option<(Decimal, i128)> {
    let number = Decimal::from_str_exact(text).ok()?;
    let value = in_units(number, allowed.places)?.as_i128();
    let is_plain = Atom::Number(number, spelling.width).to_string() == text
        && !(value == 0 && text.starts_with('-'));
    let least_places = if spelling.is_fixed { allowed.places } else { 0 };
    (is_plain
        && (least_places..=allowed.places).contains(&number.scale())
        && allowed.contains(value))
    .then_some((number, value))
}

/// The shortest way to write `number` that the description allows.
fn spell(number: Decimal, places: u32, spelling: Spelling) -> String {
    let mut number = number.normalize();
    if spelling.is_fixed {
        number.rescale(places.max(number.scale()));
    }
    Atom::Number(number, spelling.width).to_string()
}

/// Says what is wrong with a number such as `007`, `+7` or `7.0`, whose value is allowed.
fn respelling(text: &str, allowed: Allowed, spelling: Spelling) -> String {
    let is_numeric = |character: char| character.is_ascii_digit() || "+-.".contains(character);
    let written = text.split(|character| !is_numeric(character)).next().unwrap_or_default();
    match Decimal::from_str_exact(written).map(|number| spell(number, allowed.places, spelling)) {
        Ok(plain) if plain != written && allowed_number(&plain, allowed, spelling).is_some() => {
            format!(" (write this one as `{plain}`)")
        }
        _ => String::new(),
    }
}

fn describe(allowed: Allowed, spelling: Spelling) -> String {
    let number = |value| Decimal::from_i128_with_scale(value, allowed.places).normalize();
    let [low, high] =
        [allowed.low, allowed.high].map(|end| spell(number(end), allowed.places, spelling));
    if low == high {
        return format!("`{low}`");
    }
    match (allowed.step, allowed.places) {
        (1, 0) => format!("a whole number from {low} to {high}"),
        (1, places) => {
            let how_many = if spelling.is_fixed { "exactly" } else { "up to" };
            format!("a number from {low} to {high} with {how_many} {}", count(places, "decimal"))
        }
        (step, _) => format!("a number from {low} to {high} in steps of {}", number(step)),
    }
}

/// Such as `a-z_`.
fn abridged(alphabet: &[char]) -> String {
    let runs = alphabet.chunk_by(|&one, &next| u32::from(one) + 1 == u32::from(next));
    let text = runs.map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().collect(),
    });
    escape(&text.collect::<String>())
}
