//! Verdicts, scores, the class's mistakes and the exit code.

use serde_json::json;

use crate::class::{BROKEN, Class, parse, right, rows, wrong};
use crate::common::{self, PYTHON, has};

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_sample_class_gives_what_the_docs_show() {
    if ![PYTHON, "node", "gcc"].into_iter().all(has) {
        return;
    }
    let mut command = common::turnwise();
    command.arg("grade").arg(common::repo("examples/class"));
    command.args((!cfg!(target_os = "linux")).then_some("--no-sandbox"));
    let finished = common::finish(&mut command);
    assert_eq!((finished.code, &*finished.stderr), (Some(1), ""));
    let docs = std::fs::read_to_string(common::repo("docs/grading.md")).unwrap();
    assert!(docs.contains(&format!("\n{}```", finished.stdout)), "{}", finished.stdout);
}

#[test]
fn a_result_is_that_of_check_with_its_origin_and_score() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("a.py", &wrong())]);
    let mut check = common::turnwise();
    check.args(["check", "--json", "--games", "8", "--no-locate"]).arg(class.path("class/a.py"));
    let mut expected = parse(&common::finish(&mut check));
    let passed = 8 - expected["games"]["failed"].as_u64().unwrap();
    expected["path"] = json!("a.py");
    expected["student"] = json!("a");
    expected["score"] = json!(passed * 100 / 8);
    let mut json = class.json(&[]);
    for field in ["name", "id", "mark", "mark_reasons", "review", "best", "secret_tests"] {
        json["results"][0].as_object_mut().unwrap().remove(field).unwrap();
    }
    assert_eq!((&json["schema"], &json["results"]), (&json!(1), &json!([expected])));
}

#[test]
fn a_student_counts_once_for_each_mistake() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("a/new.py", &wrong()), ("a/old.py", &wrong()), ("b.py", &wrong())]);
    assert_eq!(
        rows(&class.json(&[])["mistakes"], &["id", "games", "students"]),
        [r#"won-lost-swapped ["rps"] ["a","b"]"#]
    );
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn broken_files_change_no_other_result_however_many_run_at_once() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[
        ("1-loops-rps.py", "while True: pass"),
        ("2-floods-rps.py", "while True: print('x' * 9999)"),
        ("3-broken.py", BROKEN),
        ("4-huge.py", &"#".repeat(5 << 20)),
        ("5-right.py", &right()),
    ]);
    for jobs in ["1", "5"] {
        let json = class.json(&["--time-limit", "0.5", "--output-limit", "1", "--jobs", jobs]);
        assert_eq!(
            rows(&json["results"], &["student", "verdict", "score"]),
            [
                "1-loops time_limit 0",
                "2-floods output_limit 0",
                "3-broken compile_error 0",
                "5-right accepted 100"
            ]
        );
        assert!(
            rows(&json["not_judged"], &["message"])[0].contains("4-huge.py: it is larger than")
        );
    }
}

#[test]
fn the_exit_code_is_that_of_the_worst_outcome() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("a.py", &right()), ("b/notes.txt", "")]);
    assert_eq!(class.grade(&[]).code, Some(0));
    class.add("c.py", BROKEN);
    assert_eq!(class.grade(&[]).code, Some(1));
    class.add("d.py", "print('no game')");
    let finished = class.grade(&[]);
    assert_eq!(finished.code, Some(2));
    assert_eq!(finished.stderr, "warning: 1 submission could not be judged\n");
    insta::assert_snapshot!(finished.stdout, @r"
    Student  File  Game  Score  Mark  Verdict           Mistakes
    a        a.py  rps     100   100  Accepted
    b                        -     -  No program
    c        c.py  rps       0     0  Does not compile  (for review)
    d        d.py            -     -  Not judged

    Passed over
      Not source code in a known language:
        b/notes.txt

    No program
      b/
        no file has the ending of a program in a known language: notes.txt

    Not judged
      d.py
        cannot tell which game this program plays. Three are built in: name one with --game typing,
        memory or rps. For any other exercise, give your teacher's handout or its folder with --exercise

    The names fit no course system, so students are named after their folders or files.
    4 students, 3 submissions: 1 accepted, 1 failed, 1 not judged. No program from 1 student. 1 for review.

    Not counted here: 1 submission with no mistake named.
    ");
}

#[cfg(unix)]
#[test]
fn a_missing_toolchain_leaves_only_its_own_programs_without_a_score() {
    if !has("node") {
        return;
    }
    let class = Class::of(&[("a.js", "("), ("b.c", &crate::class::sample("student-04/rps.c"))]);
    std::fs::create_dir(class.path("tools")).unwrap();
    std::os::unix::fs::symlink(which::which("node").unwrap(), class.path("tools/node")).unwrap();
    let mut command = class.command(&["--json", "--csv", "scores.csv"]);
    command.env("PATH", class.path("tools")).env("TURNWISE_HOME", class.path("home"));
    let finished = common::finish(&mut command);
    assert_eq!(finished.code, Some(2));
    assert_eq!(rows(&parse(&finished)["results"], &["path", "verdict"]), ["a.js compile_error"]);
    let scores = class.read("scores.csv");
    assert!(
        scores.contains("\nb,b.c,,,Not judged,,,,,") && scores.contains("no C toolchain"),
        "{scores}"
    );
}

#[cfg(unix)]
#[test]
fn a_terminal_shows_a_progress_bar() {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("a.py", &right()), ("b.py", &wrong())]);
    let piped = class.command(&[]);
    let mut command = CommandBuilder::new(piped.get_program());
    command.args(piped.get_args());
    command.cwd(class.path("."));
    command.env("TERM", "xterm");
    command.env("TURNWISE_HOME", class.path("home"));
    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let mut shown = String::new();
    terminal.master.try_clone_reader().unwrap().read_to_string(&mut shown).unwrap();
    assert_eq!(child.wait().unwrap().exit_code(), 1);
    assert!(shown.contains("Judging") && shown.contains("/2"), "{shown}");
}
