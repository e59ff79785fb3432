//! A statement that prints a line which is expected, and which the program lacks.

use std::collections::BTreeSet;

use super::prelude::*;
use super::statements::with_else;
use super::text::pieces;

/// This many missing lines are tried, and this many values in one place.
const MOST_LINES: usize = 2;
const MOST_VALUES: usize = 6;

pub fn add(code: &Code, failed_tests: &[FailedTest], out: &mut Vec<Mutation>) {
    let fixed_lines = failed_tests.iter().flat_map(|test| {
        let wrong_lines = test.wrong_lines().into_iter();
        let lines = wrong_lines.filter_map(|(actual, it)| fixed_line(code, &actual, &it));
        lines.filter(|line| !test.has_a_word_of(line))
    });
    for line in fixed_lines.unique().take(MOST_LINES) {
        let quoted = format!("\"{}\"", literal::escaped(&line, '"'));
        let statement = code.idioms.print.replace('$', &quoted);
        out.extend(places(code).map(|(index, _)| Mutation::adding(code, index, 5, &statement)));
        out.extend(code.actions.iter().filter_map(|&it| with_else(code, it, &statement, 4)));
    }

    let Some((before, after)) = frame(failed_tests) else { return };
    // A message that the program has is moved or copied instead.
    if before.len() > 3 && code.text.contains(before.trim()) {
        return;
    }
    let [before, after] = [before, after].map(|text| literal::escaped(&text, '"'));
    let [pattern, hole] = code.idioms.print_value;
    for (index, point) in places(code) {
        for value in values(code, point) {
            let text = format!("{before}{}{after}", hole.replace('$', &value));
            out.push(Mutation::adding(code, index, 6, &fill(pattern, &value, &text)));
        }
    }
}

/// The insertion points in which a message is usually printed, with their indexes.
fn places<'c, 't>(code: &'c Code<'t>) -> impl Iterator<Item = (usize, &'c InsertionPoint<'t>)> {
    code.insertion_points.iter().enumerate().filter(|(_, point)| {
        let follows_loop = point.previous.is_some_and(|it| core(it).is_any(&LOOPS));
        point.is_at_an_end() || follows_loop || point.next.is_some_and(|next| code.is_print(next))
    })
}

/// `expected`, if no literal of the program has its words. Or an empty line, if `actual` has
/// several run together.
fn fixed_line(code: &Code, actual: &str, expected: &str) -> Option<String> {
    let line = expected.strip_suffix('\n')?;
    let is_run_on = actual.len() > expected.len() && actual.starts_with(line.trim_end());
    if is_run_on || line.is_empty() {
        return Some(String::new());
    }
    let is_message = line.contains(char::is_alphabetic)
        && !line.contains(|c: char| c.is_ascii_digit() || "\n{}".contains(c));
    (is_message && !code.text.contains(line) && is_unlike(actual, expected)).then(|| line.into())
}

fn is_unlike(actual: &str, expected: &str) -> bool {
    strsim::normalized_levenshtein(actual, expected) <= 0.5
}

/// What the first missing lines of all `failed_tests` start and end with, if they differ in between.
fn frame(failed_tests: &[FailedTest]) -> Option<(String, String)> {
    let mut lines = BTreeSet::new();
    for test in failed_tests {
        let (actual, expected) = test.wrong_lines().into_iter().next()?;
        let lacks_lines = test.actual.lines().count() < test.expected.lines().count();
        if !lacks_lines || !is_unlike(&actual, &expected) {
            return None;
        }
        lines.insert(expected.trim_end().to_owned());
    }
    let lines: Vec<Vec<&str>> = lines.iter().map(|line| pieces(line)).collect();
    let first = lines.first().filter(|_| lines.len() > 1)?;
    let all_start_with = |count: &usize| lines.iter().all(|it| it.starts_with(&first[..*count]));
    let head = (0..first.len()).rfind(all_start_with)?;
    let all_end_with = |start: &usize| lines.iter().all(|line| line.ends_with(&first[*start..]));
    let tail = (head + 1..=first.len()).find(all_end_with)?;
    Some((first[..head].concat(), first[tail..].concat()))
}

/// What may be printed at `point`: the value that the condition around it tests, and variables.
fn values(code: &Code, point: &InsertionPoint) -> Vec<String> {
    let test = point.block.parent().and_then(nodes::condition);
    let compared = test.and_then(|test| nodes::operation(test, &["==", "==="]));
    let mut values: Vec<String> = compared.iter().map(|it| it.left.text().to_owned()).collect();
    // What is printed is more often a count than whatever was declared last.
    let is_changed = |it: &&Variable| code.uses_of(it.name.text(), code.root).any(is_target);
    let visible = code.variables.visible(point.offset).rev();
    let (counters, others): (Vec<_>, Vec<_>) = visible.partition(is_changed);
    for variable in counters.into_iter().chain(others) {
        let pattern = match variable.value_type {
            ValueType::Number => Some("$"),
            ValueType::Text | ValueType::Unknown if code.idioms.has_strings => Some("$"),
            ValueType::List => code.idioms.list_conversions.first().copied(),
            _ => None,
        };
        values.extend(pattern.map(|it| it.replace('$', variable.name.text())));
    }
    values.truncate(MOST_VALUES);
    values
}
