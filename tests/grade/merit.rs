//! Marks for a teacher's exercise: what is mended first, what is estimated, and what has no merit.

use std::fs;

use crate::class::{Class, rows};
use crate::common::{self, PYTHON, has};

const LARGEST: &str = "n = int(input())\na = [int(x) for x in input().split()]\nbest = a[0]\n\
                       for x in a:\n    if x > best:\n        best = x\nprint(best)\n";

fn case(path: &str) -> String {
    common::repo("tests/programs/lines").join(path).to_str().unwrap().into()
}

fn marks(class: Class, exercise: &str, flags: &[&str]) -> String {
    let flags = [&["--exercise", exercise, "--games", "200"], flags].concat();
    rows(&class.locating().json(&flags)["results"], &["student", "mark", "review", "mark_reasons"])
        .join("\n")
}

/// An exercise of one number from 1 to 10,000, whose example is 7.
fn with_exercise(class: Class, reference: &str, answer: &str) -> Class {
    class.write("task/input.txt", "{1..10000}\n");
    class.write("task/reference.py", reference);
    class.write("task/examples/1.in", "7\n");
    class.write("task/examples/1.out", answer);
    class
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_label_and_a_pause_are_slips_and_a_fault_that_no_example_survives_costs_double() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[
        ("label.py", &LARGEST.replace("print(", "print('The largest is', ")),
        ("minimum.py", &LARGEST.replace('>', "<")),
        ("pause.py", &format!("{LARGEST}input('Press Enter to exit')\n")),
        (
            "prompt-and-minimum.py",
            &LARGEST.replace('>', "<").replace("int(input())", "int(input('n: '))"),
        ),
    ]);
    insta::assert_snapshot!(marks(class, &case("largest/exercise"), &[]), @r#"
    label 95 false ["5 off for an extra or missing label: see line 7 of label.py."]
    minimum 70 false ["30 off for a logic mistake that makes every example fail: see line 5 of minimum.py."]
    pause 95 false ["5 off for a pause at the end: see line 8 of pause.py."]
    prompt-and-minimum 65 false ["30 off for a logic mistake that makes every example fail: see line 5 of prompt-and-minimum.py.","5 off for a prompt: see line 1 of prompt-and-minimum.py."]
    "#);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn what_is_not_logic_is_mended_before_the_rest_is_estimated() {
    if !has(PYTHON) {
        return;
    }
    let missing = fs::read_to_string(case("stats/missing_case.py")).unwrap();
    let right = missing.replacen(
        "print(",
        "if count == 0:\n    print('No numbers')\n    exit()\nprint(",
        1,
    );
    let class = Class::of(&[
        ("endless.py", &right.replacen("    n = int(input())\n", "", 1)),
        ("missing.py", &missing),
        ("missing-prompt.py", &missing.replace("input()", "input('Number: ')")),
        ("missing-syntax.py", &format!("import math\n{}", missing.replace("0:", "0"))),
        ("missing-text.py", &missing.replace("Sum", "sum")),
        ("unmendable.py", "this is my homework :-(\n)))"),
    ]);
    insta::assert_snapshot!(marks(class, &case("stats/exercise"), &[]), @r#"
    endless 70 false ["30 off for a logic mistake that makes every example fail: see line 9 of endless.py."]
    missing 85 true ["Turnwise could not explain every failure, so it estimates 85: the program is right in nearly all situations, and no estimate is higher."]
    missing-prompt 80 true ["Turnwise could not explain every failure, so it estimates 85: the program is right in nearly all situations, and no estimate is higher.","With its printing corrected, it still fails for the input `0`.","5 off for a prompt: see lines 4 and 10 of missing-prompt.py."]
    missing-syntax 75 true ["Turnwise could not explain every failure, so it estimates 85: the program is right in nearly all situations, and no estimate is higher.","10 off for a syntax mistake: see line 6 of missing-syntax.py."]
    missing-text 80 true ["Turnwise could not explain every failure, so it estimates 85: the program is right in nearly all situations, and no estimate is higher.","With its printing corrected, it still fails for the input `0`.","5 off for a mistake in a message: see line 12 of missing-text.py."]
    unmendable 0 true ["It does not compile, so it passes no tests."]
    "#);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_missing_label_and_missing_zeros_are_slips_too() {
    if !has(PYTHON) || !has("gcc") {
        return;
    }
    let in_c = |format: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{\nint n;\nscanf(\"%d\", &n);\nprintf(\"{format}\\n\", n % 60);\n}}\n"
        )
    };
    let class = Class::of(&[
        ("label-1.c", &in_c("%02d")),
        ("label-2.py", "n = int(input())\nprint(str(n % 60).zfill(2))\n"),
        ("zeros-1.c", &in_c("Seconds: %d")),
        ("zeros-2.py", "n = int(input())\nprint(f'Seconds: {n % 60}')\n"),
    ]);
    let class =
        with_exercise(class, "print(f'Seconds: {int(input()) % 60:02}')\n", "Seconds: 07\n");
    insta::assert_snapshot!(marks(class, "task", &[]), @r#"
    label-1 95 false ["5 off for an extra or missing label: see line 5 of label-1.c."]
    label-2 95 false ["5 off for an extra or missing label: see line 2 of label-2.py."]
    zeros-1 95 false ["5 off for a mistake in a message: see line 5 of zeros-1.c."]
    zeros-2 95 false ["5 off for a mistake in a message: see line 2 of zeros-2.py."]
    "#);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_wrong_number_in_quotes_and_an_overflow_are_no_slips_of_text() {
    if !has(PYTHON) || !has("gcc") {
        return;
    }
    let overflow = "#include <stdio.h>\nint main(void) {\nint n, sum = 0;\nscanf(\"%d\", &n);\n\
                    for (int i = 0; i < 1000; i++) sum += 1000 * n;\nprintf(\"%d\\n\", sum);\n}\n";
    let digit = "n = int(input())\nif n % 9 == 0:\n    print('1')\nelse:\n    print(n * 10**6)\n";
    let class = Class::of(&[("digit.py", digit), ("overflow.c", overflow)]);
    let class =
        with_exercise(class, "n = int(input())\nprint(n * 10**6 if n % 9 else 0)\n", "7000000\n");
    let marks = marks(class, "task", &[]);
    assert!(marks.starts_with("digit 85 false") && !marks.contains("message"), "{marks}");
}

#[test]
fn a_repair_counts_if_it_passes_every_input_there_is() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("a.py", "n = int(input())\nprint(n * n + 1)\n")]);
    let class = with_exercise(class, "n = int(input())\nprint(n * (n + 1))\n", "56\n");
    class.write("task/input.txt", "{2..20}\n");
    insta::assert_snapshot!(marks(class, "task", &[]), @r#"a 70 false ["30 off for a logic mistake that makes every example fail: see line 2 of a.py."]"#);
}

