//! The step table, and the values at a crash.

use itertools::Itertools;
use textwrap::core::display_width;

use super::block::{Block, TableRow};
use super::options::{Options, Room};
use crate::check::trace::{Trace, TraceStep, Value};
use crate::check::{Failure, Report};
use crate::interface::transcript::PRINTED;
use crate::report::span::{Markup, Span, Text};
use crate::report::words;
use crate::text::elide;

/// In characters.
const LONGEST_OUTPUT: usize = 60;
/// A page can wrap a long line of code, but not many columns.
const PAGE_WIDTH: usize = 80;
/// The columns between two cells.
const GAP: usize = 2;

pub fn tables(report: &Report, options: &Options) -> Vec<Block> {
    let of_failures = report.failures.iter().filter_map(|it| Some((it.trace.as_ref()?, Some(it))));
    let traces = of_failures.chain(report.trace.iter().map(|it| (it, None)));
    let (mut blocks, mut has_values) = (Vec::new(), false);
    for (trace, failure) in traces.sorted_by_key(|(it, _)| !it.is_best_aid && !it.is_whole) {
        let input = failure.filter(|_| report.failures.len() > 1).map(|it| it.case.input());
        blocks.extend(trace.obstacle.map(|why| Block::sentence(&words::no_trace(why, input))));
        let has_table = trace.is_whole || trace.is_best_aid && options.room >= Room::Screen;
        if has_table && !trace.steps.is_empty() {
            blocks.push(Block::Heading { text: Markup::Strong.span(words::table_title(input)) });
            blocks.push(table(trace, failure, options));
            blocks.extend(footnote(trace, options.room));
        }
        // The values of one crash are enough to go on with.
        let last = trace.steps.last().filter(|_| trace.is_whole || !has_values);
        let crash = failure.and_then(|it| it.crash.as_ref()?.place.as_ref());
        let values =
            last.and_then(|it| words::values_at_crash(it, crash, input.filter(|_| !has_table)));
        has_values |= values.is_some();
        blocks.extend(values.as_deref().map(Block::sentence));
    }
    blocks
}

fn footnote(trace: &Trace, room: Room) -> Option<Block> {
    let mut values = trace.steps.iter().flat_map(|it| &it.changes);
    let has_unset =
        values.any(|it| it.is_unset() || it.text.contains(", ?") || it.text.contains("=?"));
    let is_cut = trace.goes_on || trace.steps.iter().any(|it| it.follows_gap);
    let notes = [
        has_unset.then_some(words::NO_VALUE_YET),
        (is_cut && trace.is_whole).then_some(words::TOO_MANY_STEPS),
        (is_cut && !trace.is_whole && room != Room::Page).then_some(words::ALL_STEPS),
    ];
    let text = notes.into_iter().flatten().join(" ");
    (!text.is_empty()).then(|| Block::paragraph(Markup::Faint.text(text)))
}

/// With a column for each variable if they fit, and otherwise with one for them all.
fn table(trace: &Trace, failure: Option<&Failure>, options: &Options) -> Block {
    let width = options.source_width;
    let room = if options.room == Room::Page { PAGE_WIDTH } else { width };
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
        if width_of(&headings, &rows) <= room {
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
    let gap = || TableRow {
        line: None,
        cells: vec![Markup::Faint.text(words::GAP)],
        is_highlighted: false,
    };
    let with_gap = |step: &TraceStep| {
        let row = TableRow {
            line: Some(step.line),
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
    headings.iter().enumerate().map(column).sum::<usize>() - GAP
}

/// What a step did besides changing variables.
fn outcome(step: &TraceStep, failure: Option<&Failure>) -> Text {
    let difference = failure.map(|it| &it.difference).filter(|_| step.is_wrong);
    let line = |it: &Option<String>| {
        let text = it.as_deref()?;
        Some(text.strip_prefix(PRINTED).unwrap_or(text).trim().to_owned())
    };
    // `is_whole` if `text` is all of the wrong line or value, and not just a part of it.
    let judged = |verb: &str, text: Span, is_whole: bool| {
        let instead = words::expected_instead_of(&text.text);
        let mut spans = vec![Markup::Faint.span(verb), text];
        match difference.map(|it| line(&it.expected).filter(|it| is_whole && !it.is_empty())) {
            Some(Some(expected)) => spans.extend([
                Markup::Faint.span(instead),
                Markup::Good.span(elide(&expected, LONGEST_OUTPUT)),
            ]),
            Some(None) => spans.push(Markup::Bad.span(words::FIRST_DIFFERENCE)),
            None => {}
        }
        spans
    };
    let markup = if step.is_wrong { Markup::Bad } else { Markup::Plain };
    let printed = (!step.output.is_empty()).then(|| {
        let text = step.output.strip_suffix('\n').unwrap_or(&step.output);
        let shown = match elide(text, LONGEST_OUTPUT) {
            _ if text.is_empty() => Markup::Aside.span(words::LINE_BREAK),
            // Its spaces would not show.
            start if text.trim() != text => markup.span(format!("\"{start}\"")),
            start => markup.span(start),
        };
        judged(
            words::PRINTS,
            shown,
            difference.and_then(|it| line(&it.actual)).as_deref() == Some(text.trim()),
        )
    });
    let parts = [
        printed,
        step.condition.map(|it| Markup::Plain.text(it.to_string())),
        step.has_no_rounds.then(|| Markup::Plain.text(words::NO_ROUNDS)),
        step.returns.as_ref().map(|it| match step.output.is_empty() {
            true => judged(words::RETURNS, markup.span(it), true),
            false => vec![Markup::Faint.span(words::RETURNS), Markup::Plain.span(it)],
        }),
        step.crashes_with.as_ref().map(|_| Markup::Bad.text(words::CRASHES)),
    ];
    parts.into_iter().flatten().collect_vec().join(&Markup::Faint.span("; "))
}
