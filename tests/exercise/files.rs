//! Exercises whose tests have arguments and files.

use std::fs;

use crate::desk::{Desk, assert_refused, assert_says, json, sample};

const RIGHT: &str = r#"import sys
if len(sys.argv) != 3:
    sys.exit(2)
try:
    lines = open(sys.argv[1]).read().splitlines()
except OSError:
    sys.exit(3)
kept = [line for line in lines if int(line.split(",")[1]) >= 50]
out = open(sys.argv[2], "w")
out.write("\n".join(kept))
print(len(kept), "passed")
"#;

/// The pass list with three examples, and no other tests.
fn desk() -> Option<Desk> {
    let desk = Desk::empty()?;
    desk.write("task/reference.py", fs::read(sample("pass-list/reference.py")).unwrap());
    for (name, text) in [
        ("1.args", "marks.csv 'the best.csv'\n"),
        ("1.files/marks.csv", "ana,72\r\nbo,31\r\ncy,50"),
        ("1.out", "2 passed\n"),
        ("2.args", "marks.csv\n"),
        ("2.files/marks.csv", ""),
        ("2.out", ""),
        ("3.args", "none.csv out.csv\n"),
        ("3.out", ""),
    ] {
        desk.write(&format!("task/examples/{name}"), text);
    }
    Some(desk)
}

#[test]
fn line_ends_scratch_files_and_the_exit_code_itself_do_not_count() {
    let Some(desk) = desk() else { return };
    let with_scratch = format!("open('scratch', 'x').write('1')\n{RIGHT}");
    assert_eq!(desk.verdict(&with_scratch), "accepted");
}

#[test]
fn a_wrong_file_is_named_and_so_is_a_missing_error_exit() {
    let Some(desk) = desk() else { return };
    for (program, words) in [
        (RIGHT.replace("(kept))", "(kept[::-1]))"), "line 1 of the file `the best.csv`"),
        (RIGHT.replace("sys.argv[2]", "'out'"), "create or change the file `the best.csv`"),
        (format!("{RIGHT}open(sys.argv[1], 'w')"), "changes or deletes the file `marks.csv`"),
        (format!("{RIGHT}import os\nos.remove(sys.argv[1])"), "(deletes the file marks.csv)"),
        (RIGHT.replace("exit(2)", "exit(0)"), "got (ends with exit code 0)"),
        (RIGHT.replace("sys.exit(3)", "raise"), "FileNotFoundError"),
    ] {
        let finished = desk.check(&program, &[]);
        assert_eq!(finished.code, Some(1), "{finished:?}");
        assert_says(&finished.stdout, words);
    }
}

#[test]
fn the_command_in_a_report_runs_the_test_again() {
    let Some(desk) = desk() else { return };
    let report = desk.check(&RIGHT.replace(">= 50", "> 50"), &[]).stdout;
    let command = report.lines().find_map(|line| line.split_once("turnwise check ")).unwrap().1;
    let words = shlex::split(command).unwrap();
    let words: Vec<&str> = ["check"].into_iter().chain(words.iter().map(String::as_str)).collect();
    assert_says(&desk.run(&words).stdout, "1 passed file the best.csv: | ana,72");
    desk.write("student.py", RIGHT);
    assert_eq!(desk.run(&words).code, Some(0));
}

#[test]
fn a_handout_has_the_files_and_the_reference_s_answers() {
    let Some(desk) = desk() else { return };
    let export = ["export", "--exercise", "task", "--format", "turnwise", "--out", "task.zip"];
    assert_eq!(desk.run(&export).code, Some(0));
    for (program, code) in [(RIGHT, 0), (&RIGHT.replace("\\n", ";"), 1)] {
        desk.write("a.py", program);
        let finished = desk.run(&["check", "a.py", "--exercise", "task.zip", "--no-locate"]);
        assert_eq!(finished.code, Some(code), "{finished:?}");
    }
}

#[test]
fn the_faulty_line_is_found() {
    let Some(desk) = desk() else { return };
    let body = RIGHT.replace("!= 3", "> 3").replace('\n', "\n    ");
    desk.write("a.py", format!("def main():\n    {body}\nmain()\n"));
    let report = json(&desk.run(&["check", "a.py", "--exercise", "task", "--json"]));
    let found = &report["locations"][0];
    assert_eq!((&found["line"], &found["evidence"]), (&3.into(), &"repair".into()), "{report}");
}

#[test]
fn generated_arguments_and_files_are_shrunk() {
    let Some(desk) = Desk::empty() else { return };
    desk.write("a.py", RIGHT.replace(">= 50", ">= 0"));
    let (task, flags) = (sample("pass-list"), ["--json", "--no-locate", "--tests", "60"]);
    let report = json(&desk.run(&[&["check", "a.py", "--exercise", &task][..], &flags].concat()));
    let failure = &report["failures"][0];
    assert_eq!(
        failure["input"], "arguments: marks.csv a.txt\nfile marks.csv:\n| a,0\n",
        "{report}"
    );
    assert_eq!(failure["expected"], "0 passed\nfile a.txt:\n");
}

#[test]
fn an_unusable_example_is_named() {
    for (name, content, words) in [
        ("4.args", &b"a"[..], "examples/4.args has no output"),
        ("4.files/a", b"a", "examples/4.files has no output"),
        ("3.files", b"a", "examples/3.files: this has to be a folder"),
        ("2.args", b"it's", "examples/2.args: the arguments `it's` have a quote"),
        ("1.files/a.png", b"\x89PNG\x1a\0\0", "examples/1.files/a.png: this is not a text file"),
        ("1.in", b"| a\n", "examples/1.in: its first line would be read as a part"),
        ("2.out", b"Give two file names\n", "it ends with an error exit code where `Give two"),
    ] {
        let Some(desk) = desk() else { return };
        desk.write(&format!("task/examples/{name}"), content);
        assert_refused(&desk.check(RIGHT, &[]), words);
    }
}

#[test]
fn no_file_is_put_outside_the_run_s_folder() {
    let Some(desk) = desk() else { return };
    let outside = desk.path("outside");
    for name in [outside.to_str().unwrap(), "../outside"] {
        desk.write("test.in", format!("file {name}:\n| x\n"));
        let finished = desk.check(RIGHT, &["--input", "test.in"]);
        assert_refused(&finished, "cannot be the name of a test's file");
    }
    assert!(!outside.exists());
    let command = desk.run(&["check", "--exercise", "task", "--", "echo"]);
    assert_refused(&command, "cannot check a command");
}

#[test]
fn in_any_other_exercise_such_lines_are_plain_input_and_an_exit_code_is_a_crash() {
    let test = "arguments: a\nfile ../b:\n| c\n";
    let examples = [("examples/1.in", test), ("examples/1.out", test)];
    let Some(desk) = Desk::with(&examples) else { return };
    let echo = "import sys\nprint(sys.stdin.read())\n";
    assert_eq!(desk.verdict(echo), "accepted");
    assert_eq!(desk.verdict(&format!("{echo}sys.exit(1)")), "runtime_error");
}
