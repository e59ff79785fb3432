//! A game's steps as a table.

use std::io::{self, Write};

use itertools::Itertools;
use textwrap::core::display_width;

use super::style::{FAINT, STRONG, pad, paint, wrapping};
use super::words;
use crate::exercise::{Narration, Step};
use crate::text::{elide, escape};

const GAP: &str = "  ";
const LONGEST_CELL: usize = 300;
const NARROWEST_WRAPPED: usize = 16;

/// Label, input, state and rule, then the printed lines.
type Row = [Vec<String>; 5];

/// Given a `screen` width that is too narrow, the state and the rule wrap, and if that is not
/// enough the printed lines go under their row. Printed lines never wrap.
pub fn write(out: &mut impl Write, narration: &Narration, screen: Option<usize>) -> io::Result<()> {
    let [label, input, state] = narration.headings;
    let [rule, printed] = words::STEP_HEADINGS;
    let heading: Row = [label, input, state, rule, printed].map(|text| vec![text.to_owned()]);
    let rows = || narration.steps.iter().map(|step| row(step, label));
    let mut widths = [0; 5];
    for row in rows().chain([heading.clone()]) {
        for (width, cell) in widths.iter_mut().zip(&row) {
            *width = cell.iter().map(|line| display_width(line)).fold(*width, usize::max);
        }
    }
    let columns = screen.map_or(widths.len(), |screen| fit(&mut widths, screen));
    let widths = &widths[..columns];
    lines(&heading, widths).try_for_each(|line| writeln!(out, "{}", paint(STRONG, line)))?;
    writeln!(out, "{}", paint(FAINT, widths.iter().map(|&width| "─".repeat(width)).join(GAP)))?;
    let (indent, prints) = (widths[0] + GAP.len(), paint(FAINT, words::label::PRINTS));
    for row in rows() {
        lines(&row, widths).try_for_each(|line| writeln!(out, "{line}"))?;
        for printed in row[columns..].iter().flatten() {
            writeln!(out, "{:indent$}{prints} {}", "", paint(STRONG, printed))?;
        }
    }
    narration.notes.iter().try_for_each(|note| writeln!(out, "\n{note}"))
}

fn row(step: &Step, label_heading: &str) -> Row {
    let cell = |text: &str| escape(&elide(text, LONGEST_CELL));
    // Under the heading "Move", "move 3" is just "3".
    let label = step.label.strip_prefix(&label_heading.to_lowercase()).unwrap_or(&step.label);
    let [label, input, state, rule] =
        [label.trim_start(), &step.input, &step.state, &step.rule].map(|text| vec![cell(text)]);
    [label, input, state, rule, step.printed.lines().map(cell).collect()]
}

/// Narrows the state and the rule to fit `screen`, and returns how many columns there is room for.
fn fit(widths: &mut [usize; 5], screen: usize) -> usize {
    let [label, input, state, rule, printed] = *widths;
    let room = screen.saturating_sub(label + input + 3 * GAP.len());
    let beside = room.saturating_sub(printed + GAP.len());
    let has_room = beside >= state + rule.min(2 * NARROWEST_WRAPPED);
    let room = if has_room { beside } else { room };
    widths[2] = state.min(room.saturating_sub(rule.min(room / 2)).max(NARROWEST_WRAPPED));
    widths[3] = rule.min(room.saturating_sub(widths[2]).max(NARROWEST_WRAPPED));
    if has_room { 5 } else { 4 }
}

fn lines(row: &Row, widths: &[usize]) -> impl Iterator<Item = String> {
    let wrap = |(cell, &width): (&Vec<String>, &usize)| -> Vec<String> {
        cell.iter().flat_map(|line| textwrap::wrap(line, wrapping(width))).map(Into::into).collect()
    };
    let cells: Vec<Vec<String>> = row.iter().zip(widths).map(wrap).collect();
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    (0..height).map(move |line| {
        let texts = cells.iter().map(|cell| cell.get(line).map_or("", String::as_str));
        texts.zip(widths).map(|(text, &width)| pad(text, width)).join(GAP).trim_end().to_owned()
    })
}
