//! The inputs at which the reference changes its rule are in every check.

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
