//! The `2025-09` version of the ICPC problem package format, which BAPCtools reads.

use std::path::Path;

use super::icpc_common::{self, test_path};
use super::{Format, Packed, validators};
use crate::export::files::Files;
use crate::export::problem::Test;
use crate::export::selection::MOST_TESTS;
use crate::export::{Error, Problem};

pub const FORMAT: Format = Format {
    name: "icpc-2025",
    summary: "A problem package in the 2025-09 version, for BAPCtools",
    holds_interactive: true,
    most_tests: |_| MOST_TESTS,
    build,
};

fn build(problem: &Problem, path: &Path) -> Packed {
    let mut files = icpc_common::files(problem)?;
    files.add("statement/problem.en.tex", problem.statement_beside_samples().latex());
    let kind = if problem.is_interactive {
        add_interactor(&mut files, problem);
        "interactive"
    } else {
        add_answer_checks(&mut files, problem)?;
        "pass-fail"
    };
    let settings = format!(
        "{}problem_format_version: 2025-09\ntype: {kind}\n\
         limits:\n  time_limit: {}.0\n  memory: {}\n",
        icpc_common::metadata(problem),
        problem.time_limit_seconds(),
        problem.memory_limit_mib(),
    );
    files.add("problem.yaml", settings);
    icpc_common::finish(problem, files, path, |folder| {
        format!("cd {folder} && bt validate && bt run")
    })
}

/// BAPCtools wants an interactive problem's answer files empty, so the interactor holds the answers.
fn add_interactor(files: &mut Files, problem: &Problem) {
    let mut recorded = String::from("// Each test's input, and what a right program prints.\n");
    for (group, number, Test { input, answer, .. }) in problem.tests() {
        // Debug quotes plain text as the interactor's compiler expects.
        recorded += &format!("{{{input:?},\n {answer:?}}},\n");
        files.add(test_path(group, number, "ans"), "");
        if group == "sample" {
            files.add(test_path(group, number, "in.download"), input);
            files.add(test_path(group, number, "ans.download"), answer);
        }
    }
    files.add("output_validator/interactor.cpp", icpc_common::INTERACTOR);
    files.add("output_validator/recorded.h", recorded);
}

fn add_answer_checks(files: &mut Files, problem: &Problem) -> Result<(), Error> {
    if let Some(validator) = validators::output(problem)? {
        files.add("output_validator/compare.py", validator);
        // It reads no arguments, but BAPCtools tests that it forgives whatever these do not name.
        let settings = "output_validator_args: [case_sensitive, space_change_sensitive]\n";
        files.add("data/valid_output/test_group.yaml", settings);
    } else {
        for group in ["sample", "secret"] {
            let settings = "output_validator_args: [case_sensitive]\n";
            files.add(format!("data/{group}/test_group.yaml"), settings);
        }
    }
    // A game's package can take more tests, so its answers are worked out afresh.
    if problem.package.input_validator.is_some() {
        files.add("answer_validators/solve/__main__.py", include_str!("answer_validator.py"));
        files.add("answer_validators/solve/solution.py", &problem.package.solutions[0].text);
    } else {
        let answers = problem.tests().map(|(_, _, test)| &test.answer);
        files.add("answer_validators/recorded.py", validators::recorded(answers));
    }
    Ok(())
}