#[test]
fn every_cost_can_be_set() {
    if !has(PYTHON) {
        return;
    }
    let program =
        LARGEST.replace("= a[0]", "= 0").replace("a:", "a").replace("print(", "print('Largest:', ");
    let class = Class::of(&[("all.py", &program.replace("int(input())", "int(input('n: '))"))]);
    let costs = ["--logic-cost=20", "--syntax-cost=3", "--text-cost=prompt=0", "--text-cost=1"];
    assert!(marks(class, &case("largest/exercise"), &costs).starts_with("all 76 false"));
    let refused = Class::of(&[]).grade(&["--text-cost", "typo=1"]);
    assert!(refused.code == Some(2) && refused.stderr.contains("debug-print"), "{refused:?}");
}

#[test]
fn a_constant_answer_and_a_table_of_the_examples_get_at_most_10() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[
        ("always-no.py", "print('NO')\n"),
        ("odd.py", "print(['NO', 'YES'][int(input()[-1] in '1379')])\n"),
        ("table.py", "print({'7': 'YES'}.get(input(), 'NO'))\n"),
    ]);
    let prime =
        "n = int(input())\nprint('YES' if n > 1 and all(n % d for d in range(2, n)) else 'NO')\n";
    insta::assert_snapshot!(marks(with_exercise(class, prime, "YES\n"), "task", &[]), @r#"
    always-no 10 false ["It gets 10, because it does no better than always giving the same answer, or the examples' answers."]
    odd 63 true ["Turnwise could not explain every failure, so it estimates 63: the program does better than a constant answer, which gets 10, but is often wrong."]
    table 10 true ["Turnwise could not explain every failure, so it estimates 10: the program does no better than always giving the same answer, or the examples' answers."]
    "#);
}

#[test]
fn an_estimate_counts_a_rare_branch_of_the_reference_as_much_as_a_common_one() {
    if !has(PYTHON) {
        return;
    }
    let reference =
        "n = int(input())\nif n % 10 == 7:\n    print(n * 3 + 1)\nelse:\n    print(n * n - 5)\n";
    let class = Class::of(&[
        ("common.py", "print(pow(int(input()), 2) - 5)\n"),
        ("rare.py", "print(int(input()) * 3 + 1)\n"),
    ]);
    let class = with_exercise(class, reference, "22\n");
    let results = &class.json(&["--exercise", "task", "--games", "200"])["results"];
    let [common, rare] =
        [0, 1].map(|it| ["score", "mark"].map(|field| results[it][field].as_u64().unwrap()));
    assert!(common[0] > 3 * rare[0], "{results}");
    assert_eq!([common[1], rare[1]], [49, 49]);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_starter_earns_nothing_and_a_handout_carries_it() {
    if !has(PYTHON) {
        return;
    }
    let starter =
        "n = int(input())\nif n % 2 == 1:\n    print(3 * n + 1)\nelse:\n    print(n)  # to do\n";
    let right = starter.replace("print(n)", "print(n // 2)");
    let class = Class::of(&[
        ("busy.py", &format!("{starter}unused = 1\n")),
        ("renamed.py", &starter.replace("(n)  # to do", "( n )")),
        ("slip.py", &right.replace("== 1", "== 1 or n == 2")),
    ]);
    let class = with_exercise(class, &right, "22\n");
    class.write("task/starter.py", starter);
    class.write("task/starter.solved.py", &right);
    assert_eq!(
        class.run(&["export", "--exercise", "task", "--format", "turnwise", "--out", "out"]).code,
        Some(0)
    );
    assert_eq!(class.read("out/starter.py"), starter);
    assert!(!class.read("out/handout.json").contains("// 2"));

    let by_handout =
        rows(&class.json(&["--exercise", "out", "--games", "200"])["results"], &["mark"]);
    assert_eq!(by_handout[..2], ["10", "0"]);
    class.write(
        "task/starter.js",
        "const n = +require('fs').readFileSync(0); console.log(n % 2 ? 3 * n + 1 : n / 2);",
    );
    if has("node") {
        let verified = class.run(&["verify", "task"]);
        assert!(
            verified.code == Some(1) && verified.stdout.contains("starter.js passes every test"),
            "{verified:?}"
        );
    }
    fs::remove_file(class.path("task/starter.js")).unwrap();
    insta::assert_snapshot!(marks(class, "task", &[]), @r#"
    busy 10 true ["It gets 10, because it does no better than the starter code."]
    renamed 0 false ["It is the starter code, with nothing added."]
    slip 85 false ["15 off for a logic mistake: see line 2 of slip.py."]
    "#);
}
