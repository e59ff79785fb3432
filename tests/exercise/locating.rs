//! The faulty line, in a program for a teacher's exercise.

use serde_json::Value;

use crate::desk::{DESCRIPTION, Desk, REFERENCE, assert_says, json};

const LARGEST: &str = "input()
numbers = [int(word) for word in input().split()]
best = numbers[0]
for number in numbers:
    if number > best:
        best = number
print(best)
";

fn located(desk: &Desk, name: &str, program: &str) -> Value {
    desk.write(name, program);
    json(&desk.run(&["check", name, "--exercise", "task", "--json", "--reveal"]))
}

fn lines(report: &Value) -> Vec<u64> {
    let locations = report["locations"].as_array().unwrap().iter();
    let repairs = locations.filter(|location| location["evidence"] == "repair");
    repairs.map(|location| location["line"].as_u64().unwrap()).collect()
}

#[test]
fn two_faults_are_proved_on_generated_tests() {
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE]) else { return };
    let program = LARGEST.replace("> best", "< best").replace("print(best)", "print(best + 1)");
    let report = located(&desk, "student.py", &program);
    assert_eq!(lines(&report), [5, 7], "{report}");
    assert!(report.get("search_note").is_none(), "{report}");
}

#[test]
fn with_one_example_a_repair_is_called_a_guess() {
    let Some(desk) = Desk::with(&[]) else { return };
    let one_fault = LARGEST.replace("> best", "< best");
    let report = located(&desk, "student.py", &one_fault);
    assert_eq!(lines(&report), [5], "{report}");
    assert_says(
        report["search_note"].as_str().unwrap(),
        "can only guess where the mistake is, because the right output is known for only 1 test",
    );

    let two_faults = one_fault.replace("input()\n", "print(input())\n");
    let report = located(&desk, "student.py", &two_faults);
    assert!(report.get("repair").is_none(), "{report}");
}

#[test]
fn a_type_that_is_too_narrow_is_found_in_c() {
    let files = [
        ("examples/1.in", "2 3\n"),
        ("examples/1.out", "6\n"),
        ("input.txt", "{1..1000000} {1..1000000}\n"),
        ("reference.py", "a, b = map(int, input().split())\nprint(a * b)\n"),
    ];
    let Some(desk) = Desk::with(&files).filter(|_| crate::common::has("gcc")) else { return };
    let program = "#include <stdio.h>
int main(void) {
    int a, b;
    scanf(\"%d %d\", &a, &b);
    printf(\"%d\\n\", a * b);
}
";
    let report = located(&desk, "student.c", program);
    assert_eq!(lines(&report), [3], "{report}");
    assert_says(report["locations"][0]["message"].as_str().unwrap(), "this declaration");
}

#[test]
fn a_loop_that_runs_the_wrong_way_is_found_in_c() {
    let files = [
        ("examples/1.in", "2\n"),
        ("examples/1.out", "2\n1\n"),
        ("input.txt", "{1..100}\n"),
        ("reference.py", "print(*range(int(input()), 0, -1), sep='\\n')\n"),
    ];
    let Some(desk) = Desk::with(&files).filter(|_| crate::common::has("gcc")) else { return };
    let program = "#include <stdio.h>
int main(void) {
    int n;
    scanf(\"%d\", &n);
    for (int i = 1; i <= n; i++)
        printf(\"%d\\n\", i);
}
";
    let report = located(&desk, "student.c", program);
    assert_eq!(lines(&report), [5], "{report}");
    assert_says(report["locations"][0]["message"].as_str().unwrap(), "this loop");
}

#[test]
fn a_row_that_is_taken_for_a_column_is_found() {
    let right = "table = [input().split(), input().split()]
for row in range(2):
    for column in range(2):
        print(table[row][column])
";
    let files = [
        ("examples/1.in", "1 2\n3 4\n"),
        ("examples/1.out", "1\n2\n3\n4\n"),
        ("input.txt", "{1..99 x 2}\n{1..99 x 2}\n"),
        ("reference.py", right),
    ];
    let Some(desk) = Desk::with(&files) else { return };
    let report = located(&desk, "student.py", &right.replace("[row][column]", "[column][row]"));
    assert_eq!(report["repair"], right, "{report}");
}
