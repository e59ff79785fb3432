//! `turnwise grade --exercise`

use serde_json::json;

use crate::common::Finished;
use crate::desk::*;

fn grade(desk: &Desk, programs: &[&str], flags: &[&str]) -> Finished {
    for (number, program) in (1..).zip(programs) {
        desk.write(&format!("class/s{number}/main.py"), program);
    }
    desk.run(
        &[&["grade", "class", "--exercise", "task", "--tests", "100", "--no-locate"], flags]
            .concat(),
    )
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn students_are_grouped_by_named_mistake_or_else_by_smallest_input() {
    let mistake = format!("# one number is not enough\n{NEEDS_TWO}");
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE, ("mistakes/needs-two.py", &mistake)])
    else {
        return;
    };
    let sizes = "input()\nprint(max(abs(int(word)) for word in input().split()))";
    let class = [RIGHT, NEEDS_TWO, STARTS_AT_ZERO, sizes, RIGHT];
    let graded = json(&grade(&desk, &class, &["--json"]));
    assert_eq!(graded["mistakes"][0]["id"], "needs-two");
    assert_eq!(graded["mistakes"][0]["students"], json!(["s2"]));
    let group = json!([{ "game": "task", "input": "1\n-1\n", "expected": "-1\n", "students": ["s3", "s4"] }]);
    assert_eq!((&graded["failing_inputs"], graded.get("warnings")), (&group, None));

    let table = grade(&desk, &class, &["--html", "page.html"]);
    assert_eq!(table.code, Some(1));
    assert_says(&table.stdout, "What to teach next 2 students");
    assert_says(&table.stdout, "the input `1 / -1` should give `-1`");
    assert!(!table.stdout.to_lowercase().contains("game"), "{}", table.stdout);
    assert_says(&desk.read("page.html"), "The smallest:");
}

#[test]
fn the_teacher_is_warned_when_half_the_class_differs_in_one_way_and_nobody_is_let_off() {
    let Some(desk) = Desk::with(&[DESCRIPTION, ("reference.py", STARTS_AT_ZERO)]) else { return };
    let graded = json(&grade(&desk, &[RIGHT, RIGHT, STARTS_AT_ZERO, NEEDS_TWO], &["--json"]));
    assert_eq!(graded["warnings"][0]["id"], "shared-difference");
    assert_says(
        graded["warnings"][0]["message"].as_str().unwrap(),
        "differ from the exercise in the same way",
    );
    assert_eq!(graded["results"][0]["verdict"], "wrong_answer");
}

#[test]
fn the_reference_answers_each_input_once_for_the_whole_class() {
    let Some(desk) = Desk::with(&[DESCRIPTION]) else { return };
    let log = desk.path("log");
    desk.write("task/reference.py", format!("open({log:?}, 'a').write('.')\n{RIGHT}"));
    let class = [RIGHT, &format!("{RIGHT}# two"), &format!("{RIGHT}# three")];
    assert_eq!(grade(&desk, &class, &["--no-sandbox"]).code, Some(0));
    // Once the exercise has been vetted, other tests cost a run each.
    let runs_with = |seed| {
        desk.write("log", "");
        assert_eq!(grade(&desk, &class, &["--no-sandbox", "--seed", seed]).code, Some(0));
        desk.read("log").len()
    };
    let runs = runs_with("1");
    assert!((140..200).contains(&runs), "{runs}");
    // And the cache has them for the next class, but for the few secret ones.
    assert!(runs_with("1") < 50);
}

#[test]
fn a_faulty_exercise_grades_nobody() {
    let Some(desk) = Desk::with(&[("reference.py", "print(8)")]) else { return };
    assert_refused(&grade(&desk, &[RIGHT], &[]), "reference.py fails the example");
}

#[test]
fn a_teachers_words_stay_text_in_every_report() {
    let mistake = format!("# <b>bold</b> \x1b[2J\n{STARTS_AT_ZERO}");
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE, ("mistakes/=1+1.py", &mistake)]) else {
        return;
    };
    let table = grade(&desk, &[STARTS_AT_ZERO], &["--html", "page.html", "--csv", "sheet.csv"]);
    assert_says(&table.stdout, r"<b>bold</b> \x1b[2J");
    assert_says(&desk.read("sheet.csv"), ",'=1+1,");
    let page = desk.read("page.html");
    assert!(page.contains("bold") && !page.contains("<b>bold") && !page.contains('\x1b'));
}

#[test]
fn tests_whose_output_is_not_checked_earn_no_points() {
    let Some(desk) = Desk::with(&[DESCRIPTION]) else { return };
    let graded =
        json(&grade(&desk, &["pass", RIGHT, NEEDS_TWO], &["--json", "--feedback", "pages"]));
    assert_says(&desk.read("pages/s2.html"), "passed · the output could be checked in only 1");
    let score = |student: usize| graded["results"][student]["score"].as_u64().unwrap();
    assert_eq!([score(0), score(1)], [0, 100]);
    assert!((1..100).contains(&score(2)));
}

#[test]
fn a_misspelled_message_is_a_slip_and_swapped_ones_are_a_fault_of_logic() {
    let program = |yes, no| format!("n = int(input())\nprint('{yes}' if n % 3 == 0 else '{no}')\n");
    let reference = program("divides", "does not");
    let Some(desk) = Desk::with(&[
        ("examples/1.in", "3\n"),
        ("examples/1.out", "divides\n"),
        ("input.txt", "{1..1000}\n"),
        ("reference.py", &reference),
    ]) else {
        return;
    };
    desk.write("class/a.py", program("divids", "does not"));
    desk.write("class/b.py", program("does not", "divides"));
    desk.run(&[
        "grade",
        "class",
        "--exercise",
        "task",
        "--tests",
        "100",
        "--gradebook",
        "marks.csv",
    ]);
    assert_eq!(
        desk.read("marks.csv"),
        "\u{feff}name,id,task,note\r\n\
         a,,95,task: 5 off for a mistake in a message: see line 2 of a.py.\r\n\
         b,,70,task: 30 off for a logic mistake that makes every example fail: see line 2 of b.py.\r\n"
    );
}

#[test]
fn a_program_that_only_crashes_or_never_answers_gets_no_mistakes_name() {
    let mistakes = [("mistakes/reads-on.py", "while True: input()"), ("mistakes/mute.py", "pass")];
    let Some(desk) = Desk::with(&[&[DESCRIPTION, REFERENCE], &mistakes[..]].concat()) else {
        return;
    };
    let graded = json(&grade(&desk, &["TODO", ""], &["--json"]));
    assert_eq!(graded["mistakes"], json!([]));
    assert_eq!([&graded["results"][0]["mark"], &graded["results"][1]["mark"]], [0, 0]);
    assert_eq!(graded["results"][1]["mark_reasons"], json!(["The file is empty."]));
    assert_says(&desk.run(&["verify", "task"]).stdout, "but is never named");
}
