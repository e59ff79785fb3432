//! A zip of tests, named as the importer of SoftUni's Open Judge System reads them.

use std::path::Path;

use super::{Format, Packed, validators};
use crate::export::Problem;
use crate::export::files::Files;
use crate::export::selection::MOST_TESTS;

pub const FORMAT: Format = Format {
    name: "softuni",
    summary: "A zip of tests for SoftUni Judge (no interactive games)",
    holds_interactive: false,
    most_tests: |_| MOST_TESTS,
    build,
};

const ADVICE: &str = "Import it as the tests of a problem in the judge's administration.
The file follows that judge's source code and has not been tried on a live judge.";

fn build(problem: &Problem, _: &Path) -> Packed {
    let comparison = validators::advice_without_one(problem, FORMAT.name)?;
    let mut files = Files::default();
    // A "zero test" is shown to students and earns no points.
    for (prefix, tests) in [("test.000", &problem.examples), ("test", &problem.secrets)] {
        for (number, test) in (1..).zip(tests) {
            files.add(format!("{prefix}.{number:03}.in.txt"), &test.input);
            files.add(format!("{prefix}.{number:03}.out.txt"), &test.answer);
        }
    }
    Ok((files.zip()?, format!("{ADVICE}{comparison}")))
}
