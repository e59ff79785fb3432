//! The values that a field may have, written as between the braces of a description.

use std::collections::HashSet;

use itertools::Itertools;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;

use super::cell::Cell;
use super::experiments::Findings;
use super::shape::{Contents, Field};
use crate::exercise::Reach;
use crate::text::regex;

const MOST_WORDS: usize = 40;
/// With more different letters or digits than this, all of that kind are allowed.
const SMALL_ALPHABET: usize = 4;

/// What a number is to the rest of the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Size,
    /// It stays within a size.
    Position,
    Item,
    Other,
}

pub struct Range {
    pub low: Decimal,
    pub high: Decimal,
    step: i64,
    places: u32,
    is_fixed: bool,
    width: usize,
}

impl Range {
    pub fn of(
        field: &Field,
        numbers: &[Decimal],
        role: Role,
        findings: &Findings,
        reach: Reach,
    ) -> Self {
        let (low, high) = numbers.iter().copied().minmax().into_option().unwrap_or_default();
        let places = numbers.iter().map(Decimal::scale).max().unwrap_or_default();
        let is_fixed = places > 1 && numbers.iter().all(|it| it.scale() == places);
        let step = match (role, reach) {
            (Role::Other, Reach::OtherRules)
            | (Role::Size, Reach::Smaller)
            | (Role::Position | Role::Item, _) => 1,
            _ => step(numbers),
        };
        let mut range =
            Self { low, high, step, places, is_fixed, width: field.padding().unwrap_or(0) };
        let (one, is_value) = (Decimal::ONE, matches!(role, Role::Item | Role::Other));
        let widest = match range.width {
            0 => Decimal::MAX,
            2 => 59.into(),
            width => (10i64.pow(width as u32) - 1).into(),
        };
        let ceiling = findings.ceiling.unwrap_or(high).min(widest).max(high);
        let is_flag = is_value && numbers.len() >= 4 && low.is_zero() && high == one && places == 0;
        match reach {
            _ if is_flag => {}
            Reach::OtherRules if role == Role::Size => {}
            Reach::Smaller => range.lower_to(one),
            Reach::OtherRules => {
                range.lower_to(one);
                range.high = if role == Role::Other {
                    ceiling.min(high.abs() * Decimal::TWO + Decimal::TEN)
                } else {
                    high
                };
            }
            Reach::Larger if role == Role::Size => {
                range.high = longer(high.to_usize().unwrap_or(0)).into()
            }
            Reach::Larger => range.high = ceiling,
            Reach::Zero if is_value && findings.takes_zero && low > Decimal::ZERO => {
                (range.low, range.step) = (Decimal::ZERO, 1)
            }
            Reach::Negative if is_value && findings.takes_negatives && range.width == 0 => {
                range.lower_to(-high.abs().max(one));
            }
            _ => {}
        }
        range
    }

    /// In whole steps.
    fn lower_to(&mut self, least: Decimal) {
        let step = Decimal::from(self.step);
        match self.places {
            0 => self.low -= ((self.low - least) / step).floor().max(Decimal::ZERO) * step,
            _ => self.low = self.low.min(least),
        }
    }

    pub fn spelled(&self, mut number: Decimal) -> String {
        number.rescale(self.places);
        format!("{:0>1$}", number.to_string(), self.width)
    }

    /// What follows the two ends.
    pub fn options(&self) -> String {
        let step = (self.step > 1).then(|| format!(" step {}", self.step));
        step.unwrap_or_default() + if self.is_fixed { " fixed" } else { "" }
    }
}

/// Round numbers stay round, and odd ones odd.
fn step(numbers: &[Decimal]) -> i64 {
    let is_whole = numbers.iter().all(|it| it.scale() == 0) && numbers.iter().unique().count() > 1;
    let rests = |step: i64| numbers.iter().map(move |it| (it % Decimal::from(step)).abs());
    let round = [100, 10, 5].into_iter().find(|&step| rests(step).all(|it| it.is_zero()));
    round.or(rests(2).all_equal().then_some(2)).filter(|_| is_whole).unwrap_or(1)
}

