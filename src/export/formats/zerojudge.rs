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
    most_tests,
    build,
};

/// ZeroJudge 3.5 resets the time limits of an imported problem if they add up to more.
const MOST_SECONDS_IN_ALL: usize = 40;

/// A longer time limit is cut, rather than leave fewer tests than this.
const LEAST_TESTS: usize = 8;

const ADVICE: &str = "Import it as a .zjson problem in the judge, where it starts out hidden.
The file follows that judge's source code and has not been tried on a live judge.";

/// Each gets the author's time limit, or else a whole second, which slow runtimes need.
fn most_tests(time_limit: Option<f64>) -> usize {
    let seconds = time_limit.map_or(1, |it| it.ceil() as usize);
    (MOST_SECONDS_IN_ALL / seconds.max(1)).max(LEAST_TESTS)
}

fn build(problem: &Problem, _: &Path) -> Packed {
    let comparison = validators::advice_without_one(problem, FORMAT.name)?;
    let statement = problem.statement_beside_samples();
    let (inputs, answers): (Vec<_>, Vec<_>) =
        problem.tests().map(|(_, _, test)| (&test.input, &test.answer)).unzip();
    let seconds_each = problem.time_limit_seconds().min(MOST_SECONDS_IN_ALL / inputs.len());
    let file = json!({
        "title": statement.title,
        "content": html(&statement.all_but(&["Input", "Limits", "Output", "Source"])),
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
    let mut advice = format!("{ADVICE}{comparison}");
    if problem.package.time_limit.is_some_and(|it| it > seconds_each as f64) {
        advice += &format!(
            "\nThe time limit is cut to {seconds_each} s, since ZeroJudge allows \
             {MOST_SECONDS_IN_ALL} s for all tests together."
        );
    }
    Ok((Output::File(format!("{file:#}\n").into_bytes()), advice))
}

/// Whole points that sum to 100. The later tests are the larger, so they get what is left over.
fn scores(tests: usize) -> Vec<usize> {
    (0..tests).map(|index| (100 + index) / tests).collect()
}
