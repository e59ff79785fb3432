//! Programs that are right but too slow, and programs that cannot use a warm worker.

use serde_json::Value;

use crate::common::has_toolchain;
use crate::desk::*;

/// The numbers from 1 to `n`, added up. No language can count to the largest in time.
const TRIANGLE: [(&str, &str); 4] = [
    ("examples/1.in", "3\n"),
    ("examples/1.out", "6\n"),
    ("input.txt", "{1..3000000000}\n"),
    ("reference.py", "n = int(input())\nprint(n * (n + 1) // 2)\n"),
];

fn is_told_of_its_slow_code(name: &str, program: &str, line: usize, what: &str) {
    let Some(desk) = Desk::with(&TRIANGLE).filter(|_| has_toolchain(name)) else { return };
    desk.write(name, program);
    let report: Value =
        json(&desk.run(&["check", name, "--exercise=task", "--time-limit=1", "--json"]));
    assert_eq!(report["verdict"], "time_limit", "{report}");
    assert_says(
        &report["failures"][0]["notes"].to_string(),
        "was right in every test that it finished",
    );
    assert_says(&report["failures"][0]["notes"].to_string(), "It finishes in time with the input");
    // Without a sandbox, these copies may not be allowed to run.
    if cfg!(target_os = "linux") {
        let location = &report["locations"][0];
        assert_eq!(
            (&location["evidence"], &location["line"]),
            (&"loop".into(), &line.into()),
            "{report}"
        );
        assert_says(location["message"].as_str().unwrap(), &format!("This {what} takes the time."));
    }
}

macro_rules! slow {
    ($($(#[$mark:meta])* $test:ident: $name:literal, $program:literal => $what:literal on $line:literal;)*) => {$(
        #[test]
        $(#[$mark])*
        fn $test() {
            is_told_of_its_slow_code($name, $program, $line, $what);
        }
    )*};
}

slow! {
    #[ignore = "slow, so .ci/full runs it"]
    python_after_a_long_loop_that_ends: "a.py", "n = int(input())\nfor i in range(3000):\n    total = 0
for i in range(1, n + 1):\n    total += i\nprint(total)" => "loop" on 4;
    #[ignore = "slow, so .ci/full runs it"]
    python_in_its_library: "a.py", "n = int(input())\nfor i in range(3000):\n    total = 0
print(sum(range(n + 1)))" => "line" on 4;
    python_recursion: "a.py", "n = int(input())\ndef add(a, b):\n    m = (a + b) // 2
    return a if a == b else add(a, m) + add(m + 1, b)\nprint(add(1, n))" => "function" on 2;
    #[ignore = "slow, so .ci/full runs it"]
    javascript: "a.js", "const n = Number(require('fs').readFileSync(0, 'utf8'));\nlet total = 0n;
for (let i = 1n; i <= n; i++) total += i;\nconsole.log(String(total));" => "loop" on 3;
    c: "a.c", "#include <stdio.h>\nint main(void) { long long read, total = 0; scanf(\"%lld\", &read); volatile long long n = read;
for (long long i = 1; i <= n; i++) total += i * n / n;\nprintf(\"%lld\", total); }" => "loop" on 3;
    #[ignore = "slow, so .ci/full runs it"]
    rust: "a.rs", "fn main() { let n: u64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
let mut total = 0;\nfor i in 1..=n { total += i * std::hint::black_box(n) / n; }\nprintln!(\"{total}\"); }" => "loop" on 3;
    #[ignore = "slow, so .ci/full runs it"]
    java: "A.java", "class A { public static void main(String[] a) { long n = new java.util.Scanner(System.in).nextLong(), total = 0;
for (long i = 1; i <= n; i++) total += i * n / n;\nSystem.out.println(total); } }" => "loop" on 2;
    #[ignore = "slow, so .ci/full runs it"]
    csharp: "a.cs", "long n = long.Parse(Console.ReadLine()), total = 0;
for (long i = 1; i <= n; i++) total += i * n / n;\nConsole.WriteLine(total);" => "loop" on 2;
}

#[test]
fn a_long_right_answer_that_comes_too_slowly_is_no_endless_printing() {
    let answer = "a line of the answer\n".repeat(40_000);
    let Some(desk) = Desk::with(&[("examples/1.in", "40000\n"), ("examples/1.out", &answer)])
    else {
        return;
    };
    // It goes by its own clock, so that it is as slow on every machine.
    desk.write(
        "a.py",
        "import time\nfor i in range(int(input())):
    while time.process_time() < i / 10_000: pass\n    print('a line of the answer', flush=True)",
    );
    let flags = ["check", "a.py", "--exercise=task", "--time-limit=1", "--no-locate", "--json"];
    assert_eq!(json(&desk.run(&flags))["verdict"], "time_limit");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_program_without_a_worker_has_its_first_failure_told_at_once_and_still_gets_its_line() {
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE]) else { return };
    // A worker cannot tell when Python would call this.
    desk.write("a.py", format!("class A:\n    def __del__(self): pass\n{STARTS_AT_ZERO}"));
    let finished = desk.run(&["check", "a.py", "--exercise=task"]);
    assert!(finished.stderr.starts_with("✗ Wrong answer with the input `"), "{finished:?}");
    assert_says(
        &finished.stdout,
        "did not run all 640 tests, because this program takes a long time to start",
    );
    if cfg!(target_os = "linux") {
        assert_says(&finished.stdout, "Look at line 4 of a.py");
        assert_says(&finished.stdout, "makes all 640 tests pass");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_is_slow_on_every_input_still_gets_a_line_that_needs_its_own_build() {
    let files = [("examples/1.in", "100000\n"), ("examples/1.out", "10000000000\n")];
    let Some(desk) = Desk::with(&files).filter(|_| has_toolchain("a.c")) else { return };
    let program = "#include <stdio.h>\n#include <time.h>\nint main(void) {\nint n;
while (clock() < CLOCKS_PER_SEC / 5) {}\nscanf(\"%d\", &n);\nprintf(\"%d\", n * n);\n}";
    desk.write("a.c", program);
    let report = json(&desk.run(&["check", "a.c", "--exercise=task", "--json"]));
    let [location] = &report["locations"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(
        (&location["evidence"], &location["line"]),
        (&"repair".into(), &4.into()),
        "{report}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_loop_that_reads_a_long_list_is_not_blamed() {
    let Some(desk) = Desk::with(&[
        ("examples/1.out", "3\n"),
        ("input.txt", "{n: 1..40000}\n{-10^9..10^9 x n}\n"),
        ("reference.py", "input()\nprint(len(set(input().split())))\n"),
    ]) else {
        return;
    };
    let program = "input()\nnumbers, seen = [], []\nfor word in input().split():\n    numbers.append(int(word))
for x in numbers:\n    if x not in seen:\n        seen.append(x)\nprint(len(seen))";
    desk.write("a.py", program);
    let report = json(&desk.run(&["check", "a.py", "--exercise=task", "--time-limit=1", "--json"]));
    assert_eq!(report["locations"][0]["line"], 5, "{}", report["locations"]);
}
