//! `turnwise export --format turnwise`, and checks against what it writes.

use serde_json::{Value, json};

use crate::common::{has, repo};
use crate::desk::*;

fn export(desk: &Desk, exercise: &str, out: &str) {
    let finished =
        desk.run(&["export", "--exercise", exercise, "--format", "turnwise", "--out", out]);
    assert_eq!(finished.code, Some(0), "{finished:?}");
}

fn check(desk: &Desk, program: &str, handout: &str) -> Value {
    desk.write("student.py", program);
    json(&desk.run(&["check", "student.py", "--exercise", handout, "--json"]))
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_handout_gives_the_folders_verdict_and_name_and_holds_no_solution() {
    let mistake = format!("# starts from 0\n{STARTS_AT_ZERO}");
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE, ("mistakes/zero.py", &mistake)]) else {
        return;
    };
    for handout in ["handout", "handout.zip"] {
        export(&desk, "task", handout);
        assert_eq!(check(&desk, RIGHT, handout)["verdict"], "accepted");
        for program in [STARTS_AT_ZERO, NEEDS_TWO] {
            let (ours, theirs) = (check(&desk, program, "task"), check(&desk, program, handout));
            assert_eq!(theirs["game"], "task");
            for field in ["verdict", "input", "mistakes"] {
                assert_eq!(theirs["failures"][0][field], ours["failures"][0][field]);
            }
        }
    }
    for file in std::fs::read_dir(desk.path("handout")).unwrap() {
        assert!(!std::fs::read_to_string(file.unwrap().path()).unwrap().contains("input()"));
    }
    let first = desk.read("handout/handout.json");
    export(&desk, "task", "again");
    assert_eq!(desk.read("again/handout.json"), first);
    assert_eq!(serde_json::from_str::<Value>(&first).unwrap()["tests"][0]["input"], "1\n0\n");
}

/// The file is as the first release with handouts wrote it, and must never change.
#[test]
fn format_1_still_opens() {
    let Some(desk) = Desk::empty() else { return };
    let handout = repo("tests/exercise/handout-format-1");
    let check = |program| check(&desk, program, handout.to_str().unwrap());
    // Its checker takes the number with a sign too.
    assert_eq!(check("print(f'{abs(int(input())):+}')")["verdict"], "accepted");
    let wrong = check("print(input())");
    assert_eq!(wrong["games"], json!({ "run": 25, "failed": 12, "planned": 25 }));
    assert_eq!(wrong["failures"][0]["input"], "-1\n");
    assert_eq!(wrong["failures"][0]["mistakes"], json!(["keeps-the-sign"]));
}

/// One for each shape, as the first release with format 2 wrote it. They must never change.
#[test]
fn format_2_still_opens() {
    let Some(desk) = Desk::empty() else { return };
    for (name, ending, mistake) in [
        ("bus-card", "py", "refuses-zero"),
        ("digit-sum", "c", "ignores-negatives"),
        ("pass-list", "py", "fifty-fails"),
        ("stairs", "py", "asks-only-twice"),
    ] {
        let handout = repo(&format!("tests/exercise/handout-format-2/{name}"));
        let check = |file: &str| {
            let program = sample(&format!("{name}/{file}.{ending}"));
            let handout = handout.to_str().unwrap();
            json(&desk.run(&["check", &program, "--exercise", handout, "--json", "--no-locate"]))
        };
        if ending == "py" || has("cc") {
            assert_eq!(check("reference")["verdict"], "accepted", "{name}");
            let wrong = check(&format!("mistakes/{mistake}"));
            assert_eq!(wrong["failures"][0]["mistakes"], json!([mistake]));
        }
    }
}

#[test]
fn a_handout_that_is_damaged_or_from_a_later_release_says_so() {
    let Some(desk) = Desk::with(&[]) else { return };
    export(&desk, "task", "handout");
    let whole = desk.read("handout/handout.json");
    let open = |text: &str| {
        desk.write("handout/handout.json", text);
        desk.write("student.py", RIGHT);
        desk.run(&["check", "student.py", "--exercise", "handout"])
    };
    assert_eq!(open(&whole).code, Some(0));
    assert_refused(&open(&whole[..whole.len() / 2]), "is damaged");
    assert_refused(&open(&whole.replace("\"7\\n\"", "\"6\\n\"")), "is damaged");
    assert_refused(&open(&whole.replace("\"format\":1", "\"format\":3")), "needs a newer Turnwise");
}

#[test]
fn a_handout_in_the_exercises_folder_does_not_hide_a_newer_reference() {
    let Some(desk) = Desk::with(&[DESCRIPTION, ("reference.py", STARTS_AT_ZERO)]) else { return };
    export(&desk, "task", "handout");
    desk.write("task/handout.json", desk.read("handout/handout.json"));
    desk.write("task/reference.py", RIGHT);
    assert_eq!(desk.verdict(RIGHT), "accepted");
}

#[test]
fn a_game_has_no_handout() {
    let Some(desk) = Desk::empty() else { return };
    let finished = desk.run(&["export", "rps", "--format", "turnwise", "--out", "rps"]);
    assert_refused(&finished, "a handout is for an exercise of your own");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_handout_has_a_small_test_for_each_mutant_of_the_reference() {
    let reference = "a, b, c = map(int, input().split())\n\
                     if a > 300 and b > 20 and c < -40:\n    print(a - c)\nelse:\n    print(b)\n";
    let Some(desk) = Desk::with(&[
        ("examples/1.in", "1 2 3\n"),
        ("examples/1.out", "2\n"),
        ("input.txt", "{-1000..1000} {-1000..1000} {-1000..1000}\n"),
        ("reference.py", reference),
    ]) else {
        return;
    };
    export(&desk, "task", "handout");
    for (old, new) in [("a - c", "a + c"), ("b > 20", "b >= 20"), (" and c < -40", "")] {
        let program = reference.replace(old, new);
        let [ours, theirs] = ["task", "handout"].map(|it| check(&desk, &program, it));
        assert_eq!(theirs["failures"][0]["input"], ours["failures"][0]["input"], "{new}");
    }
}
