//! Finds the inputs at which the reference changes its rule, such as the one at which a discount
//! starts. A program with a slightly wrong limit fails only there, and random inputs seldom hit it.
//!
//! One number of an input is moved while the others stay. Where the output's words stay the same
//! and its numbers lie on a straight line, one rule holds. Any other interval is split.

use std::collections::HashSet;

use itertools::Itertools;

use super::program::{Reply, RunError, TeacherProgram};
use crate::check::{Start, spread};
use crate::exercise::{BoxError, TestCase};
use crate::input_format::Description;
use crate::input_format::axis::Axis;
use crate::text::regex;

const MOST_RUNS: usize = 500;
const MOST_BOUNDARIES: usize = 100;
/// The inputs whose numbers are moved.
const MOST_ORIGINS: usize = 16;
const LONGEST_ORIGIN: usize = 400;
/// With more intervals to split than this, the numbers follow a curve. Only words then count.
const MOST_INTERVALS: usize = 12;

/// The inputs on both sides of each boundary that is found by moving the numbers of `origins`.
pub fn find(
    description: &Description,
    reference: &TeacherProgram,
    origins: &[TestCase],
) -> Result<Vec<String>, BoxError> {
    // Inputs with other words come first, since another option often has another rule.
    let mut seen = HashSet::new();
    let short = origins.iter().map(TestCase::input).filter(|input| input.len() <= LONGEST_ORIGIN);
    let (new, alike): (Vec<_>, Vec<_>) = short.partition(|input| seen.insert(words(input)));
    let uses_floats = may_use_floats(reference, new.iter().chain(&alike).copied());
    let mut search = Search { reference, uses_floats, runs_left: MOST_RUNS, found: Vec::new() };
    let mut searched = HashSet::new();
    for origin in new.iter().chain(&alike).take(MOST_ORIGINS) {
        for axis in description.axes(origin) {
            if searched.insert([axis.low(), axis.high()]) {
                search.along(&axis)?;
            }
        }
    }
    Ok(spread(&search.found.into_iter().unique().collect_vec(), MOST_BOUNDARIES))
}

/// Whether anything in the reference, or in some of its `inputs`, may be a floating-point number.
pub fn may_use_floats<'a>(
    reference: &TeacherProgram,
    mut inputs: impl Iterator<Item = &'a str>,
) -> bool {
    let floats = regex!(r"(?i)float|double|f32|f64|\d\.\d|sqrt|pow|\*\*|[^/*]/[^/*]");
    floats.is_match(&reference.file.text) || inputs.any(|it| regex!(r"\d\.\d").is_match(it))
}

struct Search<'a> {
    reference: &'a TeacherProgram,
    uses_floats: bool,
    runs_left: usize,
    found: Vec<String>,
}

#[derive(Clone)]
struct Point {
    value: i128,
    /// `None` where the description or the reference does not allow the value.
    output: Option<String>,
}

impl Search<'_> {
    fn along(&mut self, axis: &Axis) -> Result<(), BoxError> {
        let Some(ends) = self.run(vec![axis.low(), axis.high()])? else { return Ok(()) };
        let mut intervals = vec![(ends[0].clone(), ends[1].clone())];
        let mut is_curved = false;
        while !intervals.is_empty() {
            let mut middles = Vec::new();
            intervals.retain(|(from, to)| {
                let middle = between(axis, from, to);
                if middle.is_none() {
                    self.keep(axis, from, to);
                }
                middle.map(|middle| middles.push(middle)).is_some()
            });
            let Some(middles) = self.run(middles)? else { return Ok(()) };
            let mut halves = Vec::new();
            for ((from, to), middle) in intervals.into_iter().zip(middles) {
                if !is_straight([&from, &middle, &to]) {
                    halves.extend([(from, middle.clone()), (middle, to)]);
                }
            }
            halves.retain(|(from, to)| from.output != to.output);
            is_curved |= halves.len() > MOST_INTERVALS;
            halves.retain(|(from, to)| !is_curved || from.words() != to.words());
            halves.truncate(MOST_INTERVALS);
            intervals = halves;
        }
        Ok(())
    }

    /// For two neighbours with a boundary between them.
    fn keep(&mut self, axis: &Axis, from: &Point, to: &Point) {
        // One of them may be exactly on the limit. With floating point, the order of a calculation
        // then decides the answer, and right programs differ. The next inputs out are safe.
        let margin = if self.uses_floats { to.value - from.value } else { 0 };
        for value in [from.value - margin, to.value + margin] {
            let (nearest, input) = axis.at(value);
            self.found.extend(input.filter(|_| nearest == value));
        }
    }

    /// `None` once the search is over.
    fn run(&mut self, places: Vec<(i128, Option<String>)>) -> Result<Option<Vec<Point>>, BoxError> {
        let Some(left) = self.runs_left.checked_sub(places.len()) else { return Ok(None) };
        self.runs_left = left;
        let inputs = places.iter().filter_map(|(_, input)| input.as_deref());
        let replies = self.reference.replies(inputs, Start::Warm)?;
        if replies.iter().any(|reply| reply.as_ref().is_err_and(RunError::is_limit)) {
            self.runs_left = 0;
            return Ok(None);
        }
        let mut replies = replies.into_iter();
        let point = |(value, input): (i128, Option<String>)| {
            let output = input.and_then(|_| replies.next()).and_then(Reply::ok);
            Point { value, output }
        };
        Ok(Some(places.into_iter().map(point).collect()))
    }
}

/// A place inside an interval, unless its ends are neighbours.
fn between(axis: &Axis, from: &Point, to: &Point) -> Option<(i128, Option<String>)> {
    // Off the centre if it can be, since there evenly spaced steps look like a straight line.
    let off_centre = from.value + (to.value - from.value) * 7 / 16;
    let mut places = [off_centre, from.value.midpoint(to.value)].into_iter().map(|it| axis.at(it));
    places.find(|(value, _)| from.value < *value && *value < to.value)
}

impl Point {
    fn words(&self) -> Option<String> {
        self.output.as_deref().map(words)
    }

    /// Each with how far rounding may have moved it.
    fn numbers(&self) -> impl Iterator<Item = (f64, f64)> {
        let numbers = regex!(r"-?[0-9]+(?:\.([0-9]+))?");
        numbers.captures_iter(self.output.as_deref().unwrap_or_default()).map(|number| {
            let rounding = number.get(1).map_or(0.0, |places| 0.1_f64.powi(places.len() as i32));
            (number[0].parse().unwrap_or_default(), rounding)
        })
    }
}

fn words(text: &str) -> String {
    regex!(r"-?[0-9]+(?:\.[0-9]+)?").replace_all(text, "0").into()
}

fn is_straight([from, middle, to]: [&Point; 3]) -> bool {
    let share = (middle.value - from.value) as f64 / (to.value - from.value) as f64;
    let mut numbers = from.numbers().zip(middle.numbers()).zip(to.numbers());
    from.words() == middle.words()
        && middle.words() == to.words()
        && numbers.all(|(((first, _), (second, rounding)), (third, _))| {
            let on_the_line = first + share * (third - first);
            (second - on_the_line).abs() <= rounding + 1e-12 * (first.abs() + third.abs())
        })
}
