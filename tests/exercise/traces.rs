//! Step tables, endless loops and the values at a crash.

use std::fs;

use serde_json::{Value, json};

use crate::common::{has_toolchain, repo};
use crate::desk::{DESCRIPTION, Desk, REFERENCE, assert_says, json, sample};

const INPUT: &str = "3\n2 -1 5\n";

/// Checks `program` on the one `input`, with `flags`. `None` without its toolchain.
fn check(name: &str, program: &str, input: &str, flags: &[&str]) -> Option<String> {
    let desk = Desk::with(&[DESCRIPTION, REFERENCE]).filter(|_| has_toolchain(name))?;
    desk.write(name, program);
    desk.write("own.in", input);
    Some(desk.run(&[&["check", name, "--exercise=task", "--input=own.in"], flags].concat()).stdout)
}

/// With the whole table, and without the search.
fn traced(name: &str, program: &str, flags: &[&str]) -> Option<String> {
    check(name, program, INPUT, &[&["--trace", "--no-locate"], flags].concat())
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| panic!("{text}"))
}

fn steps(report: &Value) -> &[Value] {
    report["failures"][0]["trace"].as_array().unwrap_or_else(|| panic!("{report}"))
}

/// A whole program that runs `body`, with the numbers 2, -1 and 5 in `a`.
fn around(name: &str, body: &str) -> String {
    let (start, end) = match name.rsplit('.').next().unwrap() {
        "py" => ("input(); a = [2, -1, 5]", ""),
        "js" => ("require('fs').readFileSync(0); const a = [2, -1, 5];", ""),
        "c" => ("int main(void) { int a[] = {2, -1, 5};", "}"),
        "cpp" => ("#include <vector>\nint main() { std::vector<int> a = {2, -1, 5};", "}"),
        "java" => ("class A { public static void main(String[] b) { int[] a = {2, -1, 5};", "}}"),
        "cs" => ("int[] a = { 2, -1, 5 };", ""),
        _ => ("fn main() { let a = vec![2, -1, 5];", "}"),
    };
    format!("{start}\n{body}\n{end}")
}

macro_rules! in_each_language {
    ($($module:ident: $tour:literal, $endless:literal, $crash:literal => $values:literal;)*) => {$(
        mod $module {
            use super::*;

            #[test]
            fn a_tour_of_the_language_is_traced() {
                let program = fs::read_to_string(repo("tests/programs/traces").join($tour)).unwrap();
                let Some(text) = traced($tour, &program, &[]) else { return };
                let (_, table) = text.split_once("step by step:").unwrap_or_else(|| panic!("{text}"));
                insta::assert_snapshot!("tour", table);
            }

            #[test]
            #[ignore = "slow, so .ci/full runs it"]
            fn an_endless_loop_is_named() {
                let flags = ["--json", "--time-limit=0.5"];
                let Some(text) = traced($tour, &around($tour, $endless), &flags) else { return };
                let location = &parsed(&text)["locations"][0];
                assert_eq!(location["evidence"], "loop");
                assert_eq!(location["message"], "This loop never ends. In its condition, `n` gets stuck at 3.");
            }

            #[test]
            fn a_crash_has_its_values() {
                let Some(text) = traced($tour, &around($tour, $crash), &[]) else { return };
                assert_says(&text, $values);
            }
        }
    )*};
}

