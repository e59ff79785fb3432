//! The step table, and the values at a crash.

use itertools::Itertools;
use textwrap::core::display_width;

use super::block::{Block, TableRow};
use super::options::{Options, Room};
use crate::check::trace::{Trace, TraceStep, Value};
use crate::check::{Failure, Report};
use crate::report::span::{Markup, Text};
use crate::report::words;
use crate::text::elide;

/// In characters.
const LONGEST_OUTPUT: usize = 60;
/// The columns between two cells.
const GAP: usize = 2;

/// Where a repair is proved, that is the better aid, so a table appears only if it was asked for.
pub fn tables(report: &Report, options: &Options) -> Vec<Block> {
    let has_repair = report.localisation.as_ref().is_some_and(|it| it.repair.is_some());
    let of_failures = report.failures.iter().map(|it| (it.trace.as_ref(), Some(it)));
    let mut blocks = Vec::new();
    for (index, (trace, failure)) in of_failures.chain([(report.trace.as_ref(), None)]).enumerate()
    {
        let Some(trace) = trace else { continue };
        blocks.extend(trace.obstacle.map(|why| Block::sentence(&words::no_trace(why))));
        let is_best_aid = index == 0 && !has_repair && options.room >= Room::Screen;
        if !trace.steps.is_empty() && (trace.is_whole || is_best_aid) {
            let title = words::table_title((report.failures.len() > 1).then_some(index));
            blocks.push(Block::Heading { text: Markup::Strong.span(title) });
            blocks.push(table(trace, failure, options.source_width));
            blocks.extend(footnote(trace, options.room));
        }
        let crash = trace.steps.last().and_then(words::values_at_crash);
        blocks.extend(crash.as_deref().map(Block::sentence));
    }
    blocks
}

fn footnote(trace: &Trace, room: Room) -> Option<Block> {
    let mut values = trace.steps.iter().flat_map(|it| &it.changes);
    let has_unset =
        values.any(|it| it.text == "?" || it.text.contains(", ?") || it.text.contains("=?"));
    let is_cut = trace.goes_on || trace.steps.iter().any(|it| it.follows_gap);
    let notes = [
        has_unset.then_some(words::NO_VALUE_YET),
        (is_cut && trace.is_whole).then_some(words::TOO_MANY_STEPS),
        (is_cut && !trace.is_whole && room != Room::Page).then_some(words::ALL_STEPS),
    ];
    let text = notes.into_iter().flatten().join(" ");
    (!text.is_empty()).then(|| Block::paragraph(Markup::Faint.text(text)))
}

/// With a column for each variable if they fit in `width`, and otherwise with one for them all.
fn table(trace: &Trace, failure: Option<&Failure>, width: usize) -> Block {
    let changes = trace.steps.iter().flat_map(|it| &it.changes);
    let names = changes.map(|it| it.name.as_str()).unique().collect_vec();
    let has_files = !trace.steps.iter().map(|it| &it.file).all_equal();
    let start = |step: &TraceStep, longest_code: usize| {
        let file = step.file.as_ref().filter(|_| has_files).map(|it| format!("{it}:"));
        let line = format!("{}{}", file.unwrap_or_default(), step.line);
        [Markup::Faint.text(line), Markup::Plain.text(elide(&step.code, longest_code))].into_iter()
    };
    let headings = [&[words::LINE, words::CODE], &names[..], &[words::WHAT_HAPPENS]].concat();
    for longest_code in [width * 2 / 3, width / 2, width * 2 / 5] {
        let rows = rows(trace, |step| {
            let cell = |name: &&str| {
                let value = step.changes.iter().find(|it| it.name == *name);
                value.map(|it| Markup::Plain.text(&it.text)).unwrap_or_default()
            };
            let values = names.iter().map(cell);
            start(step, longest_code).chain(values).chain([outcome(step, failure)]).collect()
        });
        if width_of(&headings, &rows) <= width {
            return Block::table(&headings, rows);
        }
    }
    let rows = rows(trace, |step| {
        let change = |it: &Value| Markup::Plain.text(format!("{} = {}", it.name, it.text));
        let parts = step.changes.iter().map(change).chain([outcome(step, failure)]);
        let parts = parts.filter(|it| !it.is_empty()).collect_vec();
        start(step, width / 2).chain([parts.join(&Markup::Faint.span("; "))]).collect()
    });
    Block::table(&[words::LINE, words::CODE, words::WHAT_HAPPENS], rows)
}

fn rows(trace: &Trace, cells: impl Fn(&TraceStep) -> Vec<Text>) -> Vec<TableRow> {
    let gap = || TableRow { cells: vec![Markup::Faint.text(words::GAP)], is_highlighted: false };
    let with_gap = |step: &TraceStep| {
        let row = TableRow {
            cells: cells(step),
            is_highlighted: step.is_wrong || step.crashes_with.is_some(),
        };
        step.follows_gap.then(gap).into_iter().chain([row])
    };
    trace.steps.iter().flat_map(with_gap).chain(trace.goes_on.then(gap)).collect()
}

fn width_of(headings: &[&str], rows: &[TableRow]) -> usize {
    let cell = |text: &Text| text.iter().map(|it| display_width(&it.text)).sum();
    let column = |(index, heading): (usize, &&str)| {
        let cells = rows.iter().filter_map(|row| row.cells.get(index));
        GAP + cells.map(cell).fold(display_width(heading), usize::max)
    };
    headings.iter().enumerate().map(column).sum()
}

/// What a step did besides changing variables.
fn outcome(step: &TraceStep, failure: Option<&Failure>) -> Text {
    let difference = failure.map(|it| &it.difference);
    let expected = |actual: &str| {
        let is_whole =
            difference?.actual.as_deref()?.trim_start_matches("prints: ") == actual.trim();
        let expected = difference?.expected.as_deref().filter(|it| is_whole && !it.is_empty())?;
        let expected = elide(expected.trim_start_matches("prints: "), LONGEST_OUTPUT);
        Some([Markup::Faint.span(words::EXPECTED_INSTEAD), Markup::Good.span(expected)])
    };
    let mut parts: Vec<Text> = Vec::new();
    if !step.output.is_empty() {
        let markup = if step.is_wrong { Markup::Bad } else { Markup::Plain };
        let printed = match step.output.strip_suffix('\n').unwrap_or(&step.output) {
            "" if step.output == "\n" => Markup::Aside.span(words::LINE_BREAK),
            // Its spaces would not show.
            text if text.trim() != text => {
                markup.span(format!("\"{}\"", elide(text, LONGEST_OUTPUT)))
            }
            text => markup.span(elide(text, LONGEST_OUTPUT)),
        };
        let mut text = vec![Markup::Faint.span(words::PRINTS), printed];
        match expected(&step.output).filter(|_| step.is_wrong) {
            Some(expected) => text.extend(expected),
            None => text.extend(step.is_wrong.then(|| Markup::Bad.span(words::FIRST_DIFFERENCE))),
        }
        parts.push(text);
    }
    parts.extend(step.condition.map(|it| Markup::Plain.text(it.to_string())));
    parts.extend(
        step.returns
            .iter()
            .map(|it| vec![Markup::Faint.span(words::RETURNS), Markup::Plain.span(it)]),
    );
    parts.extend(step.crashes_with.iter().map(|_| Markup::Bad.text(words::CRASHES)));
    parts.join(&Markup::Faint.span("; "))
}
