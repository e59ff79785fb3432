//! Padded numbers, and a fixed number of decimals.

use super::*;

const TIME: &str = "{00..23}:{00..59}";
const PRICE: &str = "{0.00..99.99 fixed}";

#[test]
fn spelled_numbers_are_written_read_and_shrunk() {
    assert_round_trips(&[
        TIME,
        PRICE,
        "{0001..9999}{01..12}{01..05|10..31}",
        "{m: 01..12} {m} {m..012} {01..100 x 0..3 distinct sorted}",
        "{a: 00.0..20.0 step 0.5 fixed x 1..3} {item of a} {sum(a) fixed} {-9.99..9.99 fixed}",
    ]);
    assert_shrinks(TIME, |words| number(&words[0][3..]) >= 7.0, "00:07");
    assert_shrinks(PRICE, |words| number(words[0]) >= 12.5, "12.50");
}

#[test]
fn a_number_keeps_its_spelling_wherever_it_is_used() {
    assert_eq!(parse("{08..10}").tiny(), ["08\n", "09\n", "10\n"]);
    assert_eq!(parse("{m: 07} {m} {m + 1}\nrequire m == 7").tiny(), ["07 07 8\n"]);
    assert_eq!(parse("{p: 2.50 fixed} {p} {2 * p fixed}").tiny(), ["2.50 2.50 5.00\n"]);
    assert_eq!(raised(TIME, "01:02"), ["23:02\n", "01:59\n"]);
    assert_eq!(raised("{0.00..5.00 fixed}", "0.00"), ["5.00\n"]);
}

#[test]
fn another_spelling_does_not_fit() {
    assert_misfits(&[
        (TIME, "8:05", "a whole number from 00 to 23 (write this one as `08`), found `8:05`"),
        (TIME, "008:05", "(write this one as `08`)"),
        (PRICE, "12.5", "from 0.00 to 99.99 with exactly 2 decimals (write this one as `12.50`)"),
        (PRICE, "12.505", "with exactly 2 decimals, found `12.505`"),
    ]);
    assert_refused(&[
        ("{1..9 fixed}", "line 1: `fixed` needs a range with decimals"),
        ("{000000000000000000001..9}", "line 1: a number may have 20 digits"),
    ]);
}
