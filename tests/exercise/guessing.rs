//! A student with only a statement's examples, and perhaps an accepted program.

use serde_json::{Value, json};

use crate::common::Finished;
use crate::desk::*;

const EXAMPLES: [&str; 4] = ["--example", "1.in", "--example", "2.in"];
const AGAINST: [&str; 2] = ["--against", "accepted.py"];
const SKIPS_THE_LAST: &str =
    "n = int(input())\na = input().split()\nprint(max(int(a[i]) for i in range(n - 1)))\n";

/// For the largest of some numbers. The examples have only positive ones.
fn desk() -> Option<Desk> {
    let desk = Desk::empty()?;
    desk.write("accepted.py", RIGHT);
    for (name, text) in [
        ("1.in", "3\n14 19 12\n"),
        ("1.out", "19\n"),
        ("2.in", "4\n30 11 25 17\n"),
        ("2.out", "30\n"),
    ] {
        desk.write(name, text);
    }
    Some(desk)
}

fn check(desk: &Desk, program: &str, flags: &[&[&str]]) -> Finished {
    desk.write("mine.py", program);
    desk.run(&[&["check", "mine.py"], &flags.concat()[..]].concat())
}

fn report(desk: &Desk, program: &str, flags: &[&str]) -> Value {
    json(&check(desk, program, &[flags, &["--json", "--no-locate"]]))
}

fn against_accepted(desk: &Desk, program: &str) -> Value {
    report(desk, program, &[&AGAINST[..], &EXAMPLES].concat())
}

