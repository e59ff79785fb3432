//! What a program did: its steps, the values at a crash, and an endless loop.

use itertools::Itertools;

use crate::check::trace::{EndlessLoop, LoopValue, NoTrace, SlowCode, TraceStep, Value};
use crate::language::Place;
use crate::text::{elide, list, on_one_line};

pub const LINE: &str = "line";
pub const CODE: &str = "code";
pub const WHAT_HAPPENS: &str = "result";
pub const GAP: &str = "…";
pub const PRINTS: &str = "prints ";
pub const RETURNS: &str = "returns ";

pub const FIRST_DIFFERENCE: &str = " ← the first difference";
pub const NO_ROUNDS: &str = "runs 0 times";
pub const CRASHES: &str = "crashes";
pub const LINE_BREAK: &str = "a line break";
pub const NO_VALUE_YET: &str = "? means that it has not been given a value.";
pub const ALL_STEPS: &str = "Add --trace to see every step.";
pub const TOO_MANY_STEPS: &str =
    "The run is too long to record whole, so … stands for steps that are left out.";

/// In characters, within a sentence.
const LONGEST_VALUE: usize = 60;

/// Here and below, there is an `input` only if the report has several failures.
pub fn table_title(input: Option<&str>) -> String {
    match input {
        None => "What the program did, step by step:".into(),
        Some(input) => format!("What the program did with {}:", named(input)),
    }
}

pub fn about_input(input: &str) -> String {
    format!("With {}:", named(input))
}

/// Our comma must not be taken for one of the output's.
pub fn expected_instead_of(actual: &str) -> &'static str {
    if actual.contains(',') { " ← expected " } else { ", expected " }
}

pub(super) fn named(input: &str) -> String {
    match on_one_line(input) {
        line if line.is_empty() => "no input".into(),
        line => format!("the input {}", in_backticks(&line)),
    }
}

pub fn no_trace(why: NoTrace, input: Option<&str>) -> String {
    let reason = match why {
        NoTrace::NoSource => "a command has no source to trace",
        NoTrace::NeedsSandbox => {
            "it needs a changed copy of the program, and here no sandbox protects your files"
        }
        NoTrace::TooLarge => "the program is too long or too deeply nested",
        NoTrace::NotBuilt => "Turnwise could not build its traced copy of this program",
        NoTrace::TooSlow => "the program takes too long when it is traced",
        NoTrace::Differs => "the program did something else when it was traced",
        NoTrace::NoSteps => "none of the program's statements ran",
    };
    let which = input.map(|it| format!(" for {}", named(it))).unwrap_or_default();
    format!("There is no step table{which}, because {reason}.")
}

/// `None` if it did not crash in this step, or used no values. The `crash` may be on a later line of
/// the step.
pub fn values_at_crash(
    step: &TraceStep,
    crash: Option<&Place>,
    input: Option<&str>,
) -> Option<String> {
    let values = step.crashes_with.as_ref().filter(|it| !it.is_empty())?;
    let describe = |value: &Value| match value.length {
        _ if value.is_unset() => format!("`{}` had no value", value.name),
        Some(length) => format!("`{}` was {} (length {length})", value.name, code(&value.text)),
        None => format!("`{}` was {}", value.name, code(&value.text)),
    };
    let place = Place { file: step.file.clone(), line: crash.map_or(step.line, |it| it.line) };
    let start = input.map_or("Just".into(), |it| format!("With {}, just", named(it)));
    Some(format!(
        "{start} before the crash on {place}, {}.",
        list(&values.iter().map(describe).collect_vec())
    ))
}

pub fn endless_loop(EndlessLoop { is_certain, rounds, values }: &EndlessLoop) -> String {
    let start = match is_certain {
        true => "This loop never ends.".into(),
        false => format!(
            "This loop was still going after {rounds} rounds, so it may never end, or be too slow."
        ),
    };
    let describe = |value: &LoopValue| match value {
        LoopValue::NeverChanges(it) if it.is_unset() => format!("`{}` has no value", it.name),
        LoopValue::NeverChanges(it) => {
            format!("`{}` never changes from {}", it.name, code(&it.text))
        }
        LoopValue::StopsChanging(it) => format!("`{}` gets stuck at {}", it.name, code(&it.text)),
        LoopValue::Changes { first, last } => {
            format!("`{}` went from {} to {}", first.name, code(&first.text), code(last))
        }
    };
    match &values[..] {
        [] => start,
        _ => format!(
            "{start} In its condition, {}.",
            list(&values.iter().map(describe).collect_vec())
        ),
    }
}

pub fn slow_code(code: SlowCode) -> String {
    let stopped = "when the program was stopped";
    match code {
        SlowCode::Loop { rounds } => format!(
            "This loop takes the time. It was still going {stopped}, after at least {} rounds. \
             Can it do fewer rounds, or less work in each?",
            rounded_down(rounds)
        ),
        SlowCode::Function { calls } => format!(
            "This function takes the time. It had been called at least {} times {stopped}. Does it \
             work out the same thing more than once?",
            rounded_down(calls)
        ),
        SlowCode::Statement => format!("This line takes the time. It was still running {stopped}."),
    }
}

/// Such as `500`, `60 thousand` or `2 million`.
fn rounded_down(number: u64) -> String {
    let zeros = number.max(1).ilog10();
    let (groups, first_digit) = ((zeros / 3).min(3), number / 10u64.pow(zeros));
    let name = ["", " thousand", " million", " billion"][groups as usize];
    format!("{}{name}", first_digit * 10u64.pow(zeros - 3 * groups))
}

/// A number reads better without backticks.
fn code(value: &str) -> String {
    if value.parse::<f64>().is_ok() { value.into() } else { in_backticks(value) }
}

/// A backtick of its own would end them.
fn in_backticks(text: &str) -> String {
    format!("`{}`", elide(text, LONGEST_VALUE).replace('`', "\\x60"))
}
