//! One failure: its input, the line that went wrong, and what is known of the cause.

use itertools::Itertools;

use super::block::{Block, InputLine, Row, Section};
use super::nearest_pass::nearest_pass;
use super::options::{Commands, Options, Room};
use super::stepper::stepper;
use crate::check::{Failure, OracleKind, Report};
use crate::exercise::Mistake;
use crate::language::Source;
use crate::report::diff::{self, LineDiff};
use crate::report::span::{LONGEST_TEXT, Markup, Text, prose};
use crate::report::style::Tone;
use crate::report::words::{self, label};
use crate::text::elide;

pub fn failure(report: &Report, index: usize, options: &Options) -> Block {
    let failure = &report.failures[index];
    let (title, lead) = words::failure_title(failure, report);
    let mut blocks = vec![
        Block::verdict(Tone::Bad, title, lead.into()),
        Block::Input { label: words::input(report), lines: input(failure, options.room) },
        Block::Rows { rows: comparison(failure, &report.source, options) },
    ];
    let mut notes = failure.notes.iter().map(|it| words::note(it, report.nouns())).collect_vec();
    if !failure.mistakes.is_empty() && report.cases.failed > 1 {
        notes.push(words::share(failure, report));
    }
    blocks.extend(causes(&failure.mistakes, &notes));
    // One comparison is enough for a report.
    if let Some(pass) = &failure.nearest_pass
        && report.failures[..index].iter().all(|it| it.nearest_pass.is_none())
        && options.room >= Room::Screen
    {
        blocks.extend(nearest_pass(&failure.case, pass, options.output_width));
    }
    if let Some(Commands { rerun, explain }) = options.commands.get(index)
        && options.room >= Room::Screen
    {
        let row = |label, command| Row::verbatim(label, Markup::Plain.text(command));
        let mut rows = vec![row(label::RERUN, rerun)];
        // With several failures, a screen has room for only one command each.
        let explain = explain.as_ref().filter(|_| report.failures.len() == 1);
        rows.extend(explain.map(|command| row(label::EXPLAIN, command)));
        blocks.push(Block::Rows { rows });
    }
    if options.has_stepper {
        blocks.extend(stepper(report, failure));
    }
    if options.room == Room::Page {
        blocks.push(whole_output(failure));
    }
    Block::Section { role: Section::Failure, blocks }
}

pub fn causes(mistakes: &[Mistake], notes: &[String]) -> Option<Block> {
    let led = |lead, rest: String| [Markup::Strong.text(lead), prose(&rest)].concat();
    let named = mistakes.iter().map(|it| led(words::LIKELY_MISTAKE, format!(" {}.", it.summary)));
    let hints = mistakes.iter().filter(|it| !it.hint.is_empty());
    let hints = hints.map(|it| led(words::HINT, format!(" {}", it.hint)));
    let paragraphs: Vec<_> = named.chain(notes.iter().map(|it| prose(it))).chain(hints).collect();
    (!paragraphs.is_empty()).then_some(Block::Prose { paragraphs })
}

fn input(failure: &Failure, room: Room) -> Vec<InputLine> {
    let step = failure.step.as_ref();
    let input = match room {
        // A wrong step has to be shown, however late it comes.
        Room::Page if step.is_none() => &elide(failure.case.input(), LONGEST_TEXT),
        _ => failure.case.input(),
    };
    let lines: Vec<&str> = input.lines().collect();
    if lines.is_empty() {
        return vec![InputLine { text: Markup::Aside.text(words::NO_INPUT), note: None }];
    }
    // Of more than `most` lines, only the first few and those near the wrong step are shown.
    let (most, around, longest_line) = match room {
        Room::Tight => (5, 0, 200),
        Room::OneFailure | Room::Screen => (12, 3, 200),
        Room::Page => (usize::MAX, 0, usize::MAX),
    };
    // A call's last arguments may come after a long list.
    let longest_line = if failure.call.is_some() { longest_line.max(600) } else { longest_line };
    let call = failure.call.as_ref().map(|call| call.line).filter(|_| lines.len() > 1);
    let focus = step.map(|step| step.input_line).or(call).unwrap_or(lines.len() - 1);
    let is_shown = |line: usize| {
        lines.len() <= most
            || line <= around
            || (focus.saturating_sub(around)..=focus + 1).contains(&line)
    };
    let line_or_gap = |run: &[usize]| {
        let &[number] = run else {
            let text = Markup::Faint.text(words::more_input_lines(run.len()));
            return InputLine { text, note: None };
        };
        let (line, step) = (lines[number], step.filter(|step| step.input_line == number));
        let note = step.map(|step| Markup::Plain.span(format!("{}: {}", step.label, step.rule)));
        let note = note.or((call == Some(number)).then(|| Markup::Plain.span(words::WRONG_CALL)));
        let mut text = Markup::Plain.text(elide(line, longest_line));
        // Spaces at the start of a line are hard to see, and to count.
        match line.len() - line.trim_start_matches(' ').len() {
            _ if note.is_some() => {}
            0 if line.is_empty() => text = Markup::Aside.text(words::EMPTY_LINE),
            0 => {}
            spaces => text.push(Markup::Aside.span(words::indentation(spaces))),
        }
        InputLine { text, note }
    };
    let numbers: Vec<_> = (0..lines.len()).collect();
    numbers.chunk_by(|&one, &next| !is_shown(one) && !is_shown(next)).map(line_or_gap).collect()
}

