//! What a right program tells about a field, when other values are put into the examples.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use rust_decimal::Decimal;

use super::cell::Cell;
use super::code::Code;
use super::shape::{Contents, Field, Id};
use crate::exercise::BoxError;
use crate::text::{regex, words};

const MOST_THRESHOLDS: usize = 10;
/// The values that are tried, relative to a threshold.
const AROUND: [i64; 4] = [-2, -1, 1, 2];
/// A keyword is tried in this many of a field's places, since it may make no difference in one.
const PLACES: usize = 2;
/// A large number is the next power of ten, as a statement's limit often is, but at least this.
const LARGE: i64 = 40;
/// Days, months, hours and minutes: the number that a program has for them, and their last value.
const CYCLES: [(&str, i64); 6] =
    [("7", 7), ("12", 12), ("23", 23), ("24", 23), ("31", 31), ("60", 59)];
/// For all fields together.
const MOST_RUNS: usize = 400;

pub trait RightProgram {
    fn source(&self) -> &str;

    /// For each input its output, or `None` if it has no answer that can be trusted.
    fn answers(&self, inputs: &[String]) -> Result<Vec<Option<String>>, BoxError>;
}

/// What is known of a field besides its values in the examples.
#[derive(Clone, Default)]
pub struct Findings {
    /// Words that the program tells from nonsense here.
    pub keywords: Vec<String>,
    /// A number above those of the examples, up to which the program makes sense of it.
    pub ceiling: Option<Decimal>,
    /// Whether it takes a number far above them, as it would not take a position.
    pub takes_large: bool,
    pub takes_zero: bool,
    pub takes_negatives: bool,
}

/// An output without its numbers, which shows the rule that it comes from.
fn wording(output: &str) -> String {
    regex!(r"(-?\d[\d.]*[\s,]*)+").replace_all(output.trim(), "#").into()
}

pub fn run(
    contents: &Contents,
    examples: &[&str],
    program: &dyn RightProgram,
    code: &Code,
) -> Result<HashMap<Id, Findings>, BoxError> {
    let literals = &code.literals;
    let mut experimenter = Experimenter { examples, program, code, runs_left: MOST_RUNS };
    let is_head = |field: &&&Field| contents.heads.contains(&field.id());
    // A command has the arguments of only one option: the first that the program takes it with.
    let mut commands: HashSet<String> =
        contents.fields.iter().filter(is_head).flat_map(|it| it.words()).map_into().collect();
    let mut all = HashMap::new();
    for field in contents.fields.iter().filter(|it| !contents.sizes.contains(&it.id())) {
        let findings = match field.numbers() {
            Some(numbers) => {
                experimenter.number(field, &numbers, contents.items.contains(&field.id()))?
            }
            None if field.length.is_none()
                && field.words().iter().any(|it| literals.contains(&it.to_string())) =>
            {
                let is_new = |word: &&String| {
                    let is_taken = field.words().contains(&word.as_str())
                        || contents.texts.contains(&word.as_str())
                        || is_head(&field) && commands.contains(*word);
                    !is_taken
                };
                let keywords =
                    experimenter.keywords(field, &literals.iter().filter(is_new).collect_vec())?;
                commands.extend(keywords.iter().filter(|_| is_head(&field)).cloned());
                Findings { keywords, ..Findings::default() }
            }
            None => continue,
        };
        all.insert(field.id(), findings);
    }
    Ok(all)
}

struct Experimenter<'a> {
    examples: &'a [&'a str],
    program: &'a dyn RightProgram,
    code: &'a Code,
    runs_left: usize,
}

