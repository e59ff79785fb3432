//! The ways of comparing outputs that an exercise can choose.

use crate::desk::*;

pub const ANSWER: &str = "a 1.50\nb 2\n";

/// `exercise.toml`, an output, and whether it is right where [`ANSWER`] is expected.
pub const CASES: [(&str, &str, bool); 22] = [
    ("", "a 1.50  \r\nb 2\n\n", true),
    ("", "a 1.50 b 2\n", false),
    ("compare = 'words'", "a   1.50 b\n\n2", true),
    ("compare = 'words'", "b 2 a 1.50", false),
    ("any_order = true", "b 2\na 1.50\n", true),
    ("any_order = true", "b 1.50\na 2\n", false),
    ("any_order = true", "b 2\na 1.50\nb 2\n", false),
    ("compare = 'words'\nany_order = true", "2 a\n1.50 b", true),
    ("compare = 'words'\nany_order = true", "2 a b", false),
    ("tolerance = 0.01", "a 1.51\nb 2.0\n", true),
    ("tolerance = 0.01", "a 1.52\nb 2\n", false),
    ("tolerance = 0.01", "A 1.50\nb 2\n", false),
    ("tolerance = 0.01", "a nan\nb 2\n", false),
    ("relative_tolerance = 0.1", "a 1.6\nb 2\n", true),
    ("relative_tolerance = 0.1", "a 1.7\nb 2\n", false),
    ("", "  a 1.50\nb 2\n", true),
    ("keep_indentation = true", "a 1.50  \r\nb 2\n\n", true),
    ("ignore_case = true", "A 1.50\nB 2\n", true),
    ("", "A 1.50\nB 2\n", false),
    ("keep_indentation = true", " a 1.50\nb 2\n", false),
    ("any_order = true\ntolerance = 0.01", "b 2\na 1.50.1\n", false),
    ("any_order = true\ntolerance = 0.01", "b 2\na 1.495\n", true),
];

#[test]
fn each_setting_lets_through_what_it_says_and_no_more() {
    let Some(desk) = Desk::with(&[("examples/1.out", ANSWER)]) else { return };
    for (settings, output, is_right) in CASES {
        desk.write("task/exercise.toml", settings);
        let verdict = desk.verdict(&format!("print({output:?}, end='')"));
        assert_eq!(
            verdict,
            if is_right { "accepted" } else { "wrong_answer" },
            "{settings} {output}"
        );
    }
}

#[test]
fn a_checker_accepts_another_right_answer_and_says_why_a_wrong_one_is_wrong() {
    let Some(desk) = Desk::empty() else { return };
    let check = |edit: (&str, &str)| {
        let reference = std::fs::read_to_string(sample("two-coins/reference.py")).unwrap();
        assert!(reference.contains(edit.0));
        desk.write("coins.py", reference.replace(edit.0, edit.1));
        desk.run(&["check", "coins.py", "--exercise", &sample("two-coins")])
    };
    assert_eq!(check(("print(first, second)", "print(second, first)")).code, Some(0));
    let wrong = check(("print(first, second)", "print(second, second)"));
    assert_eq!(wrong.code, Some(1));
    assert_says(&wrong.stdout, "2 1 1 could be 1 2 got 2 2");
    assert_says(&wrong.stdout, "that is one coin, used twice.");
}

#[test]
fn a_picture_needs_its_indentation_once_the_teacher_has_taken_the_advice() {
    let Some(desk) = Desk::with(&[("examples/1.out", " *\n***\n")]) else { return };
    assert_says(&desk.run(&["verify", "task"]).stdout, "set `keep_indentation = true`");
    desk.write("task/exercise.toml", "keep_indentation = true");
    assert!(!desk.run(&["verify", "task"]).stdout.contains("keep_indentation"));
    assert_eq!(desk.verdict("print('*')\nprint('***')"), "wrong_answer");
    assert_eq!(desk.verdict("print(' * ')\nprint('***')"), "accepted");

    desk.write("task/exercise.toml", "keep_indentation = true\ncompare = 'words'");
    assert_refused(&desk.check(RIGHT, &[]), "`keep_indentation` needs");
}
