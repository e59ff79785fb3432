//! The `legacy` version of the ICPC problem package format, which DOMjudge and Kattis read.

use std::path::Path;

use super::{Format, Packed, icpc_common, validators};
use crate::export::Problem;
use crate::export::selection::MOST_TESTS;

pub const FORMAT: Format = Format {
    name: "icpc",
    summary: "A problem package for DOMjudge or Kattis, in the legacy version",
    holds_interactive: true,
    most_tests: |_| MOST_TESTS,
    build,
};

fn build(problem: &Problem, path: &Path) -> Packed {
    let mut files = icpc_common::files(problem)?;
    files.add("problem_statement/problem.en.tex", problem.statement_beside_samples().latex());
    // DOMjudge reads neither the LaTeX nor `time_multiplier`, but these two.
    files.add("problem_statement/problem.html", problem.statement().page());
    files.add("domjudge-problem.ini", format!("timelimit = {}\n", problem.time_limit_seconds()));
    let validation = if problem.is_interactive {
        files.add("output_validators/interactor/interactor.cpp", icpc_common::INTERACTOR);
        "validation: custom interactive"
    } else if let Some(validator) = validators::output(problem)? {
        files.add("output_validators/compare.py", validator);
        "validation: custom"
    } else {
        "validator_flags: case_sensitive"
    };
    // This version has no time limit of its own, only a multiple of the slowest solution's time.
    let limits =
        format!("limits:\n  memory: {}\n  time_multiplier: 10", problem.memory_limit_mib());
    let metadata = icpc_common::metadata(problem);
    files.add("problem.yaml", format!("{metadata}{validation}\n{limits}\n"));
    icpc_common::finish(problem, files, path, |folder| format!("verifyproblem {folder}"))
}
