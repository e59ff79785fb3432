//! A half may be rounded either way, whatever the reference's language, and nothing else may differ.

use crate::common::has_toolchain;
use crate::desk::*;

/// An eighth of a number to two places, and half of it to none.
const FILES: [(&str, &str); 3] =
    [("examples/1.in", "8\n"), ("examples/1.out", "1.00 4\n"), ("input.txt", "{0..24}\n")];
const PYTHON: &str = "n = int(input())\nprint(f'{n / 8:.2f}', round(n / 2))";
const JAVASCRIPT: &str = "const n = +require('fs').readFileSync(0, 'utf8');
console.log((n / 8).toFixed(2), Math.round(n / 2));";

/// A student's program that adds these to the two values before it cuts them.
fn cutting_after(first: &str, second: &str) -> String {
    format!(
        "n = int(input())\nprint('%.2f' % (int(n * 12.5 + {first}) / 100), int(n / 2 + {second}))"
    )
}

fn assert_allows_either_way(name: &str, reference: &str) {
    let desk = Desk::with(&[&FILES[..], &[(name, reference)]].concat());
    let Some(desk) = desk.filter(|_| has_toolchain(name)) else { return };
    for (first, second) in [("0.5", "0"), ("0", "0.5")] {
        assert_eq!(desk.verdict(&cutting_after(first, second)), "accepted", "{reference}");
    }
    // It goes up where there is no half, too.
    assert_eq!(desk.report(&cutting_after("1", "0"))["failures"][0]["input"], "0\n");
}

#[test]
fn in_python() {
    assert_allows_either_way("reference.py", PYTHON);
    let older_ways = "from __future__ import annotations\ntype = abs = int(input())\n\
                      print('%.2f' % (abs / 8,), '{x:.0f}'.format(x=type / 2))";
    assert_allows_either_way("reference.py", older_ways);
}

#[test]
fn in_javascript() {
    assert_allows_either_way("reference.js", JAVASCRIPT);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn in_java() {
    let text = r#"public class Main { public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.printf("%.2f%c%d%s", n / 8.0, ' ', Math.round(n / 2f), args.length > 0 ? null : ""); } }"#;
    assert_allows_either_way("reference.java", text);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn in_csharp() {
    let text = r#"using System; int n = int.Parse(Console.ReadLine());
        Console.WriteLine($"{n / 8.0:F2} " + Math.Round(n / 2m).ToString("F0"));"#;
    assert_allows_either_way("reference.cs", text);
}

#[test]
fn in_c() {
    let text = "#include <math.h>\n#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);
        char gap[] = \" \"; printf(\"%.2f%s%d\", n / 8.0f, gap, (int)round(n / 2.0)); }";
    assert_allows_either_way("reference.c", text);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn in_cpp() {
    let text = "#include <cmath>\n#include <iomanip>\n#include <iostream>\nusing namespace std;
        int main() { int n; cin >> n; const double half = n / double(1 << 1);
        cout << fixed << setprecision(2) << n / 8.0 << ' ' << lround(half) << std::endl; }";
    assert_allows_either_way("reference.cpp", text);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn in_rust() {
    let text = r#"fn main() {
        let n: f64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        let eighth = n / 8.0;
        if n < 12.0 { println!("{eighth:.2} {}", (n / 2.0).round()); }
        else { println!("{}{:.2} {:.0}", "", n / 8.0, n / 2.0); } }"#;
    assert_allows_either_way("reference.rs", text);
}

#[test]
fn an_answer_must_still_be_formatted_and_a_report_never_points_at_a_half() {
    let Some(desk) = Desk::with(&[&FILES[..], &[("reference.py", PYTHON)]].concat()) else {
        return;
    };
    let unformatted = desk.report("n = int(input())\nprint(n / 8, round(n / 2))");
    assert_eq!(unformatted["failures"][0]["expected"], "0.00 0\n");

    desk.write("own.in", "1\n");
    let report = json(&desk.check("print('0.13 7')", &["--input", "own.in", "--json"]));
    assert_eq!(report["failures"][0]["expected"], "0.13 0\n");
    let verified = desk.run(&["verify", "task"]).stdout;
    assert_says(&verified, "In 12 tests, reference.py rounds a half");
    assert!(!verified.contains("tolerance"), "{verified}");
}

#[test]
fn a_reference_that_spells_out_its_rounding_is_held_to_it() {
    let half_up = "print(int(int(input()) / 2 + 0.5))";
    let files = [("examples/1.out", "4\n"), ("reference.py", half_up)];
    let Some(desk) = Desk::with(&[&FILES[..], &files].concat()) else { return };
    assert_eq!(desk.report("print(round(int(input()) / 2))")["failures"][0]["input"], "1\n");
}

#[test]
fn an_example_a_handout_and_an_export_fail_no_language_either() {
    let files = [("reference.py", PYTHON), ("examples/2.in", "5"), ("examples/2.out", "0.63 3")];
    let Some(desk) = Desk::with(&[&FILES[..], &files].concat()) else { return };
    for format in ["turnwise", "oj"] {
        let export =
            desk.run(&["export", "--exercise", "task", "--format", format, "--out", format]);
        assert_eq!(export.code, Some(0), "{export:?}");
    }
    for program in [PYTHON, &cutting_after("0.5", "0.5")] {
        desk.write("student.py", program);
        assert_eq!(desk.run(&["check", "student.py", "--exercise", "turnwise"]).code, Some(0));
    }
    let tests = std::fs::read_dir(desk.path("oj/test")).unwrap().map(|file| file.unwrap().path());
    let inputs = tests.filter(|path| path.extension().unwrap() == "in");
    let number = |path| std::fs::read_to_string(path).unwrap().trim().parse::<u8>().unwrap();
    let (odd, even): (Vec<u8>, Vec<u8>) = inputs.map(number).partition(|number| number % 2 == 1);
    assert_eq!((odd, even.len()), (vec![5], 13));
}
