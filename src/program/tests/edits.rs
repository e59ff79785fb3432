//! Edited copies, and a check from end to end on an exercise that is made at run time.

use super::*;
use crate::check::tests::Sum;
use crate::check::{self, Request};

fn open(name: &str, source: &str) -> Solution {
    let file = tempfile::NamedTempFile::with_suffix(name).unwrap();
    fs::write(&file, source).unwrap();
    Solution::open(&Target::File(file.path().into()), &Options::default()).unwrap()
}

#[test]
fn an_edited_copy_is_built_from_text_and_leaves_nothing() {
    // It prints the path of its own executable.
    let solution = open(".c", "int main(int count, char **words) { printf(\"%s\", words[0]); }");
    let place_of = |text: &str| {
        let program = ready(solution.prepare(text).unwrap().1);
        let place = fresh(&program, &batch("")).0;
        assert!(fs::exists(&place).unwrap());
        place
    };
    let original = &solution.source().text;
    assert!(fs::exists(place_of(original)).unwrap());
    assert!(!fs::exists(place_of(&format!("{original} // edited"))).unwrap());
    assert!(solution.build("int main( {").unwrap().program.is_err());
}

#[test]
fn a_real_program_is_checked_on_an_exercise_that_is_made_at_run_time() {
    let solution = open(
        ".c",
        &c_source(
            "signed char sum = 0; for (int n; scanf(\"%d\", &n) == 1;) sum += n; printf(\"%d\", sum);",
        ),
    );
    let sum = Sum { largest: 300, refuses: |_| false };
    let report = check::check(&Request::new(vec![&sum]), &solution, &|_| {}).unwrap().report;
    let total: i64 = report.failures[0].case.input().lines().flat_map(str::parse::<i64>).sum();
    assert_eq!((total, report.failures[0].actual.as_str()), (128, "-128"));
}
