//! An exercise in other judges' formats. `.ci/judges` has the real judges try them.

use std::process::Command;

use crate::common::{Finished, PYTHON, finish};
use crate::comparing::{ANSWER, CASES};
use crate::desk::*;

fn export(desk: &Desk, format: &str, out: &str) -> Finished {
    desk.run(&["export", "--exercise", "task", "--format", format, "--out", out, "--force"])
}

#[test]
fn a_package_is_under_its_own_authors_name() {
    let settings = ("exercise.toml", "title = 'Tallest: 100%'\nauthor = 'Class 7: \"B\"'");
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE, settings]) else { return };
    for (format, out) in [("icpc", "old"), ("icpc-2025", "new")] {
        assert_eq!(export(&desk, format, out).code, Some(0));
        let problem = desk.read(&format!("{out}/problem.yaml"));
        assert_says(&problem, r#""Class 7: \"B\"""#);
        assert_says(&problem, "Tallest: 100%");
        assert!(!problem.lines().any(|line| !line.starts_with('#') && line.contains("Turnwise")));
    }
}

#[test]
fn a_teachers_time_limit_and_explained_example_reach_the_judge() {
    let statement = ("statement.md", "# Tallest\n\nFind it.\n\n## Example\n\nSeven beats five.\n");
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE, statement]) else { return };
    for (limit, tests, seconds) in [(4, 10, 4), (9, 8, 5)] {
        desk.write("task/exercise.toml", format!("time_limit = {limit}"));
        let said = export(&desk, "zerojudge", "task.zjson").stdout;
        assert_eq!(said.contains("The time limit is cut to 5 s"), seconds < limit, "{said}");
        let file: serde_json::Value = serde_json::from_str(&desk.read("task.zjson")).unwrap();
        assert_eq!(file["timelimits"], serde_json::json!(vec![seconds; tests]));
        assert_says(file["content"].as_str().unwrap(), "Seven beats five.");
    }
    assert_eq!(export(&desk, "icpc-2025", "new").code, Some(0));
    assert_says(&desk.read("new/statement/problem.en.tex"), "Seven beats five.");
    assert_says(&export(&desk, "icpc", "old.ZIP").stdout, "as a problem archive");
}

#[test]
fn exported_tests_catch_the_teachers_mistakes_and_can_be_checked_against_again() {
    let mistakes = [("mistakes/zero.py", STARTS_AT_ZERO), ("mistakes/two.py", NEEDS_TWO)];
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE, mistakes[0], mistakes[1]]) else {
        return;
    };
    let formats =
        [("oj", "oj"), ("icpc", "icpc"), ("softuni", "tests.zip"), ("zerojudge", "task.zjson")];
    for (format, out) in formats {
        assert_says(&export(&desk, format, out).stdout, "which catch 2 known mistakes");
    }
    let zip = std::fs::File::open(desk.path("tests.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(desk.path("softuni")).unwrap();
    for folder in ["oj", "icpc", "softuni"] {
        for (program, code) in [(RIGHT, 0), (STARTS_AT_ZERO, 1), (NEEDS_TWO, 1)] {
            desk.write("student.py", program);
            let finished = desk.run(&["check", "student.py", "--exercise", folder, "--no-locate"]);
            assert_eq!(finished.code, Some(code), "{folder}: {finished:?}");
        }
    }
}

#[test]
fn the_exported_comparison_agrees_with_ours() {
    let Some(desk) = Desk::with(&[("examples/1.out", ANSWER)]) else { return };
    let needs_a_program = |settings: &str| {
        ["order", "indentation", "tolerance"].iter().any(|key| settings.contains(key))
    };
    for (settings, output, is_right) in CASES.into_iter().filter(|case| needs_a_program(case.0)) {
        desk.write("task/exercise.toml", settings);
        desk.write("output", output);
        assert_eq!(export(&desk, "oj", "oj").code, Some(0));
        let mut compare = Command::new(PYTHON);
        compare.args([
            "oj/compare.py",
            "--oj",
            "task/examples/1.in",
            "output",
            "task/examples/1.out",
        ]);
        let Finished { code, stderr, .. } = finish(compare.current_dir(desk.path("")));
        assert_eq!(
            (code, stderr.as_str()),
            (Some(i32::from(!is_right)), ""),
            "{settings} {output}"
        );
    }
}

#[test]
fn a_format_with_no_room_for_a_checker_is_refused() {
    let checker =
        "import json\nprint('ok' if json.loads(input())['output'] == '7\\n' else 'wrong')";
    let Some(desk) = Desk::with(&[("checker.py", checker)]) else { return };
    assert_refused(&export(&desk, "softuni", "tests.zip"), "softuni");
    assert!(!desk.path("tests.zip").exists());
}

#[test]
fn a_faulty_checker_is_not_exported() {
    let crashes = "import json\nint(json.loads(input())['output'])\nprint('ok')";
    for (checker, words) in [(crashes, "checker.py fails"), ("print('ok')", "accepts an empty")] {
        let Some(desk) = Desk::with(&[("checker.py", checker)]) else { return };
        assert_refused(&export(&desk, "turnwise", "out"), words);
        assert_refused(&export(&desk, "oj", "out"), words);
        assert!(!desk.path("out").exists());
    }
}