/// What was expected, and what the program did.
fn comparison(failure: &Failure, source: &Source, options: &Options) -> Vec<Row> {
    let mut rows = Vec::new();
    let step = failure.step.as_ref();
    rows.extend(step.map(|step| Row::verbatim(step.state_name, Markup::Plain.text(&step.state))));
    rows.extend(words::position(failure).map(|place| Row::prose(label::AT, prose(&place))));

    let row = |label, tone, line: Option<&str>, text: Text, missing: &str| match line {
        None => Row { tone, ..Row::prose(label, Markup::Aside.text(missing)) },
        Some("") => Row { tone, ..Row::prose(label, Markup::Aside.text(words::EMPTY_LINE)) },
        Some(_) => Row { tone, ..Row::verbatim(label, text) },
    };
    let (expected, actual) =
        (failure.difference.expected.as_deref(), failure.difference.actual.as_deref());
    let diff = line_diff(failure, options.output_width);
    let ending = words::ending(failure, source, options.limits, options.time_factor);
    let lead =
        if failure.oracle == OracleKind::Checker { label::COULD_BE } else { label::EXPECTED };
    rows.push(row(lead, Tone::Good, expected, diff.expected, words::nothing_expected(failure)));
    if actual.is_some() || ending.is_none() {
        rows.push(row(label::GOT, Tone::Bad, actual, diff.actual, words::nothing_printed(failure)));
    }
    rows.extend(words::any_message(failure).map(|it| Row::prose("", prose(it))));
    rows.extend(diff.hard_to_see.map(|it| Row::prose("", prose(&words::hard_to_see(it)))));

    let Some(ending) = ending else { return rows };
    let label = if actual.is_some() { label::THEN } else { label::GOT };
    let ending = Row { tone: Tone::Bad, ..Row::verbatim(label, Markup::Bad.text(ending)) };
    match failure.crash.as_ref().and_then(|crash| crash.place.as_ref()) {
        None => rows.push(ending),
        Some(place) => {
            let (file, line) = (source.index_of(place.file.as_deref()), place.line);
            let aside = Markup::Aside.span(words::crash_place(&source.files[file].name, line));
            let code = elide(source.line(file, line).unwrap_or_default().trim(), 100);
            let number = Markup::Faint.span(format!("{line} |"));
            let code = vec![number, Markup::Plain.span(format!(" {code}"))];
            rows.extend([Row { aside: Some(aside), ..ending }, Row::verbatim("", code)]);
        }
    }
    rows
}

fn line_diff(failure: &Failure, width: usize) -> LineDiff {
    let [expected, actual] = [&failure.difference.expected, &failure.difference.actual]
        .map(|line| line.as_deref().unwrap_or_default());
    let has_any_order = failure.call.is_some() && expected.contains('{') && actual.contains('{');
    if failure.oracle != OracleKind::Checker && !has_any_order {
        return diff::compare(expected, actual, width);
    }
    // A right answer may differ from this one too, so no difference is marked.
    let unmarked = |text| diff::compare(text, text, width).actual;
    LineDiff { expected: unmarked(expected), actual: unmarked(actual), hard_to_see: None }
}

fn whole_output(failure: &Failure) -> Block {
    let column =
        |title: &str, it| Block::preformatted(Some(title.into()), &elide(it, LONGEST_TEXT));
    let expected = column(words::WHOLE_EXPECTED, &failure.expected);
    let blocks = vec![expected, column(words::WHOLE_ACTUAL, &failure.actual)];
    Block::fold(words::WHOLE_OUTPUT, vec![Block::Section { role: Section::Columns, blocks }])
}
