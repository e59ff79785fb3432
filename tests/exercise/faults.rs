//! A fault of the exercise is exit 2 and never the student's, and no program leaves its confines.

use crate::desk::*;

#[track_caller]
fn assert_fault(files: &[(&str, &str)], words: &str) {
    if let Some(desk) = Desk::with(files) {
        assert_refused(&desk.check(STARTS_AT_ZERO, &[]), words);
    }
}

#[test]
fn a_description_that_is_wrong_is_shown_with_its_line() {
    let fault = |description, words| assert_fault(&[("input.txt", description)], words);
    fault("{n: 1..9}\n{1..9 x m}\n", "2 | {1..9 x m}");
    fault("{n: 1..9\n", "expected `x` and a count, or `}`");
    fault("{n: 1..9}\n{1..3 x 5 distinct}\n", "no input that fits was found");
    fault("{n: 1..9}\nrequire n > 9\n", "no input that fits was found");
    fault("repeat 1000000:\n  {1..9 x 1000000}\n", "an input may have 5000000 values");
    fault("{__import__('os').getpid()}\n", "input.txt");
}

#[test]
fn examples_that_are_missing_or_do_not_fit_are_named() {
    assert_fault(
        &[("input.txt", "{n: 1..9}\n{0..9 x n}\n")],
        "examples/1.in does not fit input.txt",
    );
    assert_fault(&[("examples/2.in", "1\n1\n")], "examples/2.in has no output");
    assert_fault(&[("examples/2.in", EXAMPLE[0].1), ("examples/2.out", "8")], "outputs differ");
    let Some(desk) = Desk::empty() else { return };
    assert_refused(&desk.check(RIGHT, &[]), "cannot read the exercise task");
    desk.write("task/reference.py", RIGHT);
    assert_refused(&desk.check(RIGHT, &[]), "task has no examples");
}

#[test]
fn a_setting_that_is_mistyped_is_not_passed_over() {
    assert_fault(&[("exercise.toml", "tolerence = 0.1")], "unknown field `tolerence`");
    assert_fault(&[("exercise.toml", "time_limit = 0")], "expected 0.01 to 3600 seconds");
}

#[test]
fn a_faulty_reference_fails_no_student() {
    let fault = |text, words| assert_fault(&[DESCRIPTION, ("reference.py", text)], words);
    fault(
        "print(8)",
        "reference.py fails the example examples/1.in: it prints `8` where `7` is expected",
    );
    fault("print(1 / 0)", "ZeroDivisionError");
    let long = [
        ("examples/1.out", &*format!("{}7", "-".repeat(99))),
        ("reference.py", "print('-' * 99 + '8')"),
    ];
    assert_fault(&long, "-8` where `…-");
    fault("print(", "reference.py");
    fault("import os\nprint(7 if input() == '3' else os.urandom(8).hex())", "gives two answers");
    let flood = "if input() == '3': print(7)\nelse:\n    while True: print('x' * 9999)";
    fault(flood, "fails on the input `1 / 0`: it prints too much");
}

#[test]
fn a_reference_that_crashes_on_an_allowed_input_judges_nobody() {
    let reference = "input()\nprint(max(x for x in map(int, input().split()) if x >= 0))";
    let Some(desk) = Desk::with(&[DESCRIPTION, ("reference.py", reference)]) else { return };
    desk.write("class/a.py", STARTS_AT_ZERO);
    for command in [
        "check class/a.py --exercise task",
        "grade class --exercise task --gradebook marks.csv",
        "export --exercise task --format turnwise --out task.zip",
        "export --exercise task --format oj --out tests",
    ] {
        let finished = desk.run(&command.split(' ').collect::<Vec<_>>());
        assert_refused(&finished, "reference.py fails on the input `1 / -1`: ValueError");
        assert_says(&finished.stderr, "rule it out in input.txt, or refuse it in reference.py");
    }
    assert!(["marks.csv", "task.zip", "tests"].iter().all(|name| !desk.path(name).exists()));
    assert_eq!(desk.run(&["verify", "task"]).code, Some(1));
}

#[test]
fn a_reference_that_goes_through_a_set_judges_nobody() {
    let Some(desk) = Desk::with(&[
        ("examples/1.in", "a"),
        ("examples/1.out", "a"),
        ("input.txt", "{[a-e] x 1..6}"),
        ("reference.py", "print(*set(input().split()))"),
    ]) else {
        return;
    };
    // Not even a program that happens to have the same order.
    assert_refused(&desk.check("print(*set(input().split()))", &[]), "gives two answers for");
}

