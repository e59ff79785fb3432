//! A handout's answers earn no mark.

use serde_json::Value;

use crate::desk::*;

/// Writes a class whose programs look up the handout's answers, beside two honest ones.
fn write_class(desk: &Desk) {
    desk.run(&["export", "--exercise", "task", "--format", "turnwise", "--out", "handout"]);
    let handout: Value = serde_json::from_str(&desk.read("handout/handout.json")).unwrap();
    let tests = handout["tests"].as_array().unwrap().iter();
    let entries: Vec<_> = tests.map(|it| format!("{}: {},\n", it["input"], it["output"])).collect();
    let table = |entries: &[String]| {
        format!("import sys\nprint({{{}}}.get(sys.stdin.read(), 'no'))", entries.concat())
    };
    desk.write("class/a-table.py", table(&entries));
    desk.write("class/b-part-of-it.py", table(&entries[..entries.len() * 2 / 3]));
    desk.write("class/c-right.py", RIGHT);
    desk.write("class/d-wrong.py", STARTS_AT_ZERO);
}

fn grade(desk: &Desk, exercise: &str, flags: &[&str]) -> crate::common::Finished {
    desk.run(
        &[&["grade", "class", "--exercise", exercise, "--json", "--no-locate"], flags].concat(),
    )
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_table_of_the_handouts_answers_gets_nothing_and_honest_marks_stay() {
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE]) else { return };
    write_class(&desk);
    let graded = grade(&desk, "task", &[]);
    let results = &json(&graded)["results"];
    assert_eq!([0, 1, 2].map(|student| &results[student]["mark"]), [0, 0, 100]);
    assert_says(results[0]["mark_reasons"][0].as_str().unwrap(), "passes no secret test");
    assert_eq!(results[2]["secret_tests"]["run"], 160);
    assert_eq!(results[3]["games"], desk.report(STARTS_AT_ZERO)["games"]);
    assert!(!graded.stderr.contains("secret"), "{}", graded.stderr);

    std::fs::remove_file(desk.path("class/b-part-of-it.py")).unwrap();
    assert_eq!(json(&grade(&desk, "task", &[]))["results"][0], results[0]);

    let against_handout = grade(&desk, "handout", &["--seed", "41", "--tests", "20"]);
    assert_says(&against_handout.stderr, "there were no secret tests");
    assert_says(&against_handout.stderr, "--seed gives no other tests here");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_generator_makes_secret_tests_too() {
    let generator = "import random\nseed, size = map(int, input().split())\nrandom.seed(seed)\n\
                     print(size)\nprint(*[random.randint(-999, 999) for _ in range(size)])";
    let Some(desk) = Desk::with(&[("generator.py", generator), REFERENCE]) else { return };
    write_class(&desk);
    let results = &json(&grade(&desk, "task", &[]))["results"];
    assert_eq!([0, 1, 2].map(|student| &results[student]["mark"]), [0, 0, 100]);
}
