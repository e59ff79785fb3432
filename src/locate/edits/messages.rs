//! A statement that prints a line which is expected, and which the program lacks.

use std::collections::BTreeSet;

use super::clues::Sample;
use super::statements::with_else;
use super::text::pieces;
use crate::check::Language;
use crate::locate::code::blocks::Gap;
use crate::locate::code::sorts::Sort;
use crate::locate::code::{Code, literal, nodes};
use crate::locate::dialect::fill;
use crate::locate::edit::Edit;

/// So many missing lines are tried, and so many values in one place.
const MOST_LINES: usize = 2;
const MOST_VALUES: usize = 6;

pub fn add(code: &Code, samples: &[Sample], edits: &mut Vec<Edit>) {
    let mut fixed_lines: Vec<String> = Vec::new();
    for sample in samples {
        for (actual, expected) in sample.wrong_lines() {
            let line = fixed_line(code, &actual, &expected).map(str::to_owned);
            let is_new = |line: &String| !fixed_lines.contains(line) && !sample.has_a_word_of(line);
            fixed_lines.extend(line.filter(is_new));
        }
    }
    for line in fixed_lines.iter().take(MOST_LINES) {
        let statement =
            code.dialect.print.replace('$', &format!("\"{}\"", literal::escaped(line, '"')));
        edits.extend(places(code).map(|(index, _)| Edit::adding(code, index, 5, &statement)));
        edits.extend(code.actions.iter().filter_map(|&it| with_else(code, it, &statement, 4)));
    }

    let Some((before, after)) = frame(samples) else { return };
    // A message that the program has is moved or copied instead.
    if before.len() > 3 && code.text.contains(before.trim()) {
        return;
    }
    let [before, after] = [before, after].map(|text| literal::escaped(&text, '"'));
    let [pattern, hole] = code.dialect.print_value;
    for (index, gap) in places(code) {
        for value in values(code, gap) {
            let text = format!("{before}{}{after}", hole.replace('$', &value));
            edits.push(Edit::adding(code, index, 6, &fill(pattern, &value, &text)));
        }
    }
}

/// The gaps in which a message is usually printed, with their indexes.
fn places<'c, 't>(code: &'c Code<'t>) -> impl Iterator<Item = (usize, &'c Gap<'t>)> {
    code.gaps.iter().enumerate().filter(|(_, gap)| {
        let follows_loop = gap.previous.is_some_and(|it| nodes::core(it).is_any(nodes::LOOPS));
        gap.is_at_an_end() || follows_loop || gap.next.is_some_and(|next| code.is_print(next))
    })
}

/// `expected`, if no literal of the program has its words. Or an empty line, if `actual` has
/// several run together.
fn fixed_line<'e>(code: &Code, actual: &str, expected: &'e str) -> Option<&'e str> {
    let line = expected.strip_suffix('\n')?;
    let is_run_on = actual.len() > expected.len() && actual.starts_with(line.trim_end());
    if is_run_on || line.is_empty() {
        return Some("");
    }
    let is_message = line.contains(char::is_alphabetic)
        && !line.contains(|c: char| c.is_ascii_digit() || "\n{}".contains(c));
    (is_message && !code.text.contains(line) && is_unlike(actual, expected)).then_some(line)
}

fn is_unlike(actual: &str, expected: &str) -> bool {
    strsim::normalized_levenshtein(actual, expected) <= 0.5
}

/// What the first missing lines of all `samples` start and end with, if they differ in between.
fn frame(samples: &[Sample]) -> Option<(String, String)> {
    let mut lines = BTreeSet::new();
    for sample in samples {
        let (actual, expected) = sample.wrong_lines().into_iter().next()?;
        let lacks_lines = sample.actual.lines().count() < sample.expected.lines().count();
        if !lacks_lines || !is_unlike(&actual, &expected) {
            return None;
        }
        lines.insert(expected.trim_end().to_owned());
    }
    let lines: Vec<Vec<&str>> = lines.iter().map(|line| pieces(line)).collect();
    let first = lines.first().filter(|_| lines.len() > 1)?;
    let all_start_with =
        |count: &usize| lines.iter().all(|line| line.starts_with(&first[..*count]));
    let head = (0..first.len()).rfind(all_start_with)?;
    let all_end_with = |start: &usize| lines.iter().all(|line| line.ends_with(&first[*start..]));
    let tail = (head + 1..=first.len()).find(all_end_with)?;
    Some((first[..head].concat(), first[tail..].concat()))
}

/// What may be printed in a gap: the items that the condition around it looks at, and variables.
fn values(code: &Code, gap: &Gap) -> Vec<String> {
    let test = gap.block.parent().and_then(nodes::condition);
    let compared = test.and_then(|test| nodes::operation(test, &["==", "==="]));
    let mut values: Vec<String> = compared.iter().map(|it| it.left.text().to_owned()).collect();
    // What is printed is more often a count than whatever was declared last.
    let is_changed =
        |name: &str| code.uses(code.root).any(|it| it.text() == name && nodes::is_target(it));
    let (counters, others): (Vec<_>, Vec<_>) =
        code.variables.visible(gap.offset).rev().partition(|it| is_changed(it.name.text()));
    for variable in counters.into_iter().chain(others) {
        let name = variable.name.text();
        match variable.sort {
            Sort::Number => values.push(name.to_owned()),
            Sort::Text | Sort::Unknown if !code.dialect.is(Language::C) => {
                values.push(name.to_owned())
            }
            Sort::List => {
                values.extend(code.dialect.list_conversions.first().map(|it| it.replace('$', name)))
            }
            _ => {}
        }
    }
    values.truncate(MOST_VALUES);
    values
}
