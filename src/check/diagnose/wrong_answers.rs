//! How all of a program's wrong answers differ from the right ones, if they differ in one way.

use std::rc::Rc;

use itertools::Itertools;

use super::messages::{answer_lines, has_one_answer};
use super::scan::{is_number, tokens};
use crate::check::condition::Likeness;
use crate::check::report::OracleKind;
use crate::check::test_result::TestResult;
use crate::check::verdict::Verdict;
use crate::exercise::Exercise;
use crate::interface::transcript;

/// Fewer wrong answers may all be too large, say, by chance.
const LEAST_ANSWERS: usize = 12;
const LONGEST_QUOTE: usize = 60;

pub fn likeness(exercise: &dyn Exercise, results: &[Rc<TestResult>]) -> Option<Likeness> {
    let wrong = results.iter().filter(|it| it.verdict == Verdict::WrongAnswer).collect_vec();
    // With a tolerance, the first difference in the text need not be a wrong one.
    let is_literal = |it: &&Rc<TestResult>| {
        matches!(it.oracle, OracleKind::ExpectedOutput(how) if !how.has_tolerance() && !how.any_order)
            && has_one_answer(exercise, it)
    };
    if wrong.len() < LEAST_ANSWERS || !wrong.iter().all(is_literal) {
        return None;
    }
    let mut each = wrong.iter().map(|result| likenesses(exercise, result));
    let mut shared = each.next()?;
    while !shared.is_empty()
        && let Some(next) = each.next()
    {
        shared.retain(|it| next.contains(it));
    }
    shared.into_iter().next()
}

/// All that is true of one wrong answer, the most telling first.
fn likenesses(exercise: &dyn Exercise, result: &TestResult) -> Vec<Likeness> {
    let has_calls = exercise.interface().calls.is_some();
    let is_own = |line: &&String| !has_calls || !line.starts_with(transcript::CALL);
    let texts =
        [answer_lines(exercise, result).join("\n"), result.lines.iter().filter(is_own).join("\n")];
    let [right, printed] = texts.each_ref().map(|text| values(text));
    let mut all = Vec::new();
    if !numbers(&right).is_empty() && numbers(&right) == numbers(&printed) {
        all.push(Likeness::RightNumbers);
    }
    let lines =
        result.difference.iter().filter_map(|it| it.expected.as_ref().zip(it.actual.as_ref()));
    let lines = lines.at_most_one().ok().flatten();
    let quote = |line: &String| {
        let is_plain = !line.is_empty() && line.len() <= LONGEST_QUOTE && !line.contains('`');
        is_plain.then(|| line.clone())
    };
    if let Some((expected, actual)) = lines {
        let both = quote(actual).zip(quote(expected));
        all.extend(both.map(|(actual, expected)| Likeness::Swaps { actual, expected }));
        all.extend(quote(actual).map(Likeness::SameLine));
    }
    if right != printed && right.iter().sorted().eq(printed.iter().sorted()) {
        all.push(Likeness::Reordered);
    }
    if let Some(gap) = lines.and_then(|(expected, actual)| gap(&values(expected), &values(actual)))
    {
        all.extend(
            (gap.fract() == 0.0 && gap.abs() < 1000.0).then_some(Likeness::OffBy(gap as i32)),
        );
        all.push(if gap > 0.0 { Likeness::TooLarge } else { Likeness::TooSmall });
    }
    // Among words, one more can be a `not`.
    if right.iter().all(|it| is_number(it)) {
        all.extend(is_part_of(&printed, &right).then_some(Likeness::LeavesOut));
        all.extend(is_part_of(&right, &printed).then_some(Likeness::Adds));
    }
    all
}

/// The numbers and words.
fn values(text: &str) -> Vec<&str> {
    tokens(text).map(|it| &text[it]).filter(|it| it.contains(char::is_alphanumeric)).collect()
}

/// Each without the zeros that do not change it.
fn numbers<'t>(values: &[&'t str]) -> Vec<(bool, &'t str, &'t str)> {
    let plain = |number: &&'t str| {
        let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
        (
            whole.starts_with('-'),
            whole.trim_start_matches(['-', '0']),
            decimals.trim_end_matches('0'),
        )
    };
    values.iter().filter(|it| is_number(it)).map(plain).collect()
}

/// By how much the first wrong value is too large, if it is a number in its right place.
fn gap(right: &[&str], printed: &[&str]) -> Option<f64> {
    let mut pairs = right.iter().zip(printed).filter(|_| right.len() == printed.len());
    let (right, printed) = pairs.find(|(one, other)| one != other)?;
    // A longer number may not fit an `f64`.
    let number =
        |text: &str| text.parse::<f64>().ok().filter(|_| is_number(text) && text.len() <= 15);
    Some(number(printed)? - number(right)?).filter(|&gap| gap != 0.0)
}

fn is_part_of(part: &[&str], whole: &[&str]) -> bool {
    let mut rest = whole.iter();
    part.len() < whole.len() && part.iter().all(|value| rest.any(|it| it == value))
}
