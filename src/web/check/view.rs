//! A report as the page shows it. The words are the terminal's, and all of it is plain text.

use serde::Serialize;

use super::program::WebProgram;
use crate::check::{Evidence, Failure, Finding, Location, MarkedLine, Report, Verdict};
use crate::exercise::Step;
use crate::games::GameId;
use crate::report::diff::Span;
use crate::report::json::{self, CheckJson};
use crate::report::{source_line, wording};
use crate::text::{elide, escape, escape_lines};

/// Characters shown of a line that differs, and of a whole output.
const LONGEST_LINE: usize = 160;
const LONGEST_OUTPUT: usize = 4000;

#[derive(Serialize)]
pub struct View {
    heading: String,
    is_accepted: bool,
    /// Such as `Accepted: all 640 games passed.` Each failure has its own.
    title: Option<String>,
    compile_error: Option<String>,
    compile_error_line: Option<usize>,
    failures: Vec<FailureView>,
    finding: Option<FindingView>,
    notes: Vec<String>,
    warnings: Vec<String>,
    minor_warnings: Vec<String>,
    /// As `check --json` prints it.
    json: String,
}

#[derive(Serialize)]
struct FailureView {
    title: String,
    lead: &'static str,
    input: String,
    /// The index of the input's line at which it goes wrong, and what should happen there.
    wrong_line: Option<(usize, String)>,
    rows: Vec<Row>,
    mistakes: Vec<String>,
    notes: Vec<String>,
    hints: Vec<String>,
    expected: String,
    actual: String,
    story: Option<Story>,
}

