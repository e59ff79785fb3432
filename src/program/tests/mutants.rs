//! Mutants, and a check from end to end on an exercise that is made at run time.

use super::*;
use crate::check::tests::Sum;
use crate::check::{self, Request};

fn open(name: &str, source: &str) -> Solution {
    Solution::of(&SourceFile { name: name.into(), text: source.into() }, &Options::default())
}

fn edited(solution: &Solution, text: &str) -> BuildResult {
    solution.prepare(&solution.source().with_text(text)).unwrap().program
}

#[test]
fn an_edited_copy_is_built_from_text_and_leaves_nothing() {
    // It prints the path of its own executable.
    let solution = open("a.c", "int main(int count, char **words) { printf(\"%s\", words[0]); }");
    let original = solution.source().text();
    let place_of = |text: &str| {
        let program = ready(edited(&solution, text));
        let place = fresh(&program, &batch("")).0;
        assert!(fs::exists(&place).unwrap());
        place
    };
    let places = [place_of(&original), place_of(&format!("{original} // edited"))];
    assert!(edited(&solution, "int main( {").is_err());
    drop(solution);
    assert_eq!(places.map(|place| fs::exists(place).unwrap()), [true, false]);
}

/// `source` prints `VALUE`.
fn is_built_warm_as_it_is_fresh(name: &str, source: &str) {
    let with = |value: &str| source.replace("VALUE", value);
    let Some(rejected) = prepared(name, with("жук"), &Options::default()) else { return };
    let complaint = rejected.err().expect("an unknown name");
    let solution = open(name, &with("0"));
    for value in ["1", "2"] {
        assert_eq!(edited(&solution, &with("жук")).err().as_ref(), Some(&complaint));
        let program = ready(edited(&solution, &with(value)));
        assert_eq!(fresh(&program, &batch("")).0, value);
        assert!(solution.workshop().unwrap().has_a_warm_compiler());
    }
}

cases!(is_built_warm_as_it_is_fresh {
    mutants_in_java: "Main.java", "class Main { public static void main(String[] a) { System.out.print(VALUE); } }";
    mutants_in_csharp: "Program.cs", "Console.Write(VALUE);";
});

#[test]
fn a_real_program_is_checked_on_an_exercise_that_is_made_at_run_time() {
    let solution = open(
        "a.c",
        &c_source(
            "signed char sum = 0; for (int n; scanf(\"%d\", &n) == 1;) sum += n; printf(\"%d\", sum);",
        ),
    );
    let sum = Sum { largest: 300, refuses: |_| false };
    let report = check::check(&Request::new(vec![&sum]), &solution, &|_| {}).unwrap().0;
    let total: i64 = report.failures[0].case.input().lines().flat_map(str::parse::<i64>).sum();
    assert_eq!((total, report.failures[0].actual.as_str()), (128, "-128"));
}
