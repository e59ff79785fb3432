//! Mutants, and a check from end to end on an exercise that is made at run time.

use super::*;
use crate::check::tests::Sum;
use crate::check::{self, Request};
use crate::locate::Rebuilder;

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

fn run_for_proof(name: &str, source: &str) -> (String, bool) {
    let solution = open(name, "");
    let build = solution.build_for_proof(&solution.source().with_text(source)).unwrap().unwrap();
    let runs = [(); 2].map(|()| build.run_one(batch("7\n"), Start::Warm).unwrap());
    assert_eq!((&runs[0].stdout, &runs[0].ending), (&runs[1].stdout, &Ending::Exited));
    (String::from_utf8(runs[1].stdout.clone()).unwrap(), runs[1].warm)
}

#[test]
fn a_mutant_in_c_starts_clean_in_its_fork_server_and_may_have_its_own_write() {
    let source = "int scanf(const char *, ...), printf(const char *, ...); 
        int runs; void write(int n) { printf(\"%d\", n); } void close(void) {}
        int main(void) { int n; scanf(\"%d\", &n); write(n + ++runs); return 0; }";
    assert_eq!(run_for_proof("a.c", source), ("8".into(), cfg!(target_os = "linux")));
}

#[test]
fn a_mutant_in_python_gets_a_fork_where_the_host_gives_up() {
    let source = "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs, end='')";
    assert_eq!(run_for_proof("a.py", source), ("1".into(), cfg!(unix)));
}
