//! The inputs at which the reference changes its rule are in every check.

use crate::desk::*;

const BILL: &str = "units, member = int(input()), input()
cost = 5 * units if units <= 100 else 500 + 7 * (units - 100)
print(cost - 100 if member == 'yes' and cost >= 1000 else cost)";

const TRIP: &str = "budget = float(input())
cost = sum(float(input()) for _ in range(int(input()))) * 1.5 + 123.45
print('Enough' if budget >= round(cost, 2) else 'Not enough')";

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

#[test]
fn a_budget_that_is_just_enough_is_tried() {
    let Some(desk) = Desk::with(&[
        ("examples/1.in", "500\n1\n20\n"),
        ("examples/1.out", "Enough\n"),
        ("input.txt", "{0.00..100000.00}\n{n: 1..9}\nrepeat n:\n  {1..500}\n"),
        ("reference.py", TRIP),
    ]) else {
        return;
    };
    assert_eq!(desk.report(&TRIP.replace(">=", ">"))["failures"][0]["actual"], "Not enough\n");
}
