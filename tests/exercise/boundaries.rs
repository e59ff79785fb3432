//! The inputs at which the reference changes its rule, or its mutants go wrong, are in every check.

use crate::desk::*;

const BILL: &str = "units, member = int(input()), input()
cost = 5 * units if units <= 100 else 500 + 7 * (units - 100)
print(cost - 100 if member == 'yes' and cost >= 1000 else cost)";

#[test]
fn a_limit_that_is_wrong_for_one_input_in_two_thousand_is_found() {
    let Some(desk) = Desk::with(&[
        ("examples/1.in", "150\nno\n"),
        ("examples/1.out", "850\n"),
        ("input.txt", "{0..1000}\n{yes|no}\n"),
        ("reference.py", BILL),
    ]) else {
        return;
    };
    assert_eq!(desk.report(&BILL.replace("1000", "1010"))["failures"][0]["input"], "172\nyes\n");
}

fn trip(cost: &str, comparison: &str) -> String {
    format!(
        "budget = float(input())\nprice = sum(int(input()) for _ in range(int(input())))\n\
         print('Enough' if budget {comparison} {cost} else 'Not enough')"
    )
}

fn desk_for(budget: &str, reference: &str) -> Option<Desk> {
    Desk::with(&[
        ("examples/1.in", "5000\n1\n700\n"),
        ("examples/1.out", "Enough\n"),
        ("input.txt", &format!("{{{budget}}}\n{{n: 1..9}}\nrepeat n:\n  {{601..999}}\n")),
        ("reference.py", reference),
    ])
}

#[test]
fn a_budget_that_is_just_enough_is_tried() {
    let whole = |comparison| trip("3 * price + 17", comparison).replace("float", "int");
    let Some(desk) = desk_for("0..100000", &whole(">=")) else { return };
    assert_eq!(desk.report(&whole(">"))["failures"][0]["actual"], "Not enough\n");
}

#[test]
fn but_not_where_floating_point_would_decide() {
    // 700 * 1.1 is a little more than 770.
    let Some(desk) = desk_for("0.00..99999.99", &trip("price * 1.1", ">=")) else { return };
    assert_eq!(desk.verdict(&trip("price * 11 / 10", ">=")), "accepted");
    assert_eq!(desk.verdict(&trip("price * 1.1 + 0.05", ">=")), "wrong_answer");
}

/// The delivery is free from a total that no number of the input shows.
const BASKET: &str = "total = 0
for _ in range(int(input())):
    total += int(input())
print(total if total >= 7321 else total + 490)";

fn basket(prices: &str, reference: &str) -> Option<Desk> {
    Desk::with(&[
        ("examples/1.in", "1\n1000\n"),
        ("examples/1.out", "1490\n"),
        ("input.txt", &format!("{{n: 1..9}}\nrepeat n:\n  {{{prices}}}\n")),
        ("reference.py", reference),
    ])
}

#[test]
fn a_total_that_is_just_at_the_limit_is_found_by_the_references_mutants() {
    let Some(desk) = basket("1000..3000", BASKET) else { return };
    assert_eq!(desk.report(&BASKET.replace(">=", ">"))["failures"][0]["expected"], "7321\n");
    assert_eq!(desk.report(&BASKET.replace("7321", "7320"))["failures"][0]["actual"], "7320\n");
}

#[test]
fn an_export_has_the_inputs_that_catch_the_mutants() {
    let Some(desk) = basket("1000..3000", BASKET) else { return };
    let exported = desk.run(&["export", "--exercise", "task", "--format", "oj", "--out", "out"]);
    assert_eq!(exported.code, Some(0), "{exported:?}");
    let files = walkdir::WalkDir::new(desk.path("out")).into_iter().map(Result::unwrap);
    let answers = files.filter(|it| it.path().extension().is_some_and(|it| it == "out"));
    let answers = Vec::from_iter(answers.map(|it| std::fs::read_to_string(it.path()).unwrap()));
    assert!(answers.contains(&"7321\n".into()) && answers.contains(&"7810\n".into()));
}

#[test]
fn a_total_of_decimals_is_tried_near_the_limit_but_not_at_it() {
    let program = |sum: &str, limit: &str| {
        format!(
            "prices = [float(input()) for _ in range(int(input()))]\n\
             print('free' if {sum} >= {limit} else 1490)"
        )
    };
    let Some(desk) = basket("1000.00..3000.00", &program("sum(prices) * 1.1", "8053.1")) else {
        return;
    };
    // Exact, and on the other side at the limit itself: the reference may go either way there.
    let cents = "sum(round(100 * price) for price in prices)";
    assert_eq!(desk.verdict(&program(cents, "732100")), "accepted");
    assert_eq!(desk.verdict(&program(cents, "732101")), "accepted");
    assert_eq!(desk.verdict(&program(cents, "732105")), "wrong_answer");
}

#[test]
fn a_rare_input_on_which_the_reference_crashes_is_not_added() {
    let reference = format!("{BASKET}\nif total == 7321: print([][0])");
    let Some(desk) = basket("1000..3000", &reference) else { return };
    assert_eq!(desk.verdict(BASKET), "accepted");
}