#[test]
fn a_difference_is_shrunk_within_the_examples_and_is_no_wrong_answer() {
    let Some(desk) = desk() else { return };
    let found = against_accepted(&desk, SKIPS_THE_LAST);
    let first = &found["failures"][0];
    assert_eq!([&found["verdict"], &first["verdict"]], ["differs"; 2]);
    assert_eq!([&first["input"], &first["guess"]], ["3\n11 12 13\n", "within"]);

    let shown = check(&desk, SKIPS_THE_LAST, &[&AGAINST, &EXAMPLES, &["--trace"]]);
    assert_eq!(shown.code, Some(1));
    for words in
        ["Differs from accepted.py", "Check that the statement allows it", "line 3 of mine.py"]
    {
        assert_says(&shown.stdout, words);
    }
    assert!(!shown.stdout.to_lowercase().contains("wrong answer"), "{}", shown.stdout);
    assert!(!shown.stdout.contains(RIGHT.lines().last().unwrap()));

    let rerun = shown.stdout.lines().find_map(|it| it.trim().strip_prefix("rerun     turnwise "));
    let again = desk
        .run(&rerun.unwrap().split(' ').map(|it| it.trim_matches(['\'', '"'])).collect::<Vec<_>>());
    assert_eq!(again.code, Some(1));
    assert_says(&again.stdout, "Differs from accepted.py in this test");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn only_if_nothing_differs_does_it_go_beyond_the_examples_and_then_it_says_so() {
    let Some(desk) = desk() else { return };
    for (program, guess, input) in
        [(STARTS_AT_ZERO, "negative", "3\n-1 -2 -3\n"), (NEEDS_TWO, "smaller", "1\n1\n")]
    {
        let found = against_accepted(&desk, program);
        let first = &found["failures"][0];
        assert_eq!(
            [&found["verdict"], &first["guess"], &first["input"]],
            ["differs", guess, input]
        );
        assert_says(first["notes"][0].as_str().unwrap(), "one step beyond them");
    }
    let right = against_accepted(&desk, "input()\nprint(sorted(map(int, input().split()))[-1])\n");
    assert_eq!(right["verdict"], "accepted");
    assert_says(right["scope"].as_str().unwrap(), "guessed from the 2 examples");
}

#[test]
fn each_kind_of_difference_is_shown_so_that_a_bad_guess_hides_no_fault() {
    let Some(desk) = desk() else { return };
    let both = against_accepted(&desk, "input()\nprint(max(0, max(*map(int, input().split()))))\n");
    let guesses = both["failures"].as_array().unwrap().iter().map(|it| &it["guess"]);
    assert_eq!(guesses.collect::<Vec<_>>(), ["smaller", "negative"]);

    let sizes =
        "input()\nbest = max(map(int, input().split()))\nprint(best if best in (19, 30) else ";
    desk.write("accepted.py", format!("{sizes}'low' if best < 19 else 'high')\n"));
    let found = against_accepted(&desk, &format!("{sizes}'Low' if best < 19 else 'High')\n"));
    let expected = found["failures"].as_array().unwrap().iter().map(|it| &it["expected"]);
    assert_eq!(expected.collect::<Vec<_>>(), ["low\n", "high\n"]);
}

#[test]
fn a_failed_example_is_a_wrong_answer_and_comes_before_any_guess() {
    let Some(desk) = desk() else { return };
    let found = against_accepted(&desk, &RIGHT.replace("max", "min"));
    let [example, guess] = [0, 1].map(|it| &found["failures"][it]);
    assert_eq!([&found["verdict"], &example["input"]], ["wrong_answer", "3\n14 19 12\n"]);
    assert_eq!([&example["games"], &example["guess"]], [&json!(2), &Value::Null]);
    assert_eq!(guess["verdict"], "differs");
}

#[test]
fn a_check_that_stops_early_has_tried_an_example() {
    let Some(desk) = desk() else { return };
    let endless =
        report(&desk, "while True: pass", &[&EXAMPLES[..], &["--time-limit=0.3"]].concat());
    assert_eq!(
        [&endless["verdict"], &endless["failures"][0]["guess"]],
        [&json!("time_limit"), &Value::Null]
    );
    assert_eq!(endless["failures"][1], Value::Null);
    let few = report(&desk, RIGHT, &[&EXAMPLES[..], &["--tests=1"]].concat());
    assert_eq!([&few["verdict"], &few["games"]["run"]], [&json!("accepted"), &json!(2)]);
}

#[test]
fn a_crash_on_an_example_is_not_shown_again_for_a_guess() {
    let Some(desk) = desk() else { return };
    let found = report(&desk, "n = int(input())\nprint(input().split()[n])\n", &EXAMPLES);
    let [only] = &found["failures"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!([&only["input"], &only["games"]], [&json!("3\n14 19 12\n"), &found["games"]["run"]]);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn no_input_is_used_on_which_a_right_program_fails_or_two_disagree() {
    let Some(desk) = desk() else { return };
    desk.write("other.py", STARTS_AT_ZERO);
    let two = [&AGAINST[..], &["--against", "other.py"], &EXAMPLES].concat();
    assert_eq!(report(&desk, STARTS_AT_ZERO, &two)["verdict"], "accepted");

    for trouble in ["1 / 0", "while True: pass", "exit()"] {
        desk.write("accepted.py", format!("if input() == '1':\n    {trouble}\n{}", &RIGHT[8..]));
        assert_eq!(against_accepted(&desk, NEEDS_TWO)["verdict"], "accepted", "{trouble}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nor_one_on_which_a_right_program_in_c_reads_outside_an_array() {
    let Some(desk) = desk().filter(|_| crate::common::has("gcc")) else { return };
    desk.write(
        "accepted.c",
        "#include <stdio.h>\nint a[4], n;\nint main(void) {\n  scanf(\"%d\", &n);\n  \
         for (int i = 0; i < n && i < 4; i++) scanf(\"%d\", &a[i]);\n  int best = a[0];\n  \
         for (int i = 1; i < n; i++) if (a[i] > best) best = a[i];\n  printf(\"%d\\n\", best);\n}\n",
    );
    assert_eq!(report(&desk, RIGHT, &["--against", "accepted.c"])["verdict"], "accepted");
}

#[test]
fn without_a_right_program_only_crashes_and_the_examples_count() {
    let Some(desk) = desk() else { return };
    let unseen = report(&desk, STARTS_AT_ZERO, &EXAMPLES);
    assert_eq!(unseen["verdict"], "accepted");
    assert_says(unseen["scope"].as_str().unwrap(), "only the examples' outputs are checked");

    let crash = report(
        &desk,
        "input()\na = input().split()\nprint(max(a) if a[0] != '13' else a[9])\n",
        &EXAMPLES,
    );
    assert_eq!(
        [&crash["verdict"], &crash["failures"][0]["input"]],
        ["runtime_error", "3\n13 11 12\n"]
    );
    assert_says(
        crash["failures"][0]["notes"][0].as_str().unwrap(),
        "Check that the statement allows it",
    );

    desk.write("alone.in", "2\n1 2\n");
    assert_eq!(report(&desk, RIGHT, &["--example", "alone.in"])["verdict"], "unchecked");
    let answered = [&AGAINST[..], &["--example", "alone.in"]].concat();
    assert_eq!(report(&desk, SKIPS_THE_LAST, &answered)["verdict"], "wrong_answer");
}

#[test]
fn examples_are_found_beside_the_program_and_where_oj_and_cph_keep_them() {
    let cph = json!({ "tests": [{ "id": 1, "input": "2\n1 2", "output": "2" }], "timeLimit": 1000, "memoryLimit": 64 });
    let layouts: [&[(&str, &str)]; 4] = [
        &[("1.in", "2\n1 2\n"), ("1.out", "2\n"), ("Makefile.in", "all:")],
        &[("mine-1.in", "2\n1 2\n"), ("mine-1.out", "2\n"), ("1.in", "x\n"), ("1.out", "x\n")],
        &[("test/sample-1.in", "2\n1 2\n"), ("test/sample-1.out", "2\n")],
        &[(".cph/.mine.py_0123456789abcdef0123456789abcdef.prob", &cph.to_string())],
    ];
    for files in layouts {
        let Some(desk) = Desk::empty() else { return };
        files
            .iter()
            .chain(&[("other.py", ""), ("other.in", "x\n"), ("other.out", "x\n")])
            .for_each(|(name, text)| desk.write(name, text));
        assert_eq!(report(&desk, RIGHT, &[])["verdict"], "accepted", "{files:?}");
        let wrong = check(&desk, SKIPS_THE_LAST, &[&["--no-locate"]]);
        assert_says(&wrong.stdout, "Wrong answer in 1 test");
        assert_says(&wrong.stderr, "for the examples");
    }
}

#[test]
fn a_game_is_still_a_game_and_any_other_program_is_taught_the_command() {
    let Some(desk) = desk() else { return };
    let game = crate::common::example("programs/rps_game.py");
    assert_eq!(report(&desk, &game, &[])["game"], "rps");

    let Some(desk) = Desk::empty() else { return };
    assert_refused(&check(&desk, RIGHT, &[]), "--against ACCEPTED --example 1.in --example 2.in");
}

#[test]
fn a_pasted_example_works_and_a_wrong_call_names_its_cause() {
    let Some(desk) = desk() else { return };
    desk.write("1.in", "\u{feff}Input\r\n3\r\n\r\n14\u{a0}19\u{a0}12\r\n\r\n");
    desk.write("2.in", "4\r\n\r\n30 11 25 17 \r\n");
    assert_eq!(against_accepted(&desk, SKIPS_THE_LAST)["failures"][0]["input"], "3\n11 12 13\n");

    desk.write("row.in", "Input\tOutput\n3\n1 2 3\t3\n");
    desk.write("broken.py", "secret = (\n");
    desk.write("wrong.py", RIGHT.replace("max", "min"));
    desk.write("far/away.py", RIGHT);
    for (flags, words) in [
        ("--example row.in", "row.in looks like a row of a table"),
        ("--example 1.out", "1.out is an example's output"),
        ("--example 9.in", "cannot read 9.in"),
        ("--against 1.in --example 1.in", "1.in"),
        ("--against broken.py --example 1.in", "broken.py does not compile"),
        ("--against wrong.py --example 1.in", "wrong.py fails the example 1.in"),
        (
            "--against accepted.py --against wrong.py --example 1.in",
            "wrong.py fails the example 1.in",
        ),
        ("--against ./mine.py", "names the program that is being checked"),
        ("--against accepted.py --game rps", "give only one kind"),
    ] {
        let refused = check(&desk, RIGHT, &[&flags.split(' ').collect::<Vec<_>>()]);
        assert_refused(&refused, words);
        assert!(!refused.stderr.contains("secret"));
    }
    assert_refused(
        &desk.run(&["check", "far/away.py", "--against", "accepted.py"]),
        "needs the statement's examples",
    );
}

#[test]
fn prompts_are_ignored_if_the_accepted_program_has_some_that_the_examples_lack() {
    let Some(desk) = desk() else { return };
    desk.write("accepted.py", RIGHT.replacen("input()", "input('How many? ')", 1));
    let own_words = RIGHT.replacen("input()", "input('n: ')", 1);
    assert_eq!(against_accepted(&desk, &own_words)["verdict"], "accepted");
    assert_eq!(against_accepted(&desk, SKIPS_THE_LAST)["verdict"], "differs");
    assert_eq!(desk.run(&[&["new", "task"][..], &AGAINST].concat()).code, Some(0));
    assert_eq!(desk.verdict(&own_words), "accepted");
}

#[test]
fn without_a_right_program_an_example_may_be_a_dialogue_or_only_look_like_one() {
    let Some(desk) = Desk::empty() else { return };
    desk.write("1.in", "4\n");
    desk.write("1.out", "Number: 4\nDouble: 8\n");
    for (program, verdict) in [
        ("n = int(input('Number: '))\nprint('Double:', 2 * n)", "accepted"),
        ("n = int(input())\nprint('Number:', n)\nprint('Double:', 2 * n)", "accepted"),
        ("n = int(input('Number: '))\nprint('Double:', 3 * n)", "wrong_answer"),
    ] {
        assert_eq!(report(&desk, program, &[])["verdict"], verdict, "{program}");
    }
}

#[test]
fn a_report_does_not_deny_the_change_that_it_has_named() {
    let Some(desk) = desk() else { return };
    let asks = "input('Enter: ')\nprint(max(map(int, input('Enter: ').split())))";
    let shown = check(&desk, asks, &[]).stdout;
    assert!(shown.contains("are left out") && !shown.contains("No small change"), "{shown}");
}

#[test]
fn new_keeps_the_guess_as_an_exercise_to_confirm() {
    let Some(desk) = desk() else { return };
    std::fs::remove_file(desk.path("2.out")).unwrap();
    let new = [&["new", "task"][..], &AGAINST, &EXAMPLES].concat();
    assert_eq!(desk.run(&new).code, Some(0));
    let description =
        "# Confirm 3..4.\n{n: 3..4}\n# Confirm distinct and 11..30.\n{11..30 x n distinct}\n";
    assert!(desk.read("task/input.txt").ends_with(description), "{}", desk.read("task/input.txt"));
    assert_eq!([desk.read("task/examples/2.out"), desk.read("task/reference.py")], ["30\n", RIGHT]);
    assert_eq!(desk.run(&["verify", "task"]).code, Some(0));
    assert_eq!(desk.verdict(SKIPS_THE_LAST), "wrong_answer");
    assert_refused(&desk.run(&new), "it is not empty");
}

#[test]
fn a_folder_without_a_description_is_checked_on_a_guess_but_graded_on_its_examples() {
    let Some(desk) = Desk::with(&[REFERENCE]) else { return };
    assert_eq!(desk.verdict(STARTS_AT_ZERO), "differs");

    desk.write("class/student.py", STARTS_AT_ZERO);
    let graded = json(&desk.run(&["grade", "class", "--exercise", "task", "--json"]));
    let result = &graded["results"][0];
    assert_eq!([&result["mark"], &result["games"]["run"]], [100, 1]);
}
