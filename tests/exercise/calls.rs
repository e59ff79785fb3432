//! Exercises with `calls = true`, whose tests call the student's functions and classes.

use std::fs;

use serde_json::{Value, json};

use crate::common::has;
use crate::desk::*;

const FEW: [&str; 2] = ["--tests", "40"];

const TALLY: &str = "def tally(items):\n    counts = {}\n    for item in items:\n        \
    counts[item] = counts.get(item, 0) + 1\n    return counts\n";
const TALLY_INPUT: (&str, &str) = ("input.txt", "tally([{0..5 x 0..5 sep \", \"}])\n");
const TALLY_EXAMPLE: (&str, &str) = ("examples/1.txt", ">>> tally([2, 1, 2])\n{1: 1, 2: 2}\n");

fn desk(files: &[(&str, &str)]) -> Option<Desk> {
    let desk = Desk::empty()?;
    for (name, text) in [("exercise.toml", "calls = true\n")].iter().chain(files) {
        desk.write(&format!("task/{name}"), text);
    }
    Some(desk)
}

fn tally() -> Option<Desk> {
    desk(&[TALLY_INPUT, TALLY_EXAMPLE, ("reference.py", TALLY)])
}

fn report(desk: &Desk, name: &str, program: &str, exercise: &str, flags: &[&str]) -> Value {
    desk.write(name, program);
    json(&desk.run(&[&["check", name, "--exercise", exercise, "--json"], flags].concat()))
}

fn quick(desk: &Desk, program: &str) -> Value {
    json(&desk.check(program, &[&["--json"], &FEW[..]].concat()))
}

