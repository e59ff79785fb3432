//! What the failures share, the nearest input that passes, and a message that is never printed.

use serde_json::Value;

use crate::desk::*;

const STATS: &str = "numbers = list(iter(lambda: int(input()), 0))\n\
                     if not numbers: print('No numbers')\n\
                     else: print(f'Count: {len(numbers)}\\nLargest: {max(numbers)}')\n";
const SEATS: &str = "prices, sold = list(map(int, input().split())), 0\n\
                     for seat in map(int, iter(input, 'stop')):\n    \
                     if 0 <= seat < len(prices) and prices[seat] != 0:\n        \
                     prices[seat] = 0\n        sold += 1\n\
                     print(sold, sum(prices))\n";
const READ: &str = "input()\na = list(map(int, input().split()))\n";
const NEGATIVE: &str = "fails only when every number on line 2 is negative";

fn exercise(description: &str, reference: &str, example: [&str; 2]) -> Option<Desk> {
    let [input, output] = example;
    let example = [("examples/1.in", input), ("examples/1.out", output)];
    Desk::with(&[example, [("input.txt", description), ("reference.py", reference)]].concat())
}

fn largest() -> Option<Desk> {
    Desk::with(&[DESCRIPTION, REFERENCE])
}

/// What each failure's `only_when` says that the program does.
fn claims(report: &Value) -> Vec<&str> {
    let failures = report["failures"].as_array().unwrap().iter();
    let lead = "In all the tests that were tried, it ";
    let claims = failures.filter_map(|it| it["only_when"].as_str());
    claims.map(|it| it.strip_prefix(lead).unwrap().trim_end_matches('.')).collect()
}

/// The inputs of a handout, which is left in `handout/`.
fn handed_out(desk: &Desk) -> Value {
    desk.run(&["export", "--exercise", "task", "--format", "turnwise", "--out", "handout"]);
    let handout: Value = serde_json::from_str(&desk.read("handout/handout.json")).unwrap();
    handout["tests"].as_array().unwrap().iter().map(|it| it["input"].clone()).collect()
}

fn notes(report: &Value) -> String {
    report["failures"][0]["notes"].to_string()
}

#[test]
fn a_missing_case_is_named_with_the_message_that_never_comes() {
    let description = "repeat 0..20:\n  {-100..100}\n0\n";
    let Some(desk) = exercise(description, STATS, ["0\n", "No numbers\n"]) else { return };
    let program =
        STATS.replace("not numbers", "False").replace("max(numbers)", "max(numbers or [0])");
    let report = desk.report(&program);
    assert_eq!(claims(&report), ["fails only when there are no numbers before the last line"]);
    assert_says(&notes(&report), "It never prints `No numbers`, in any test.");

    // A typo is plain from the two lines.
    let report = desk.report(&STATS.replace("No numbers", "No numbres"));
    assert!(!notes(&report).contains("never"), "{report}");
}

#[test]
fn a_value_goes_by_its_name_if_it_has_one() {
    let program = SEATS.replace(" and prices[seat] != 0", "");
    for (name, words) in [("seat: ", "`seat` comes twice"), ("", "number comes twice after line 1")]
    {
        let description = format!("{{1..50 x 1..8}}\nrepeat 0..12:\n  {{{name}-2..9}}\nstop\n");
        let Some(desk) = exercise(&description, SEATS, ["5\nstop\n", "0 5\n"]) else { return };
        assert_eq!(claims(&desk.report(&program)), [format!("fails only when the same {words}")]);
    }
}