in_each_language! {
    python: "tour.py", "n = 12\nwhile n > 1:\n    if n % 2 == 0: n //= 2",
        "i = 2\nprint(a[i + 1])" => "line 3, `a` was `[2, -1, 5]` (length 3), `i` was 2 and `i + 1` was 3.";
    javascript: "tour.js", "let n = 12\nwhile (n > 1) if (n % 2 == 0) n /= 2",
        "let i = 3\nconsole.log(a[i].toFixed())" => "line 3, `a` was `[2, -1, 5]` (length 3) and `i` was 3.";
    java: "Tour.java", "int n = 12;\nwhile (n > 1) if (n % 2 == 0) n /= 2;",
        "String word = \"1 2\";\nInteger.parseInt(word);" => "line 3, `word` was `\"1 2\"`.";
    csharp: "Tour.cs", "int n = 12;\nwhile (n > 1) if (n % 2 == 0) n /= 2;",
        "int i = 0;\nwhile (a[i] != 7) i++;" => "line 3, `a` was `[2, -1, 5]` (length 3) and `i` was 3.";
    c: "tour.c", "volatile int n = 12;\nwhile (n > 1) if (n % 2 == 0) n /= 2;",
        "char *volatile name = 0; int i = 1;\nreturn name[i] + a[0];" => "line 3, `name` was `NULL`, `i` was 1 and";
    cpp: "tour.cpp", "volatile int n = 12;\nwhile (n > 1) if (n % 2 == 0) n /= 2;",
        "int i = 3;\nreturn a.at(i);" => "line 4, `a` was `[2, -1, 5]` (length 3) and `i` was 3.";
    rust: "tour.rs", "let mut n = 12;\nwhile n > 1 { if n % 2 == 0 { n /= 2; } }",
        "let word = \"five\";\nlet n: i32 = word.parse().unwrap();" => "line 3, `word` was `\"five\"`.";
}

/// No small change repairs it.
const SUMS_THE_LOOP: &str = "n = int(input())
unused = 0
numbers = [int(word) for word in input().split()]
total = 0
for number in range(20):
    total += number
print(total, numbers[0])
print('done')
";

#[test]
fn without_a_repair_the_dozen_steps_to_the_wrong_output_appear() {
    let Some(text) = check("a.py", SUMS_THE_LOOP, INPUT, &["--json"]) else { return };
    let report = parsed(&text);
    let lines: Vec<&Value> = steps(&report).iter().map(|step| &step["line"]).collect();
    // Line 3 is long past, but one of the printed values comes from there.
    assert_eq!(json!(lines), json!([3, 6, 5, 6, 5, 6, 5, 6, 5, 6, 5, 6, 7]));
    assert_eq!(steps(&report)[0]["changes"], json!({ "numbers": "[2, -1, 5]" }));
    assert_eq!(steps(&report).last().unwrap()["output"], "190 2\n");

    let text = check("a.py", SUMS_THE_LOOP, INPUT, &[]).unwrap();
    assert_says(&text, "prints 190 2, expected 5 … Add --trace to see every step.");
    assert_eq!(steps(&parsed(&traced("a.py", SUMS_THE_LOOP, &["--json"]).unwrap())).len(), 46);
}

