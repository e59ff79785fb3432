//! The values that each subject has in one test.

use std::cell::LazyCell;
use std::cmp::Ordering;

use compact_str::{CompactString, ToCompactString};
use itertools::Itertools;

use crate::check::condition::{Lines, Origin, Part, Subject, Unit};
use crate::check::diagnose::messages::{answer_lines, template};
use crate::check::diagnose::scan;
use crate::check::test_result::TestResult;
use crate::exercise::{Exercise, TestCase};

/// A number with more characters than this may not fit an `f64` exactly.
const EXACT_LENGTH: usize = 15;

#[derive(Clone)]
pub struct Value {
    pub text: CompactString,
    pub number: Option<f64>,
}

impl Value {
    fn new(text: &str) -> Self {
        Self {
            text: text.into(),
            number: scan::is_number(text).then(|| text.parse().ok()).flatten(),
        }
    }

    pub fn of_number(number: f64) -> Self {
        Self { text: number.to_compact_string(), number: Some(number) }
    }

    /// The same for equal values, such as `2` and `2.0`.
    pub fn key(&self) -> &str {
        match self.number {
            Some(_) if self.text.contains('.') => {
                self.text.trim_end_matches('0').trim_end_matches('.')
            }
            _ => &self.text,
        }
    }

    /// `None` unless both are numbers, and their order is certain.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let order = self.number?.partial_cmp(&other.number?)?;
        let is_rounded = || self.key().len() > EXACT_LENGTH && self.key() != other.key();
        (order.is_ne() || !is_rounded()).then_some(order)
    }
}

pub struct Reading {
    /// For each subject. `None` if the test has no such place.
    pub values: Vec<Option<Vec<Value>>>,
    /// The expected lines, as templates.
    pub messages: Vec<String>,
    pub has_output: bool,
    /// Of the input.
    pub length: usize,
}

impl Reading {
    /// Without a `result`, nothing is known of the expected output.
    pub fn new(
        exercise: &dyn Exercise,
        subjects: &[Subject],
        case: &TestCase,
        result: Option<&TestResult>,
    ) -> Self {
        let lines = case.input().lines().collect_vec();
        let named = LazyCell::new(|| exercise.inputs().named_values(case));
        let expected = result.map(|result| answer_lines(exercise, result));
        let calls = |function| {
            let calls = lines.iter().filter_map(|line| scan::call(line));
            calls.filter(move |&(name, _)| name == function).map(|(_, arguments)| arguments)
        };
        let values = |Subject { origin, unit, .. }: &'_ Subject| -> Option<Vec<Value>> {
            let texts: Vec<&str> = match origin {
                Origin::Lines(which, part) => {
                    let lines = select(&lines, which)?.into_iter();
                    lines.flat_map(|line| split(line, *unit, *part)).collect()
                }
                Origin::Named { name, .. } => {
                    let values = &named.iter().find(|it| it.name == *name)?.values;
                    values.iter().map(String::as_str).collect()
                }
                Origin::Variable(name) => {
                    let assigned = lines.iter().filter_map(|line| scan::assignment(line));
                    assigned.filter(|(it, _)| it == name).exactly_one().ok()?.1
                }
                Origin::Argument(argument) => {
                    let calls = calls(argument.function.clone());
                    let given = calls.filter_map(|all| all.get(argument.index).copied());
                    match unit {
                        Unit::Item => scan::items(given.exactly_one().ok()?)?,
                        Unit::Character => {
                            split(unquoted(given.exactly_one().ok()?), *unit, Part::All)
                        }
                        _ => given.collect(),
                    }
                }
                Origin::Calls(function) => calls(function.clone()).map(|_| "").collect(),
                Origin::Expected => {
                    let lines = expected.as_ref()?.iter();
                    lines.flat_map(|line| split(line, *unit, Part::All)).collect()
                }
            };
            let value = |text| match unit {
                Unit::Character => Value { text: CompactString::new(text), number: None },
                Unit::Line => Value::new(""),
                _ => Value::new(text),
            };
            Some(texts.into_iter().map(value).collect())
        };
        Self {
            values: subjects.iter().map(values).collect(),
            messages: expected.iter().flatten().filter_map(|it| template(it)).unique().collect(),
            has_output: result.is_some(),
            length: case.input().len(),
        }
    }
}

fn unquoted(text: &str) -> &str {
    let inner = text.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
    inner.unwrap_or(text)
}

pub fn select<'t>(lines: &[&'t str], which: &Lines) -> Option<Vec<&'t str>> {
    Some(match which {
        Lines::One(index) => vec![*lines.get(*index)?],
        Lines::Rest { after, before_last } => {
            lines.get(*after..lines.len().checked_sub(usize::from(*before_last))?)?.to_vec()
        }
        Lines::Keyword(word) => {
            let split = lines.iter().filter_map(|line| scan::keyword(line));
            split.filter(|(first, _)| first == word).map(|(_, rest)| rest).collect()
        }
    })
}

pub fn split(line: &str, unit: Unit, part: Part) -> Vec<&str> {
    let mut all: Vec<&str> = match unit {
        Unit::Number => scan::numbers(line).collect(),
        Unit::Word => scan::words(line).collect(),
        Unit::Character => line.split_inclusive(|_| true).collect(),
        Unit::Line | Unit::Item | Unit::Value => vec![line],
    };
    match part {
        Part::All => all,
        Part::Nth(index) => all.get(index).copied().into_iter().collect(),
        Part::AfterFirst => all.split_off(all.len().min(1)),
    }
}