#[test]
fn a_mistake_that_does_not_compile_is_a_fault() {
    let files = [DESCRIPTION, REFERENCE, ("mistakes/typo.py", "print(")];
    assert_fault(&files, "mistakes/typo.py does not compile");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_reference_refuses_an_input_in_its_own_languages_way() {
    let c = "#include <assert.h>\n#include <stdio.h>\n\
             int main() { int n; scanf(\"%d\", &n); assert(n % 2); printf(\"%d\", n); }";
    let java = "class A { public static void main(String[] a) {\n\
                int n = new java.util.Scanner(System.in).nextInt();\nREFUSE\nSystem.out.println(n); } }";
    let csharp = "int n = int.Parse(System.Console.ReadLine());\nREFUSE\nSystem.Console.Write(n);";
    let javascript = "const n = +require('fs').readFileSync(0, 'utf8');\nREFUSE\nconsole.log(n);";
    let rust = "fn main() { let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap()\
                .trim().parse().unwrap();\nREFUSE\nprint!(\"{n}\"); }";
    for (name, text, refusal) in [
        (
            "reference.py",
            "n = int(input())\nREFUSE\nprint(n)",
            "if n % 2 == 0: raise ValueError(n)",
        ),
        ("reference.c", c, ""),
        ("reference.java", java, "assert n % 2 == 1;"),
        ("reference.cs", csharp, "System.Diagnostics.Debug.Assert(n % 2 == 1);"),
        ("reference.js", javascript, "console.assert(n % 2);"),
        ("reference.js", javascript, "if (n % 2 == 0) throw new Error('even');"),
        ("reference.rs", rust, "debug_assert!(n % 2 == 1, \"{n} is even\");"),
    ] {
        let reference = text.replace("REFUSE", refusal);
        let files = [("examples/1.in", "1"), ("examples/1.out", "1"), ("input.txt", "{1..4}")];
        let desk = Desk::with(&[&files[..], &[(name, &reference)]].concat());
        let Some(desk) = desk.filter(|_| crate::common::has_toolchain(name)) else { continue };
        let report = desk.report("print(int(input()) | 1)");
        assert_eq!(
            (&report["verdict"], &report["games"]["run"]),
            (&"accepted".into(), &2.into()),
            "{refusal}"
        );
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn an_exercise_is_vetted_once_for_each_version() {
    let Some(desk) = Desk::with(&[("input.txt", "{n: 1..3}\n{-9..9 x n}\n")]) else { return };
    let log = desk.path("log");
    let runs = |comment: &str| {
        desk.write("log", "");
        desk.write(
            "task/reference.py",
            format!("open({log:?}, 'a').write('.') #{comment}\n{RIGHT}"),
        );
        assert_eq!(desk.check(RIGHT, &["--no-sandbox"]).code, Some(0));
        desk.read("log").len()
    };
    let [first, again, changed] = ["", "", "new"].map(runs);
    assert!(first > 640 && again == 0 && changed == first, "{first} {again} {changed}");
}

#[test]
fn a_faulty_checker_or_generator_fails_no_student() {
    let checker =
        |text, words| assert_fault(&[DESCRIPTION, REFERENCE, ("checker.py", text)], words);
    checker("raise KeyError('x')", "checker.py fails: KeyError");
    checker("print('yes')", "where `ok` or `wrong: REASON` is expected");
    let generator = |text, words| assert_fault(&[DESCRIPTION, ("generator.py", text)], words);
    generator("raise KeyError('x')", "generator.py fails");
    generator("print('many')", "does not fit input.txt");
}

#[cfg(target_os = "linux")]
mod confinement {
    use super::*;

    /// Right, unless it can read `name`.
    fn reading(desk: &Desk, name: &str) -> String {
        let file = desk.path(name);
        format!(
            "try:\n    print(open({file:?}).read())\nexcept PermissionError:\n    pass\n{RIGHT}"
        )
    }

    #[test]
    fn a_students_program_cannot_read_the_exercise() {
        let Some(desk) = Desk::with(&[REFERENCE]) else { return };
        let program = reading(&desk, "task/reference.py");
        assert_eq!(desk.check(&program, &["--no-sandbox"]).code, Some(1));
        assert_eq!(desk.check(&program, &[]).code, Some(0));
        // A command may read the current folder, which holds the exercise.
        let command =
            desk.run(&["check", "--exercise", "task", "--", crate::common::PYTHON, "student.py"]);
        assert_eq!(command.code, Some(0), "{command:?}");
    }

    #[test]
    fn the_reference_cannot_read_a_students_files() {
        let Some(desk) = Desk::with(&[]) else { return };
        desk.write("task/reference.py", reading(&desk, "student.py"));
        assert_eq!(desk.check(RIGHT, &[]).code, Some(0));
        assert_refused(&desk.check(RIGHT, &["--no-sandbox"]), "reference.py fails the example");
    }
}