#[derive(Serialize)]
struct Row {
    label: &'static str,
    tone: Tone,
    /// Each with whether it is marked.
    pieces: Vec<(String, bool)>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Tone {
    Plain,
    Good,
    Bad,
    /// Our words, in place of a line.
    Aside,
}

/// A failing game, to be stepped through.
#[derive(Serialize)]
struct Story {
    game: &'static str,
    input: String,
    steps: Vec<StepView>,
    wrong_step: Option<usize>,
}

#[derive(Serialize)]
struct StepView {
    label: String,
    input: String,
    rule: String,
    printed: String,
}

#[derive(Serialize)]
struct FindingView {
    title: Option<String>,
    locations: Vec<LocationView>,
    note: Option<String>,
    /// A unified diff of the repair.
    change: Option<String>,
}

#[derive(Serialize)]
struct LocationView {
    lines: Vec<LineView>,
    message: String,
}

#[derive(Serialize)]
struct LineView {
    number: usize,
    /// In units of UTF-16, as an editor counts.
    marks: Vec<(usize, usize)>,
    pieces: Vec<(String, bool)>,
}

impl View {
    pub fn of(report: &Report, program: &WebProgram, is_game: bool) -> Self {
        let title = match report.verdict {
            Verdict::CompileError => Some(format!("{}.", report.verdict.title())),
            verdict if verdict.is_failure() => None,
            verdict => Some(format!("{}: {}.", verdict.title(), wording::what_was_checked(report))),
        };
        let game = report.exercise.as_deref().and_then(GameId::named).filter(|_| is_game);
        let failure = |failure| FailureView::of(failure, report, program, game);
        let scope = report.scope.as_deref().map(escape);
        let notes = [wording::other_failures(report), wording::stopped_short(report), scope];
        let warnings = |is_minor: bool| {
            let chosen = report.warnings.iter().filter(|warning| warning.is_minor == is_minor);
            chosen.map(|warning| escape(&warning.message)).collect()
        };
        Self {
            heading: wording::heading(report),
            is_accepted: report.verdict == Verdict::Accepted,
            title,
            compile_error: report.compile_error.as_deref().map(shown),
            compile_error_line: program.error_line(),
            failures: report.failures.iter().map(failure).collect(),
            finding: report.finding.as_ref().map(|finding| FindingView::of(finding, report)),
            notes: notes.into_iter().flatten().collect(),
            warnings: warnings(false),
            minor_warnings: warnings(true),
            json: json::line(&CheckJson::from(report)),
        }
    }
}

impl FailureView {
    fn of(failure: &Failure, report: &Report, program: &WebProgram, game: Option<GameId>) -> Self {
        let mut notes: Vec<String> = failure.notes.iter().map(|note| escape(note)).collect();
        if !failure.mistakes.is_empty() && report.cases.failed > 1 {
            notes.push(wording::share(failure, report));
        }
        let hints = failure.mistakes.iter().map(|mistake| escape(&mistake.hint));
        let step = failure.step.as_ref();
        Self {
            title: wording::failure_title(failure, report),
            lead: wording::input_lead(failure),
            input: shown(failure.case.input()),
            wrong_line: step.map(|it| (it.input_line, format!("{}: {}", it.label, it.rule))),
            rows: rows(failure, program),
            mistakes: failure.mistakes.iter().map(|mistake| escape(&mistake.summary)).collect(),
            notes,
            hints: hints.filter(|hint| !hint.is_empty()).collect(),
            expected: shown(&failure.expected),
            actual: shown(&failure.actual),
            story: game.map(|game| Story::of(game, failure)),
        }
    }
}

/// What was expected, beside what the program did.
fn rows(failure: &Failure, program: &WebProgram) -> Vec<Row> {
    let row = |label, tone, text: &str| Row { label, tone, pieces: vec![(text.into(), false)] };
    let line = |label, tone, spans: Vec<Span>| match spans.is_empty() {
        true => row(label, Tone::Aside, "an empty line"),
        false => Row { label, tone, pieces: pieces(spans) },
    };
    let mut rows = Vec::new();
    rows.extend(failure.step.as_ref().map(|step| row(step.state_name, Tone::Plain, &step.state)));
    rows.extend(wording::position(failure).map(|position| row("at", Tone::Aside, &position)));

    let diff = wording::line_diff(failure, LONGEST_LINE);
    let label = wording::expected_label(failure);
    rows.push(match failure.difference.expected {
        Some(_) => line(label, Tone::Good, diff.expected),
        None => row(label, Tone::Aside, wording::nothing_expected(failure)),
    });
    let has_line = failure.difference.actual.is_some();
    let ending = ending(failure, program);
    if has_line {
        rows.push(line("got", Tone::Bad, diff.actual));
    } else if ending.is_none() {
        rows.push(row("got", Tone::Aside, wording::nothing_printed(failure)));
    }
    rows.extend(diff.note.map(|note| row("note", Tone::Aside, &note)));
    rows.extend(ending.map(|it| row(if has_line { "then" } else { "got" }, Tone::Bad, &it)));
    rows
}

/// How the run ended, unless it did so normally.
fn ending(failure: &Failure, program: &WebProgram) -> Option<String> {
    let mut ending = wording::ending(failure, program.run_limits())?;
    if let Some(place) = failure.crash.as_ref().and_then(|crash| crash.place.as_ref()) {
        ending += &format!(" ({place})");
    }
    let factor = program.time_factor;
    if failure.verdict == Verdict::TimeLimit && factor > 1 {
        ending += &format!(" ({factor} times the exercise's, as Python is slower in a browser)");
    }
    Some(ending)
}

impl Story {
    fn of(game: GameId, failure: &Failure) -> Self {
        let steps = game.exercise().narrate(&failure.case).steps;
        let is_wrong = |step: &Step| failure.step.as_ref().is_some_and(|it| it.label == step.label);
        let wrong_step = steps.iter().position(is_wrong);
        let view =
            |Step { label, input, rule, printed, .. }| StepView { label, input, rule, printed };
        let (game, input) = (game.name(), failure.case.input().into());
        Self { game, input, steps: steps.into_iter().map(view).collect(), wrong_step }
    }
}

impl FindingView {
    fn of(finding: &Finding, report: &Report) -> Self {
        let source = &report.source;
        let repairs = finding.locations.iter().filter(|it| it.evidence == Evidence::Repair);
        let places = wording::places(source, repairs.flat_map(|location| &location.lines));
        let line = |line: &MarkedLine| LineView::of(line, source.line(line.file, line.number));
        let location = |Location { lines, message, .. }: &Location| LocationView {
            lines: lines.iter().map(line).collect(),
            message: escape(message),
        };
        Self {
            title: finding.repair.as_ref().map(|_| format!("Look at {places}")),
            locations: finding.locations.iter().map(location).collect(),
            note: finding.note.as_deref().map(escape),
            change: finding.repair.as_ref().map(|it| wording::changes(&source.text(), &it.text())),
        }
    }
}

impl LineView {
    fn of(line: &MarkedLine, text: Option<&str>) -> Self {
        let text = text.unwrap_or_default();
        let unit = |offset: usize| text[..text.floor_char_boundary(offset)].encode_utf16().count();
        Self {
            number: line.number,
            marks: line.marks.iter().map(|mark| (unit(mark.start), unit(mark.end))).collect(),
            pieces: pieces(source_line::excerpt(text, &line.marks, LONGEST_LINE)),
        }
    }
}

fn pieces(spans: Vec<Span>) -> Vec<(String, bool)> {
    spans.into_iter().map(|span| (span.text, span.differs)).collect()
}

/// An input or an output, cut if it is long.
pub fn shown(text: &str) -> String {
    escape_lines(&elide(text, LONGEST_OUTPUT))
}