fn card() -> String {
    fs::read_to_string(sample("bus-card/reference.py")).unwrap()
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_class_is_tested_shrunk_and_located_from_its_folder_and_its_handout() {
    let Some(desk) = Desk::empty() else { return };
    let folder = sample("bus-card");
    let exported =
        desk.run(&["export", "--exercise", &folder, "--format", "turnwise", "--out", "h"]);
    assert_eq!(exported.code, Some(0), "{exported:?}");
    // An earlier release would run it as a whole program, so it has to refuse it.
    assert_says(&desk.read("h/handout.json"), "\"format\":2");
    for exercise in [&folder, "h"] {
        // It counts in cents, so its last digits differ, and it words its error differently.
        let right = card().replace("-= FARE", "= (round(self.balance * 100) - 240) / 100");
        let right = right.replace("the amount is negative", "no");
        assert_eq!(report(&desk, "a.py", &right, exercise, &[])["verdict"], "accepted");

        let wrong = report(&desk, "a.py", &card().replace("+= amount", "= amount"), exercise, &[]);
        let failure = &wrong["failures"][0];
        assert_eq!(failure["input"], "card = BusCard(1)\ncard.top_up(0)\ncard.balance\n");
        assert_eq!(failure["call"], "card.balance");
        assert_eq!(
            failure["actual"],
            ">>> card = BusCard(1)\n>>> card.top_up(0)\n>>> card.balance\n0\n"
        );
        assert_eq!(wrong["locations"][0]["line"], 17);
    }
    let refused = desk.run(&["export", "--exercise", &folder, "--format", "oj", "--out", "oj"]);
    assert_refused(&refused, "cannot hold an exercise whose tests are calls");
    assert!(!desk.path("oj").exists());
}

#[test]
fn a_students_own_trials_do_no_harm_and_what_the_function_needs_stays() {
    let Some(desk) = tally() else { return };
    let trials = [
        "print(tally([1]))\nprint(tally(5))",
        "n = int(input())\nif n > 3:\n    tally(n)",
        "if __name__ == '__main__':\n    while True: pass",
        "def main():\n    tally(input().split())\nmain()",
        "counts = tally(None)\ncounts.clear(); exit()",
        "assert tally([]) == 1, (\n  'no')",
        "import unittest\nunittest.main()",
        "list = repr = compile = type = 0",
    ];
    for trial in trials {
        assert_eq!(quick(&desk, &format!("{TALLY}{trial}\n"))["verdict"], "accepted", "{trial}");
    }
    let with_tables = "from collections import Counter\nimport logging\n\
        log = logging.getLogger(__name__)\n\
        def tally(items):\n    log.debug(items); print('debug', items)\n    \
        return Counter(SAME[item] for item in reversed(items)) if items else dict(EMPTY)\n\
        SAME = []\nfor n in range(6):\n    SAME.append(n)\nEMPTY = tally([0]) - tally([0])\n";
    assert_eq!(quick(&desk, with_tables)["verdict"], "accepted");
}

#[test]
fn the_functions_may_be_in_a_file_that_a_main_program_imports() {
    let Some(desk) = tally() else { return };
    desk.write("class/ann/counting.py", TALLY);
    desk.write("class/ann/main.py", "import counting\nprint(counting.tally(input()))\n");
    for path in ["class/ann/counting.py", "class/ann/main.py"] {
        let checked = desk.run(&["check", path, "--exercise", "task", "--tests", "20"]);
        assert_eq!(checked.code, Some(0), "{checked:?}");
    }
    // Her only file that can start is for another exercise.
    desk.write("class/bea/counting.py", TALLY);
    desk.write("class/bea/hello.py", "print('hello')\n");
    let graded = desk.run(&["grade", "class", "--exercise", "task", "--tests", "20"]);
    assert_says(&graded.stdout, "2 accepted");
}

#[test]
fn a_student_s_unit_tests_neither_hide_the_functions_nor_count_as_an_attempt() {
    let Some(desk) = tally() else { return };
    desk.write("class/ann/counting.py", format!("import unittest\n{TALLY}\nunittest.main()\n"));
    desk.write("class/ann/hello.py", "print('hello')\n");
    desk.write("class/bea/counting.py", TALLY);
    let test = "from counting import tally\ndef test_none():\n    assert tally([]) == {}\n";
    desk.write("class/bea/test_counting.py", test);
    desk.write("class/cai/test.py", format!("import limits\n{TALLY}"));
    desk.write("class/cai/limits.py", "MOST = 9\n");
    let graded = desk.run(&["grade", "class", "--exercise", "task", "--tests", "20"]);
    assert_says(&graded.stdout, "3 accepted");
    assert!(!graded.stdout.contains("bea/test_counting.py  "), "{graded:?}");
    let checked = desk.run(&["check", "class/bea", "--exercise", "task", "--tests", "20"]);
    assert_eq!(checked.code, Some(0), "{checked:?}");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_usual_slips_are_named() {
    let Some(desk) = tally() else { return };
    for (old, new, mistake) in [
        ("return counts", "print(counts)", "prints-instead-of-returning"),
        ("return counts", "if counts: return counts", "returns-nothing"),
        ("def tally", "def Tally", "missing-name"),
        ("(items)", "(items, more)", "wrong-parameters"),
    ] {
        assert_eq!(
            quick(&desk, &TALLY.replace(old, new))["failures"][0]["mistakes"],
            json!([mistake])
        );
    }
    // The same errors from inside the function are no such slips.
    for new in ["count", "len(counts, 1)"] {
        let failure =
            &quick(&desk, &TALLY.replace("return counts", &format!("return {new}")))["failures"][0];
        assert_eq!((&failure["mistakes"], &failure["crash"]["line"]), (&json!([]), &json!(5)));
    }
    for new in ["print(counts)", "return", "counts.copy()"] {
        let found = report(&desk, "a.py", &TALLY.replace("return counts", new), "task", &FEW);
        assert_eq!(found["locations"][0]["line"], 5, "{new}");
        assert_eq!(found["locations"][0]["evidence"], "repair", "{new}");
    }
}

#[test]
fn a_changed_argument_fails_only_where_a_test_looks_at_it() {
    let Some(desk) = tally() else { return };
    let sorts = TALLY.replace("counts = {}", "counts = {}; items.sort()");
    let unseen = quick(&desk, &sorts);
    assert_eq!(unseen["verdict"], "accepted");
    assert_eq!(unseen["warnings"][0]["id"], "changes-argument");

    desk.write("task/input.txt", "items = [{0..5 x 0..5 sep \", \"}]\ntally(items)\nitems\n");
    let failure = &quick(&desk, &sorts)["failures"][0];
    assert_eq!(failure["input"], "items = [1, 0]\ntally(items)\nitems\n");
    assert_eq!(failure["mistakes"], json!(["changes-argument"]));

    desk.write("task/reference.py", &sorts);
    assert_eq!(quick(&desk, &sorts)["warnings"], json!([]));
}

#[test]
fn printing_counts_where_the_reference_prints_and_its_docstring_is_an_example() {
    let reference =
        "def line(n):\n    \"\"\"\n    >>> line(2)\n    **\n    \"\"\"\n    print('*' * n)\n";
    let Some(desk) = desk(&[("input.txt", "line({1..9})\n"), ("reference.py", reference)]) else {
        return;
    };
    assert_eq!(
        quick(&desk, "def line(n):\n    for _ in range(n): print('*', end='')\n")["verdict"],
        "accepted"
    );
    let failure = &quick(&desk, "def line(n):\n    return '*' * n\n")["failures"][0];
    assert_eq!(failure["expected"], ">>> line(1)\nprints: *\n");
    assert_eq!(failure["mistakes"], json!(["returns-instead-of-printing"]));

    desk.write("task/reference.py", reference.replace("**", "***"));
    assert_refused(&desk.check("", &[]), "fails the example `line(2)` in reference.py");
}

#[test]
fn an_error_is_a_result_if_the_reference_raises_it_on_purpose() {
    let reference = "def part(n):\n    assert n != 7\n    if n == 0:\n        \
        raise ZeroDivisionError('none')\n    return 12 / n\n";
    let files = [
        ("input.txt", "part({0..9})\n"),
        ("examples/1.in", "part(3)\n"),
        ("examples/1.out", "4\n"),
    ];
    let Some(desk) = desk(&files) else { return };
    // Without a reference, an error that no example has is a crash.
    let divides = "def part(n):\n    return 0 if n == 7 else 12 / n\n";
    assert_eq!(quick(&desk, divides)["failures"][0]["crash"]["line"], 2);

    desk.write("task/reference.py", reference);
    assert_eq!(quick(&desk, divides)["verdict"], "accepted");
    let failure = &quick(&desk, "def part(n):\n    return 12 / (n or 1)\n")["failures"][0];
    assert_eq!(failure["expected"], ">>> part(0)\nraises ZeroDivisionError: none\n");

    desk.write("task/reference.py", divides);
    assert_refused(
        &desk.check(divides, &[]),
        "reference.py fails on the input `part(0)`: ZeroDivisionError",
    );
}

#[test]
fn a_subclass_of_the_error_passes_and_its_message_counts_on_request() {
    let reference = "from __future__ import annotations\nclass Box:\n    def take(self, n):\n        \
        if n > 3: raise ValueError('too many')\n        return round(n / 8, 2)\n\
        def main():\n    print(Box().take(int(input()) + 1) - 2)\n";
    let files =
        [("input.txt", "Box().take({0..9})\n"), ("examples/1.txt", ">>> Box().take(-8)\n-1\n")];
    let Some(desk) = desk(&[files[0], files[1], ("reference.py", reference)]) else { return };
    let verified = desk.run(&["verify", "task"]).stdout;
    assert_says(&verified, "does not fit input.txt, so it is run but never shrunk");
    assert_says(&verified, "rounds");
    assert!(verified.contains("The tests catch") && !verified.contains("line 7"), "{verified}");

    let own = "class Full(ValueError): pass\nclass Box: pass\ndef take(self, n):\n    \
        if n > 3: raise Full('no')\n    return round(n / 8, 2)\n\
        for method in [take]:\n    setattr(Box, method.__name__, method)\n";
    assert_eq!(quick(&desk, own)["verdict"], "accepted");
    desk.write("task/exercise.toml", "calls = true\nerror_messages = true");
    assert_eq!(quick(&desk, own)["failures"][0]["input"], "Box().take(4)\n");
    assert_eq!(quick(&desk, &own.replace("'no'", "'too many'"))["verdict"], "accepted");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_function_may_read_and_write_the_files_of_its_test() {
    let reference = "def copy(name):\n    lines = open(name).readlines()\n    \
        open('out.txt', 'w').writelines(lines[::-1])\n    return len(lines)\n";
    let Some(desk) = desk(&[
        ("input.txt", "file a.txt:\n  repeat 0..4:\n    {0..9}\ncopy('a.txt')\n"),
        ("examples/1.files/a.txt", "1\n2\n"),
        ("examples/1.in", "copy('a.txt')\n"),
        ("examples/1.out", "2\n"),
        ("reference.py", reference),
    ]) else {
        return;
    };
    let tried = format!("{reference}with open('mine.txt') as mine:\n    mine.read()\n");
    assert_eq!(quick(&desk, &tried)["verdict"], "accepted");
    let wrong = desk.check(&reference.replace("[::-1]", ""), &FEW);
    assert_says(&wrong.stdout, "line 1 of the file `out.txt`");
    let wrong = quick(&desk, &reference.replace("len(lines)", "len(set(lines))"));
    assert_eq!(wrong["failures"][0]["input"], "file a.txt:\n| 0\n| 0\ncopy('a.txt')\n");

    desk.write("task/examples/1.out", "");
    desk.write("task/reference.py", reference.replace("return len(lines)", ""));
    let failure = &quick(&desk, "def copy(name): pass\n")["failures"][0];
    assert_eq!(failure["mistakes"], json!([]));
    assert_says(failure["notes"][0].as_str().unwrap(), "`out.txt`");
}

#[test]
fn a_wrong_call_language_or_setting_gets_a_clear_error() {
    let Some(desk) = tally() else { return };
    desk.write("a.js", "function tally() {}");
    assert_refused(
        &desk.run(&["check", "a.js", "--exercise", "task"]),
        "has to be solved in Python",
    );
    assert_refused(
        &desk.run(&["check", "--exercise", "task", "--", "cat"]),
        "cannot check a command",
    );
    for (line, error) in
        [("taly([])", "NameError: name 'taly' is not defined"), ("tally([)", "SyntaxError")]
    {
        desk.write("task/input.txt", line);
        assert_refused(&desk.check(TALLY, &[]), &format!("fails on the input `{line}`: {error}"));
    }
    fs::rename(desk.path("task/reference.py"), desk.path("task/reference.c")).unwrap();
    assert_refused(&desk.check(TALLY, &[]), "For reference.c, write a driver");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn javascript_functions_may_be_declared_or_exported_in_any_usual_way() {
    let body = "{\n  if (items.length > 3) throw new RangeError('too many');\n  const counts = {};\n  \
        for (const item of items) counts['n' + item] = (counts['n' + item] ?? 0) + 1;\n  return counts;\n}\n";
    let right = format!("function tally(items) {body}");
    let input = "const items = [{0..5 x 0..5 sep \", \"}];\ntally(items)\n";
    let example = [("examples/1.in", "tally([2, 1])\n"), ("examples/1.out", "{ n1: 1, n2: 1 }\n")];
    let files = [("input.txt", input), ("reference.js", &right), example[0], example[1]];
    let Some(desk) = desk(&files).filter(|_| has("node")) else { return };
    let check = |program: &str| report(&desk, "a.js", program, "task", &FEW);
    for program in [
        format!("'use strict';\n{right}console.log(tally(null));\nconst Map = 1;"),
        format!("export const tally = (items) => {body}"),
        format!("import fs from 'node:fs';\nexport default {right}"),
        format!("exports.tally = function (items) {body}"),
        format!("{right}module.exports = {{ tally }};\nif (require.main === module) for (;;);"),
        format!("class Many extends RangeError {{}}\n{}", right.replace("RangeError", "Many")),
        right.replace("of items", "of [...items].reverse()"),
    ] {
        assert_eq!(check(&program)["verdict"], "accepted", "{program}");
    }
    for (old, new, mistake) in [
        ("return counts", "console.log(counts)", "prints-instead-of-returning"),
        ("function tally", "function Tally", "missing-name"),
        ("(items)", "(n, items)", "wrong-parameters"),
    ] {
        assert_eq!(check(&right.replace(old, new))["failures"][0]["mistakes"], json!([mistake]));
    }
    let crash = check(&right.replace("return counts", "return count"));
    assert_eq!(crash["failures"][0]["crash"]["line"], 5);
    assert_eq!(check(&right.replace("> 3", ">= 3"))["locations"][0]["line"], 2);
}