#[test]
fn the_nearest_pass_is_shown_with_its_difference_marked() {
    let Some(desk) = largest() else { return };
    let report = desk.report(STARTS_AT_ZERO);
    assert_eq!(claims(&report), [NEGATIVE]);
    assert_eq!(report["failures"][0]["nearest_pass"], "1\n1\n");
    let shown = desk.check(STARTS_AT_ZERO, &[]).stdout;
    assert!(
        shown.contains("  fails     1 / -1\n  passes    1 / 1\n                ^\n"),
        "{shown}"
    );
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn places_limits_and_pairs_of_facts() {
    let Some(desk) = largest() else { return };
    for (answer, words) in [
        ("max(a[:-1] or a)", "the last number on line 2 is the largest"),
        ("max(a) + (len(a) > 12)", "there are at least 13 numbers on line 2"),
        ("max(a) + (len(a) == 1 or a[0] == 0)", ", or when the first number on line 2 is 0"),
    ] {
        assert_says(claims(&desk.report(&format!("{READ}print({answer})")))[0], words);
    }
}

#[test]
fn an_overflow_is_told_by_the_right_answer() {
    let reference = "a, b = map(int, input().split())\nprint(a * b)\n";
    let Some(desk) = exercise("{1..10^6} {1..10^6}\n", reference, ["2 3\n", "6\n"]) else { return };
    let report = desk.report(&reference.replace("a * b", "(a * b + 2**31) % 2**32 - 2**31"));
    assert_says(claims(&report)[0], "the number in the right answer is past 2,147,483,647");
}

#[test]
fn a_command_and_a_choice_are_facts() {
    let description = "{small|large}\nrepeat 0..6:\n  one of:\n    add {1..9}\n    undo\nend\n";
    let reference = "size, total = input(), [0]\nfor line in iter(input, 'end'):\n    \
                     total.append(0 if line == 'undo' else int(line[4:]))\n\
                     print(sum(total), len(total), len(size))\n";
    let Some(desk) = exercise(description, reference, ["small\nend\n", "0 1 5\n"]) else { return };
    let report = desk.report(&reference.replace("0 if line", "(size == 'large') if line"));
    assert_says(claims(&report)[0], "the word on line 1 is `large`");
    assert_says(claims(&report)[0], "there is at least one `undo` line");
}

#[test]
fn each_of_several_failures_gets_a_claim_about_its_own_kind() {
    let Some(desk) = largest() else { return };
    let report = desk.report(&format!("{READ}a[1]\nprint(max(0, *a))"));
    let wrong = NEGATIVE.replace("fails", "gives a wrong answer");
    assert_eq!(
        claims(&report)[0],
        "crashes like this only when there is just one number on line 2"
    );
    assert_says(claims(&report)[1], &wrong);
}

#[test]
fn a_counter_example_outside_the_suite_ends_a_claim() {
    let Some(desk) = largest() else { return };
    let known = handed_out(&desk);
    // In the suite it only starts at zero. It is also wrong on every longer input outside it.
    let program = format!(
        "import sys\ntext = sys.stdin.read()\na = list(map(int, text.split()))[1:]\n\
         print(max(0, *a) + (len(a) > 3 and text not in {known}))"
    );
    let report = desk.report(&program);
    assert_eq!(report["games"], desk.report(STARTS_AT_ZERO)["games"]);
    assert_eq!(claims(&report), [""; 0]);

    // A handout can make no more tests, so its claim is about those that it has.
    let report =
        json(&desk.run(&["check", "student.py", "--exercise", "handout", "--json", "--no-locate"]));
    assert_eq!(claims(&report), [NEGATIVE]);
}

#[test]
fn a_few_examples_support_no_claim() {
    let examples = [("examples/2.in", "1\n-4\n"), ("examples/2.out", "-4\n")];
    let Some(desk) = Desk::with(&examples) else { return };
    let report = desk.report(STARTS_AT_ZERO);
    assert_eq!((&report["verdict"], notes(&report)), (&"wrong_answer".into(), "[]".into()));
}

#[test]
fn a_generator_gives_facts_too() {
    let generator = "import random\nseed, size = map(int, input().split())\nrandom.seed(seed)\n\
                     print(size)\nprint(*[random.randint(-99, 99) for _ in range(size)])";
    let Some(desk) = Desk::with(&[("generator.py", generator), REFERENCE]) else { return };
    assert_eq!(claims(&desk.report(STARTS_AT_ZERO)), [NEGATIVE]);
}

#[test]
fn the_arguments_of_a_call_are_compared() {
    let reference = "def place(x, row):\n    return sum(it < x for it in row)\n";
    let description = "place({-9..9}, {list 0..6 sorted: {-9..9}})\n";
    let Some(desk) = exercise(description, reference, ["place(1, [0])\n", "1\n"]) else { return };
    desk.write("task/exercise.toml", "calls = true\n");
    let report = desk.report(&reference.replace('<', "<="));
    assert_eq!(
        claims(&report),
        ["fails only when the first argument is one of the items in the list"]
    );
}

#[test]
fn where_every_test_fails_the_wrong_answers_are_compared() {
    let Some(desk) = largest() else { return };
    for (answer, words) in
        [("max(a) - 1", "too small by 1."), ("float(max(a))", "the numbers are right.")]
    {
        let report = desk.report(&format!("{READ}print({answer})"));
        assert_says(&notes(&report), words);
        assert_eq!(
            (claims(&report).len(), &report["failures"][0]["nearest_pass"]),
            (0, &Value::Null)
        );
    }
}

#[test]
fn a_secret_test_is_never_the_nearest_pass() {
    let generator =
        "import random\nrandom.seed(input())\nprint(1)\nprint(random.randint(10**5, 10**6 - 1))";
    let Some(desk) = Desk::with(&[("generator.py", generator), REFERENCE]) else { return };
    let known = handed_out(&desk);
    // It passes every secret test, so some of those are nearer than any other that passes.
    let program = format!(
        "import sys\ntext = sys.stdin.read()\nmost = max(map(int, text.split()[1:]))\n\
         print(most + (10**5 <= most < 5 * 10**5 and text in {known}))"
    );
    desk.write("class/ann.py", program);
    let graded = desk.run(&["grade", "class", "--exercise", "task", "--json", "--no-locate"]);
    let result = &json(&graded)["results"][0];
    assert!(result["secret_tests"]["run"].as_u64() > Some(100), "{result}");
    assert!(known.as_array().unwrap().contains(&result["failures"][0]["nearest_pass"]), "{result}");
}