/// The most that a size of up to `most` in the examples may be, one step beyond them.
pub fn longer(most: usize) -> usize {
    most + most.clamp(3, 10)
}

/// The ends of a length or a count that nothing in the input gives.
pub fn lengths(least: usize, most: usize, reach: Reach) -> String {
    let least = if reach == Reach::Smaller { least.min(1) } else { least };
    let most = if reach == Reach::Larger { longer(most) } else { most };
    if least == most { least.to_string() } else { format!("{least}..{most}") }
}

/// The words to choose from, unless any string of the same letters will do. Without a right
/// program there are no `literals`, and nothing shows that a new word is allowed.
pub fn vocabulary(
    field: &Field,
    contents: &Contents,
    findings: &Findings,
    examples: &[&str],
    literals: Option<&HashSet<String>>,
    reach: Reach,
) -> Option<String> {
    let seen = field.words();
    let known =
        seen.iter().filter(|it| literals.is_none_or(|all| all.contains(**it))).collect_vec();
    let is_keywords = 2 * known.len() >= seen.len() || known.iter().any(|it| it.len() > 1);
    // Such a word is a name that something else refers to.
    let recurs = |cell: &Cell| {
        let example = examples[cell.place.0];
        let is_whole = |&(at, _): &(usize, &str)| {
            !example[..at].ends_with(char::is_alphanumeric)
                && !example[at + cell.text.len()..].starts_with(char::is_alphanumeric)
        };
        cell.length() > 1 && example.match_indices(cell.text).filter(is_whole).count() > 1
    };
    // New names of several words would be nonsense, with spaces in any place.
    let is_phrase = |it: &&str| regex!(r"^\S+( \S+)+$").is_match(it);
    // A word that never changes is part of the format, if it has something else on its line.
    let is_line = examples[field.cells[0].place.0].lines().contains(&seen[0]);
    let is_fixed =
        seen.len() == 1 && field.cells.len() > 1 && !(is_line && reach == Reach::OtherRules);
    let is_closed = is_keywords
        || is_fixed
        || contents.heads.contains(&field.id()) && seen.len() == 1
        || field.cells.iter().take(MOST_WORDS).any(recurs)
        || seen.iter().any(is_phrase) && contents.fields.len() > 1;
    // What one command adds, another may remove.
    let related = contents
        .fields
        .iter()
        .map(|it| it.words())
        .filter(|it| !is_keywords && it.iter().any(|word| seen.contains(word)));
    let related = related.flatten().collect_vec();
    let all = seen
        .into_iter()
        .chain(related)
        .chain(findings.keywords.iter().map(String::as_str))
        .unique()
        .collect_vec();
    let option = |word: &str| {
        if all.len() > 1 && regex!(r"^[A-Za-z]+$").is_match(word) {
            word.into()
        } else {
            quoted(word)
        }
    };
    (is_closed && all.len() <= MOST_WORDS && field.length.is_none())
        .then(|| all.iter().map(|it| option(it)).join("|"))
}

pub fn alphabet(field: &Field) -> String {
    let mut seen = field.cells.iter().flat_map(|it| it.text.chars()).sorted().dedup().collect_vec();
    let mut classes = String::new();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if seen.iter().filter(|it| class.contains(*it)).count() > SMALL_ALPHABET {
            seen.retain(|it| !class.contains(it));
            classes += &format!("{}-{}", class.start(), class.end());
        }
    }
    format!("[{classes}{}]", escaped(seen.into_iter(), "\\]-^\"|}"))
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text.chars(), "\\\""))
}

fn escaped(letters: impl Iterator<Item = char>, special: &str) -> String {
    let spelled = |letter| match letter {
        '\t' => "\\t".into(),
        _ if special.contains(letter) => format!("\\{letter}"),
        _ => String::from(letter),
    };
    letters.map(spelled).collect()
}
