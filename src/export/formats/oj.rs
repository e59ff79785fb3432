//! A folder for `oj`, of online-judge-tools.

use std::path::Path;

use super::{Format, Packed, validators};
use crate::export::Problem;
use crate::export::files::{Files, Output};
use crate::export::selection::MOST_TESTS;
use crate::text::quote_path;

pub const FORMAT: Format = Format {
    name: "oj",
    summary: "A folder of tests for online-judge-tools",
    holds_interactive: true,
    most_tests: |_| MOST_TESTS,
    build,
};

const TEST: &str = "oj test --ignore-spaces -c 'python3 solution.py'";
const TEST_WORDS: &str = "oj test --ignore-spaces-and-newlines -c 'python3 solution.py'";
const TEST_JUDGED: &str =
    "oj test --judge-command 'python3 compare.py --oj' -c 'python3 solution.py'";
const TEST_REACTIVE: &str = "for game in test/*.in; do
    oj test-reactive -c 'python3 solution.py' \"python3 judge.py $game\" || break
  done";

fn build(problem: &Problem, path: &Path) -> Packed {
    let mut files = Files::default();
    for (group, number, test) in problem.tests() {
        files.add(format!("test/{group}-{number:03}.in"), &test.input);
        files.add(format!("test/{group}-{number:03}.out"), &test.answer);
    }
    let command = if problem.is_interactive {
        files.add("judge.py", include_str!("oj_judge.py"));
        TEST_REACTIVE
    } else if let Some(validator) = validators::output(problem)? {
        files.add("compare.py", validator);
        TEST_JUDGED
    } else if problem.tolerances.by_words {
        TEST_WORDS
    } else {
        TEST
    };
    let advice = format!("Test a program with:\n  cd {}\n  {command}", quote_path(path));
    Ok((Output::Folder(files), advice))
}
