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
        "reference.py fails the example examples/1.in: it prints `8` where `7` is due",
    );
    fault("print(1 / 0)", "ZeroDivisionError");
    let long = [
        ("examples/1.out", &*format!("{}7", "-".repeat(99))),
        ("reference.py", "print('-' * 99 + '8')"),
    ];
    assert_fault(&long, "-8` where `…-");
    fault("print(", "reference.py");
    fault("import os\nprint(7 if input() == '3' else os.urandom(8).hex())", "is not steady");
    let flood = "if input() == '3': print(7)\nelse:\n    while True: print('x' * 9999)";
    fault(flood, "and on others: it prints too much");
}

#[test]
fn a_faulty_checker_or_generator_fails_no_student() {
    let checker =
        |text, words| assert_fault(&[DESCRIPTION, REFERENCE, ("checker.py", text)], words);
    checker("raise KeyError('x')", "checker.py fails: KeyError");
    checker("print('yes')", "where `ok` or `wrong: REASON` is due");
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