impl Experimenter<'_> {
    fn answers(&mut self, inputs: Vec<String>) -> Result<Vec<Option<String>>, BoxError> {
        let Some(left) = self.runs_left.checked_sub(inputs.len()) else {
            return Ok(vec![None; inputs.len()]);
        };
        self.runs_left = left;
        self.program.answers(&inputs)
    }

    /// The example that has `cells`, with another text for each.
    fn replaced(&self, cells: &[Cell], text: impl Fn(&Cell) -> String) -> String {
        let mut input = self.examples[cells[0].place.0].to_owned();
        for cell in cells.iter().sorted_by_key(|it| it.place).rev() {
            input.replace_range(cell.place.1..cell.place.1 + cell.text.len(), &text(cell));
        }
        input
    }

    /// Whoever shows a negative number on another line would have shown one here, if it were allowed.
    fn has_negatives_only_elsewhere(&self, field: &Field) -> bool {
        let has_negative = |text: &str| regex!(r"(^|[\s,(\[])-\d").is_match(text);
        let line = |cell: &Cell| {
            let (before, after) = self.examples[cell.place.0].split_at(cell.place.1);
            before.rsplit('\n').take(1).chain(after.lines().take(1))
        };
        self.examples.iter().any(|it| has_negative(it))
            && !field.cells.iter().flat_map(line).any(has_negative)
    }

    fn keywords(&mut self, field: &Field, words: &[&String]) -> Result<Vec<String>, BoxError> {
        let mut found = Vec::new();
        for cell in field.cells.iter().unique_by(|it| it.place.0).take(PLACES) {
            let nonsense = if field.cells.iter().all(|it| it.length() == 1) { "~" } else { "Qzxq" };
            let fits = |word: &&str| {
                (word.chars().count() == 1) == (nonsense == "~")
                    || word.chars().all(char::is_alphabetic)
            };
            let tried =
                words.iter().map(|it| it.as_str()).filter(fits).chain([nonsense]).collect_vec();
            let answers = self.answers(
                tried.iter().map(|&word| self.replaced(&[*cell], |_| word.into())).collect(),
            )?;
            let unknown = answers.last().cloned().flatten();
            let is_known = |(word, answer): &(&str, Option<String>)| {
                // The output may repeat the word.
                answer.is_some() && *answer != unknown.as_ref().map(|it| it.replace(nonsense, word))
            };
            found.extend(tried.into_iter().zip(answers).filter(is_known).map(|it| it.0.to_owned()));
        }
        Ok(found.into_iter().unique().collect())
    }

    /// The field's first example, with each of its numbers made negative and lowered `by` so much.
    fn negated(&self, field: &Field, by: i64) -> String {
        let cells = field.cells.iter().copied().filter(|it| it.place.0 == field.cells[0].place.0);
        let negated = |it: &Cell| -it.number().unwrap_or_default().abs() - Decimal::from(by);
        self.replaced(&cells.collect_vec(), |it| negated(it).to_string())
    }

    fn number(
        &mut self,
        field: &Field,
        numbers: &[Decimal],
        is_item: bool,
    ) -> Result<Findings, BoxError> {
        let highest = numbers.iter().copied().max().unwrap_or_default();
        let is_whole = numbers.iter().all(|it| it.scale() == 0);
        let (large, fairly_large) = large_values(highest);
        let thresholds = self.code.compared_numbers().filter(|&it| it >= highest);
        let thresholds = thresholds.sorted().dedup().take(MOST_THRESHOLDS).collect_vec();
        let middles = thresholds.iter().map(|&it| if is_whole { it.trunc() } else { it });
        let neighbours = middles.flat_map(|it| AROUND.map(|by| it + Decimal::from(by)));

        let with = |value: Decimal| self.replaced(&field.cells[..1], |_| value.to_string());
        let mut inputs = vec![with(Decimal::ZERO), self.negated(field, 1), self.negated(field, 18)];
        inputs.extend([large, fairly_large, fairly_large - Decimal::ONE].map(with));
        inputs.extend(neighbours.map(with));
        let answers = self.answers(inputs)?;
        let ([zero, negative, more_negative, at_large, at_fairly_large, one_below], at_neighbours) =
            answers.split_first_chunk().expect("each input has an answer");

        let mut around = thresholds.iter().zip(at_neighbours.chunks(AROUND.len()));
        let threshold = around.rfind(|(_, answers)| changes_rule(answers));
        let past_threshold = threshold.map(|(it, _)| it.ceil() + Decimal::ONE);
        let taken =
            at_large.as_ref().map(|_| large).or(at_fairly_large.as_ref().map(|_| fairly_large));
        let unit = self.code.divisors().filter(|&it| it > large).max();
        let past_unit = taken.and(unit).map(|it| it * Decimal::from(3));
        // A 0 is often there to show the least that is allowed.
        let shows_least = is_whole && numbers.iter().min() == Some(&Decimal::ZERO)
            || self.has_negatives_only_elsewhere(field);
        // A program that was not written for negatives mostly gives one answer for them all.
        let tells_apart = is_item && more_negative.is_some() && negative != more_negative;
        let may_be_zero = !(is_item && self.counts_from_one(numbers)) || self.code.tests_zero();
        Ok(Findings {
            keywords: Vec::new(),
            ceiling: self.end_of_cycle(highest).or(past_threshold).or(past_unit).or(taken),
            takes_large: at_fairly_large.is_some() && at_fairly_large != one_below,
            takes_zero: zero.is_some() && may_be_zero,
            takes_negatives: !shows_least
                && negative.is_some()
                && (tells_apart || self.code.tests_sign()),
        })
    }

    fn counts_from_one(&self, numbers: &[Decimal]) -> bool {
        numbers.iter().filter(|&&it| it == Decimal::ONE).count() >= 3
            && !self.examples.iter().any(|it| words(it).contains(&"0"))
    }

    /// The last day, month, hour or minute, if a number of up to `highest` seems to be one.
    fn end_of_cycle(&self, highest: Decimal) -> Option<Decimal> {
        let fits = |&(length, last): &(&str, i64)| {
            self.code.mentions(length) && (Decimal::from(last / 4)..=last.into()).contains(&highest)
        };
        CYCLES.into_iter().find(fits).map(|(_, last)| last.into())
    }
}

/// A number far above `highest`, and a smaller one for a program that refuses the first.
fn large_values(highest: Decimal) -> (Decimal, Decimal) {
    let powers = (1..=18).map(|exponent| Decimal::from(10i64.pow(exponent)));
    let large = powers.filter(|&it| it >= highest).min().unwrap_or(highest).max(LARGE.into());
    (large, ((highest.abs() * Decimal::TWO).trunc() + Decimal::from(5)).min(large - Decimal::ONE))
}

/// Whether the answers for two values below a number and two above it follow different rules.
fn changes_rule(answers: &[Option<String>]) -> bool {
    let [Some(far_below), Some(below), Some(above), Some(far_above)] = answers else {
        return false;
    };
    let numbers = |text: &str| {
        regex!(r"-?\d+(\.\d+)?")
            .find_iter(text)
            .flat_map(|it| it.as_str().parse::<f64>())
            .collect_vec()
    };
    let gaps = |one: &str, other: &str| {
        numbers(other).iter().zip(numbers(one)).map(|(high, low)| (high - low).abs()).sum::<f64>()
    };
    let is_steady = wording(far_below) == wording(below) && wording(above) == wording(far_above);
    let jumps = gaps(below, above) > 3.0 * gaps(far_below, below).max(gaps(above, far_above));
    is_steady && (wording(below) != wording(above) || jumps)
}