#[test]
fn a_repair_or_no_locate_leaves_the_table_out() {
    let smallest = "input()\nprint(min(map(int, input().split())))\n";
    for (program, flags) in [(smallest, &[][..]), (SUMS_THE_LOOP, &["--no-locate"])] {
        let Some(text) = check("a.py", program, INPUT, flags) else { return };
        assert!(text.contains("Wrong answer") && !text.contains("What the program did"), "{text}");
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_copy_that_prints_something_else_gives_no_table() {
    let program = "def depth(n):\n    try:\n        return depth(n + 1)\n    except RecursionError:\n        return n\nprint(depth(0))\n";
    let Some(text) = traced("a.py", program, &[]) else { return };
    assert_says(&text, "There is no step table, because the program did something else when");
    let report = parsed(&check("a.py", program, INPUT, &["--json"]).unwrap());
    assert!(report["failures"][0].get("trace").is_none(), "{report}");
}

#[test]
fn a_long_run_keeps_its_end_and_shows_the_gap() {
    let program = "total = 0\nfor n in range(50000):\n    total += n\nprint(total)\n";
    let Some(text) = traced("a.py", program, &["--json"]) else { return };
    let last = steps(&parsed(&text)).last().unwrap().clone();
    assert_eq!((&last["output"], &last["follows_gap"]), (&json!("1249975000\n"), &json!(true)));
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_loop_that_may_only_be_slow_is_not_called_endless() {
    let counts = "n = 0\nwhile n < 10**12:\n    n += 1\n";
    let ends_late =
        "n, done = 0, False\nwhile not done:\n    n += 1\n    if n > 10**12: done = True\n";
    let breaks_late = "n = 0\nwhile True:\n    n += 1\n    if n > 10**12: break\n";
    for program in [counts, ends_late, breaks_late] {
        let Some(text) = traced("a.py", program, &["--json", "--time-limit=0.5"]) else { return };
        assert_says(
            parsed(&text)["locations"][0]["message"].as_str().unwrap(),
            "may never end, or be too slow",
        );
    }
}

#[test]
fn a_loop_whose_condition_nothing_changes_is_endless_beside_its_repair() {
    let program = "input()\nwords = input().split()\nbest, i = -100, 0\nwhile i < len(words):\n    \
                   best = max(best, int(words[i]))\nprint(best)\n";
    let Some(text) = check("a.py", program, INPUT, &["--time-limit=0.5"]) else { return };
    assert_says(
        &text,
        "4 | while i < len(words): This loop never ends. In its condition, `i` never changes from 0",
    );
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn two_scanners_are_named_only_if_one_would_do() {
    let program = |reads: usize| {
        format!(
            "import java.util.Scanner;\nclass A {{ public static void main(String[] a) {{\n\
             int n = new Scanner(System.in).nextInt();\nScanner s = new Scanner(System.in);\n\
             for (int i = 0; i < {reads}; i++) n = s.nextInt();\nSystem.out.println(n);\n}} }}\n"
        )
    };
    for (reads, mistakes) in [(3, json!(["two-scanners"])), (900, json!([]))] {
        let Some(text) = traced("A.java", &program(reads), &["--json"]) else { return };
        assert_eq!(parsed(&text)["failures"][0]["mistakes"], mistakes);
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_classic_crash_is_named() {
    for (name, body, mistake) in [
        ("a.py", "print(int(input()))", "line-not-split"),
        ("a.py", "input()\ninput()", "reads-past-the-end"),
        ("a.py", "print(input() + 1)", "text-with-number"),
        ("a.py", "print(best)", "unknown-name"),
        ("a.py", "def down(n):\n    return down(n - 1) + 1\nprint(down(3))", "deep-recursion"),
        ("a.js", "console.log(a[3].length)", "missing-value"),
        ("A.java", "Integer.parseInt(\"2147483648\");", "number-too-large"),
        ("A.cs", "int.Parse(\"2147483648\");", "number-too-large"),
        ("a.cpp", "return a.at(3);", "index-out-of-range"),
        ("a.rs", "let _: i32 = \"2147483648\".parse().unwrap();", "number-too-large"),
    ] {
        let Some(text) = traced(name, &around(name, body), &["--json"]) else { continue };
        assert_eq!(parsed(&text)["failures"][0]["mistakes"], json!([mistake]), "{body}");
    }
}

#[test]
fn a_test_of_calls_is_traced_up_to_its_wrong_value() {
    let reference = ("reference.py", "def twice(n):\n    return 2 * n\n");
    let example =
        [("examples/1.in", "twice(1)\ntwice(3)\ntwice(4)\n"), ("examples/1.out", "2\n6\n8\n")];
    let settings = ("exercise.toml", "calls = true\n");
    let Some(desk) = Desk::with(&[settings, reference, example[0], example[1]]) else { return };
    let program = "def twice(n):\n    print('at', n)\n    return n + 1\nprint(twice(7))\n";
    let text = desk.check(program, &["--trace"]).stdout;
    assert_says(
        &text,
        "returns 2 1 def twice(n): 3 2 print('at', n) prints at 3 3 return n + 1 returns 4, expected 6",
    );
    assert!(text.trim_end().ends_with("expected 6"), "{text}");
}

#[test]
fn ignored_prompts_are_no_output_of_a_step() {
    let Some(desk) = Desk::with(&[("exercise.toml", "prompts = \"ignore\"\n")]) else { return };
    let report = json(&desk.check(
        "n = input('Count: ')\nprint('Numbers:')\ninput()\nprint(n)\n",
        &["--trace", "--json"],
    ));
    let outputs: Vec<&Value> = steps(&report).iter().map(|step| &step["output"]).collect();
    assert_eq!(json!(outputs), json!(["", "", "", "3\n"]));
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_driver_files_a_function_form_and_several_files_are_traced() {
    let Some(desk) = Desk::with(&[]) else { return };
    desk.write("two/main.py", "import part\ninput()\nprint(part.first(input()))\n");
    desk.write("two/part.py", "def first(line):\n    return line[0]\n");
    desk.write("form.js", "function solve(lines) {\n  console.log(lines[0]);\n}\nsolve(['9']);\n");
    desk.write("digits.c", "int digit_sum(int n) {\n    return n;\n}\n");
    desk.write(
        "files.py",
        "import sys\nopen('out.txt', 'w').write('x')\nprint('no', end='')\nsys.exit(1)\n",
    );
    for (name, exercise, step) in [
        ("two/main.py", "task".into(), "part.py:2 return line[0] returns '4'"),
        ("form.js", "task".into(), "2 console.log(lines[0]); prints 3, expected 7"),
        ("digits.c", sample("digit-sum"), "2 return n; returns"),
        ("files.py", sample("pass-list"), "prints no"),
    ] {
        // Without a sandbox, a program that opens files is not traced.
        if has_toolchain(name) && (name != "files.py" || cfg!(target_os = "linux")) {
            let text = desk
                .run(&["check", name, "--exercise", &exercise, "--trace", "--no-locate"])
                .stdout;
            assert_says(&text, step);
        }
    }
}

#[test]
fn a_game_of_turns_is_traced() {
    let Some(desk) = Desk::empty() else { return };
    desk.write(
        "rps.py",
        "turn = 0\nwhile True:\n    turn += 1\n    print('Your move', flush=True)\n    input()\n",
    );
    let text = desk.run(&["check", "rps.py", "--game=rps", "--trace", "--no-locate"]).stdout;
    assert_says(&text, "prints Your move");
}

#[test]
fn a_value_stays_text_in_a_terminal_and_on_a_page() {
    let program = "tag = '<b>\\x1b[2J\\x02`'\nprint(len(tag), 'a', 'b')\n";
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE]) else { return };
    assert_says(&desk.check(program, &["--trace"]).stdout, r"'<b>\x1b[2J\x02`' 2 print");
    desk.write("class/ana/a.py", program);
    desk.run(&["grade", "class", "--exercise", "task", "--feedback", "pages"]);
    let page = desk.read("pages/ana.html");
    assert!(page.contains("<td>&#39;&#60;b&#62;") && !page.contains("<b>"), "{page}");
}

#[test]
fn steps_that_a_crash_or_an_error_cuts_short_keep_their_order() {
    let program = "int zero(void) { return 0; }\nint main(void) {\n    volatile int n = 7;\n    \
                   *(volatile int *)0 = n + zero();\n    return 0;\n}\n";
    let caught =
        "def fails():\n    int('x')\ntry:\n    fails()\nexcept ValueError:\n    pass\nprint(0)\n";
    for (name, program, lines) in
        [("a.c", program, json!([3, 1, 1, 4])), ("a.py", caught, json!([1, 2, 4, 6, 7]))]
    {
        let Some(text) = traced(name, program, &["--json"]) else { continue };
        let report = parsed(&text);
        assert_eq!(Value::from_iter(steps(&report).iter().map(|it| it["line"].clone())), lines);
    }
}

#[test]
fn of_several_failures_the_one_without_a_name_gets_the_table() {
    let settings = ("exercise.toml", "calls = true\n");
    let tests = [
        ("examples/1.in", "cube(0)\n"),
        ("examples/1.out", "0\n"),
        ("examples/2.in", "cube(12)\n"),
        ("examples/2.out", "1728\n"),
    ];
    let reference = ("reference.py", "def cube(n):\n    return n**3\n");
    let Some(desk) = Desk::with(&[&[settings, reference], &tests[..]].concat()) else { return };
    desk.write("a.py", "def cube(n):\n    for _ in range(n):\n        return 'big'\n");
    let text = desk.run(&["check", "a.py", "--exercise=task"]).stdout;
    assert_says(&text, "ends without returning a value");
    assert_says(&text, "What the program did with the input `cube(12)`:");
}

#[test]
fn a_crash_in_a_statement_of_several_lines_has_one_line_number() {
    let Some(text) = traced("a.py", &around("a.py", "print(a[0],\n      a[3])"), &[]) else {
        return;
    };
    assert_says(&text, "(a.py, line 3)");
    assert_says(&text, "Just before the crash on line 3");
}
