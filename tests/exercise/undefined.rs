//! Undefined behaviour in C and C++.

use serde_json::{Value, json};

use crate::common::has_toolchain;
use crate::desk::*;

/// The largest of up to 20 numbers.
const LARGEST: &str = r#"#include <stdio.h>
int main() {
    int n, a[20];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    int best = a[0];
    for (int i = 0; i < n; i++)
        if (a[i] > best) best = a[i];
    printf("%d\n", best);
}
"#;

impl Desk {
    /// `None` if the program's language is not installed.
    fn report_on(&self, name: &str, program: &str, flags: &[&str]) -> Option<Value> {
        has_toolchain(name).then(|| {
            self.write(name, program);
            json(&self.run(&[&["check", name, "--exercise", "task", "--json"], flags].concat()))
        })
    }
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(LARGEST.into(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

fn report(name: &str, edits: &[(&str, &str)], flags: &[&str]) -> Option<Value> {
    Desk::with(&[DESCRIPTION, REFERENCE])?.report_on(name, &edited(edits), flags)
}

fn place(report: &Value) -> Value {
    json!([report["locations"][0]["line"], report["locations"][0]["evidence"]])
}

const TOO_SMALL: (&str, &str) = ("int n, a[20];", "int n; static int a[19];");

#[test]
fn a_write_past_an_array_fails_though_the_output_is_right() {
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE]) else { return };
    let program = edited(&[TOO_SMALL]);
    let Some(report) = desk.report_on("class/a.c", &program, &[]) else { return };
    let failure = &report["failures"][0];
    assert_eq!(failure["input"], format!("20\n{}\n", ["0"; 20].join(" ")));
    assert_eq!(failure["crash"], json!({ "message": "a write outside an array", "line": 5 }));
    assert_eq!((&report["verdict"], &report["warnings"]), (&json!("runtime_error"), &json!([])));

    desk.write("own.in", failure["input"].as_str().unwrap());
    let again = desk.report_on("class/a.c", &program, &["--input", "own.in"]).unwrap();
    assert_eq!(again["failures"][0]["crash"], failure["crash"]);
    let graded = json(&desk.run(&["grade", "class", "--exercise", "task", "--json"]));
    assert_eq!(graded["results"][0]["mark"], 85);
}

#[test]
fn a_write_is_found_behind_another_finding_and_before_a_global() {
    let edits = [
        ("int main() {", "int seen[200];\nint main() {"),
        ("int best = a[0];", "volatile int big = 2147483647, best = a[0]; big++; seen[n - 2]++;"),
    ];
    let Some(report) = report("a.c", &edits, &["--tests", "30"]) else { return };
    assert_eq!(report["failures"][0]["input"], "1\n0\n");
    assert_eq!(report["failures"][0]["crash"]["message"], "a write outside an array");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_write_past_a_vectors_size_fails() {
    let edits = [
        ("<stdio.h>", "<stdio.h>\n#include <vector>"),
        ("int n, a[20];", "int n; std::vector<int> a; a.reserve(20);"),
    ];
    let Some(report) = report("a.cpp", &edits, &["--tests", "10"]) else { return };
    assert_eq!(report["failures"][0]["crash"]["message"], "a write outside a container");
}

#[test]
fn a_variable_without_a_value_fails_at_its_declaration() {
    let edits =
        [("int n, a[20];", "int n, a[20];\n    int extra;"), ("\", best)", "\", best + extra)")];
    let Some(report) = report("a.c", &edits, &[]) else { return };
    assert_says(
        report["failures"][0]["notes"][0].as_str().unwrap(),
        "the value that `extra` (line 4) has",
    );
    assert_eq!(place(&report), json!([4, "repair"]));
}

#[test]
fn so_does_one_that_works_only_while_it_holds_garbage() {
    let edits = [
        ("int best = a[0];", "int best = a[0], is_ready;"),
        ("    printf", "    if (is_ready) printf"),
    ];
    let Some(report) = report("a.c", &edits, &[]) else { return };
    assert_eq!(
        (&report["verdict"], &report["failures"][0]["input"]),
        (&json!("wrong_answer"), &json!("1\n0\n"))
    );
    assert_eq!(place(&report), json!([6, "uninitialised"]));
}

#[test]
fn a_macro_that_looks_like_a_declaration_keeps_its_value() {
    let edits = [
        ("int main", "#define SHOW_ONE shown =\nint shown;\nint main"),
        ("    printf", "    SHOW_ONE best; printf"),
    ];
    let Some(report) = report("a.c", &edits, &["--tests", "30"]) else { return };
    assert_eq!(report["verdict"], "accepted");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn no_proved_repair_reads_past_an_array() {
    // The last run of numbers above 0 is lost, and `i <= n` would end it with the 0 after them.
    let program = r#"#include <stdio.h>
int t[20];
int main() {
    int n, run = 0, best = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &t[i]);
    for (int i = 0; i < n; i++) {
        if (t[i] > 0) run++;
        else {
            if (run > best) best = run;
            run = 0;
        }
    }
    printf("%d\n", best);
}"#;
    let reference = "input()\nsigns = ''.join('+' if int(x) > 0 else ' ' for x in input().split())\n\
                     print(max(map(len, signs.split()), default=0))";
    let files = [DESCRIPTION, ("examples/1.out", "1\n"), ("reference.py", reference)];
    let Some(desk) = Desk::with(&files) else { return };
    let Some(report) = desk.report_on("a.c", program, &["--reveal"]) else { return };
    let repaired = desk.report_on("b.c", report["repair"].as_str().unwrap(), &[]).unwrap();
    assert_eq!((&repaired["verdict"], &repaired["warnings"]), (&json!("accepted"), &json!([])));
}

#[test]
fn a_reference_with_undefined_behaviour_judges_nobody() {
    let Some(desk) = Desk::with(&[DESCRIPTION, ("reference.c", &edited(&[TOO_SMALL]))]) else {
        return;
    };
    if has_toolchain("reference.c") {
        assert_refused(&desk.check(RIGHT, &[]), "reference.c has undefined behaviour");
    }
}
