//! A whole problem as the one JSON file that ZeroJudge imports.

use std::path::Path;

use serde_json::json;

use super::{Format, Packed, validators};
use crate::export::files::Output;
use crate::export::statement::html;
use crate::export::{Problem, SIGNATURE};

pub const FORMAT: Format = Format {
    name: "zerojudge",
    summary: "A .zjson problem for ZeroJudge (no interactive games)",
    holds_interactive: false,
    // So that each has a whole second, which slow runtimes need.
    most_tests: MOST_SECONDS_IN_ALL,
    build,
};

/// ZeroJudge 3.5 resets the time limits of an imported problem if they add up to more.
const MOST_SECONDS_IN_ALL: usize = 40;

const ADVICE: &str = "Import it as a .zjson problem in the judge, where it starts out hidden.
The file follows that judge's source code and has not been tried on a live judge.";

fn build(problem: &Problem, _: &Path) -> Packed {
    let comparison = validators::advice_without_one(problem, FORMAT.name)?;
    let statement = problem.statement();
    let (inputs, answers): (Vec<_>, Vec<_>) =
        problem.tests().map(|(_, _, test)| (&test.input, &test.answer)).unzip();
    let seconds_each = problem.time_limit_seconds().min(MOST_SECONDS_IN_ALL / inputs.len());
    let file = json!({
        "title": statement.title,
        "content": html(&statement.all_but(&["Input", "Limits", "Output", "Source", "Example"])),
        "theinput": html(&[statement.section("Input"), statement.section("Limits")].concat()),
        "theoutput": html(statement.section("Output")),
        "hint": html(statement.section("Source")),
        "comment": SIGNATURE,
        "sampleinput": problem.examples[0].input,
        "sampleoutput": problem.examples[0].answer,
        "memorylimit": problem.memory_limit_mib(),
        "judgemode": "Tolerant",
        // The importer walks this list, and has no default for it.
        "problemimages": [],
        "testfilelength": inputs.len(),
        "testinfiles": inputs,
        "testoutfiles": answers,
        "timelimits": vec![seconds_each; inputs.len()],
        "scores": scores(inputs.len()),
    });
    Ok((Output::File(format!("{file:#}\n").into_bytes()), format!("{ADVICE}{comparison}")))
}

/// Whole points that sum to 100. The later tests are the larger, so they get what is left over.
fn scores(tests: usize) -> Vec<usize> {
    (0..tests).map(|index| (100 + index) / tests).collect()
}
