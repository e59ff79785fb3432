//! Comparison of outputs whose order or last decimals may differ.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;

use super::values::{self, Token};
use crate::exercise::Tolerances;
use crate::interface::transcript::{CALL, PRINTED, error_kinds, error_name};
use crate::text::regex;

/// By how much a decimal in a function's result may always be off: outright, or as a share.
const LAST_DIGITS: (f64, f64) = (1e-12, 1e-9);

/// It takes a date such as `12.05.2020` whole, which then is no decimal and has to be equal.
pub static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"-?[0-9]+(\.[0-9]+)*([eE][-+]?[0-9]+)?").expect("the pattern is valid")
});

/// Whether two lines, or two words, count as the same.
pub fn are_alike(tolerances: Tolerances, expected: &str, actual: &str) -> bool {
    let is_result = |line: &str| [CALL, PRINTED, "|"].iter().all(|it| !line.starts_with(it));
    are_alike_as_text(tolerances, expected, actual)
        || tolerances.calls.is_some()
            && is_result(expected)
            && is_result(actual)
            && are_same_result(tolerances, expected, actual)
}

/// Each is a value or an error.
fn are_same_result(tolerances: Tolerances, expected: &str, actual: &str) -> bool {
    if let (name @ Some(_), _) | (name, Some(_)) = (error_name(expected), error_name(actual)) {
        let [one, other] = [expected, actual].map(|it| it.split_once(": ").unwrap_or_default().1);
        return error_kinds(actual).any(|kind| Some(kind) == name)
            && (!tolerances.error_messages || are_alike_as_text(tolerances, one, other));
    }
    // The reference's class does not say how to show it, but a student's may.
    if regex!(r"^<[\w.]+ object>$").is_match(expected) {
        return !regex!(r#"^(['"(\[{\d-]|True$|False$)"#).is_match(actual);
    }
    let for_numbers = Tolerances {
        tolerance: tolerances.tolerance.max(LAST_DIGITS.0),
        relative_tolerance: tolerances.relative_tolerance.max(LAST_DIGITS.1),
        ..tolerances
    };
    let are_same = |pair: (&Token, &Token)| match pair {
        (Token::Number(one), Token::Number(other)) => are_close(for_numbers, one, other),
        (Token::Text(one), Token::Text(other)) => are_alike_as_text(tolerances, one, other),
        (Token::Other(one), Token::Other(other)) => one == other,
        _ => false,
    };
    match [expected, actual].map(|value| values::tokens(value, tolerances.any_order)) {
        [Some(one), Some(other)] => {
            one.len() == other.len() && one.iter().zip(&other).all(are_same)
        }
        _ => false,
    }
}

fn folded(tolerances: Tolerances, text: &str) -> Cow<'_, str> {
    if tolerances.ignore_case { text.to_lowercase().into() } else { text.into() }
}

fn are_alike_as_text(tolerances: Tolerances, expected: &str, actual: &str) -> bool {
    let (expected, actual) = (&*folded(tolerances, expected), &*folded(tolerances, actual));
    if expected == actual || !tolerances.has_tolerance() {
        return expected == actual;
    }
    let mut numbers = NUMBER.find_iter(expected).zip(NUMBER.find_iter(actual));
    NUMBER.split(expected).eq(NUMBER.split(actual))
        && numbers
            .all(|(expected, actual)| are_close(tolerances, expected.as_str(), actual.as_str()))
}

fn are_close(tolerances: Tolerances, expected: &str, actual: &str) -> bool {
    let is_decimal = |number: &str| number.contains(['.', 'e', 'E']);
    if expected == actual || !is_decimal(expected) && !is_decimal(actual) {
        return expected == actual;
    }
    let (Ok(expected), Ok(actual)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
        return false;
    };
    let allowed = tolerances.tolerance.max(tolerances.relative_tolerance * expected.abs());
    // In binary, 0.07 and 0.08 are a little more than 0.01 apart.
    let rounding = 4.0 * f64::EPSILON * (expected.abs() + allowed);
    expected.is_finite() && (expected - actual).abs() <= allowed + rounding
}

/// Pairs up lines in any order. Gives an expected line and an actual one that find no partner.
pub fn unpaired<'a>(
    tolerances: Tolerances,
    expected: &'a [String],
    actual: &'a [String],
) -> (Option<&'a str>, Option<&'a str>) {
    let [mut expected, mut actual] = [expected, actual].map(|lines| {
        lines.iter().map(|line| Key::new(tolerances, line)).sorted_by(Key::order).peekable()
    });
    let (mut missing, mut extra) = (Vec::new(), Vec::new());
    while let (Some(one), Some(other)) = (expected.peek(), actual.peek()) {
        if are_alike(tolerances, one.line, other.line) {
            expected.next();
            actual.next();
        } else if one.order(other).is_lt() {
            missing.extend(expected.next());
        } else {
            extra.extend(actual.next());
        }
    }
    missing.extend(expected);
    extra.extend(actual);
    // Lines with several decimals can sort apart although they are alike.
    for Key { line, .. } in missing {
        match extra.iter().position(|other| are_alike(tolerances, line, other.line)) {
            Some(partner) => drop(extra.remove(partner)),
            None => return (Some(line), extra.first().map(|other| other.line)),
        }
    }
    (None, extra.first().map(|other| other.line))
}

/// Sorts a line next to those that are like it.
struct Key<'a> {
    line: &'a str,
    words: Vec<Cow<'a, str>>,
    numbers: Vec<f64>,
}

impl<'a> Key<'a> {
    fn new(tolerances: Tolerances, line: &'a str) -> Self {
        if !tolerances.has_tolerance() {
            return Self { line, words: vec![folded(tolerances, line)], numbers: Vec::new() };
        }
        let numbers = NUMBER.find_iter(line).flat_map(|number| number.as_str().parse()).collect();
        Self { line, words: NUMBER.split(line).map(|it| folded(tolerances, it)).collect(), numbers }
    }

    fn order(&self, other: &Self) -> Ordering {
        let by_numbers = self.numbers.partial_cmp(&other.numbers).unwrap_or(Ordering::Equal);
        self.words.cmp(&other.words).then(by_numbers)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_may_be_off_by_the_tolerance_and_nothing_else_may() {
        let tolerances =
            Tolerances { tolerance: 0.01, relative_tolerance: 1e-6, ..Tolerances::default() };
        for (expected, actual, is_alike) in [
            ("0.07", "0.08", true),
            ("Total: 3.14lv. (2)", "Total: 3.1415lv. (2)", true),
            ("3", "3.00", true),
            ("0.00", "-0.00", true),
            ("1e9", "1000000900.5", true),
            ("100.00", "100.02", false),
            ("1000000000", "1000000001", false),
            ("Total: 3.14", "total: 3.14", false),
            ("3.14", "3.14 3.14", false),
            ("Due 12.05.2020", "Due 12.06.2020", false),
            ("12.05.2020: 3.14.", "12.05.2020: 3.15.", true),
            ("3.14", "nan", false),
            ("3.14", "1e999", false),
        ] {
            assert_eq!(are_alike(tolerances, expected, actual), is_alike, "{expected} {actual}");
        }
        assert!(!are_alike(Tolerances::default(), "3.0", "3.00"));
    }

    #[test]
    fn results_of_calls_are_compared_as_values() {
        let calls = Some(crate::interface::transcript::Printing::Counts);
        let plain = Tolerances { calls, ..Tolerances::default() };
        for (expected, actual, is_alike) in [
            ("{'a': [1, 2], 'b': {3, 4}}", "{'b': {4, 3}, \"a\": [1,2]}", true),
            ("{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}", false),
            ("Map(2) { 'a' => 1, 'b' => 2 }", "Map(2) { 'b' => 2, 'a' => 1 }", true),
            ("[1, 2]", "[2, 1]", false),
            ("[1, 2]", "(1, 2)", false),
            ("[[1], 2]", "[[1, 2]]", false),
            ("(0.3, 0.0, 3)", "(0.30000000000000004, -5.5e-17, 3.0)", true),
            ("{10, 9.0, 0.3}", "{0.30000000000000004, 9, 10.0}", true),
            ("0.3", "0.3000001", false),
            ("10000000000000000001", "10000000000000000000", false),
            ("'3'", "3", false),
            ("[True, 0]", "[1, False]", true),
            ("true", "1", false),
            ("<__main__.Person object>", "Ann (1.7 m)", true),
            ("<__main__.Person object>", "'Ann'", false),
            ("raises ValueError", "raises Full (Jar, ValueError): no", true),
            ("raises Full (ValueError)", "raises ValueError", false),
            ("'0.3'", "'0.30'", false),
            ("'a b'", "'a  b'", false),
            ("'{1, 2}'", "'{2, 1}'", false),
            (r"'it\'s'", "\"it's\"", true),
            ("raises ValueError: odd", "raises ValueError", true),
            ("raises ValueError: odd", "raises TypeError: odd", false),
            ("prints: 0.5", "prints: 0.50", false),
            ("prints: 5", "5", false),
        ] {
            assert_eq!(are_alike(plain, expected, actual), is_alike, "{expected} {actual}");
        }
        let any_order = Tolerances { any_order: true, ..plain };
        assert!(are_alike(any_order, "[(1, 2), (3, 4)]", "[(3, 4), (1, 2)]"));
        assert!(!are_alike(any_order, "[(1, 2)]", "[(2, 1)]"));
    }

    #[test]
    fn case_may_be_ignored_in_any_alphabet_and_any_order() {
        let tolerances = Tolerances { ignore_case: true, ..Tolerances::default() };
        assert!(are_alike(tolerances, "Да, Yes", "дА, YES") && !are_alike(tolerances, "a", "b"));
        let [one, other] = [["a", "B"], ["b", "A"]].map(|lines| lines.map(String::from));
        assert_eq!(unpaired(tolerances, &one, &other), (None, None));
    }

    #[test]
    fn lines_in_any_order_must_each_have_a_partner() {
        let lines = |text: &str| text.split('/').map(String::from).collect::<Vec<_>>();
        let unpaired = |tolerance, expected, actual| {
            let (expected, actual) = (lines(expected), lines(actual));
            let tolerances = Tolerances { tolerance, ..Tolerances::default() };
            format!("{:?}", unpaired(tolerances, &expected, &actual))
        };
        assert_eq!(unpaired(0.0, "a/b/b", "b/a/b"), "(None, None)");
        assert_eq!(unpaired(0.0, "a/b/b", "b/a/a"), r#"(Some("b"), Some("a"))"#);
        assert_eq!(unpaired(0.0, "a/c", "c/b/a"), r#"(None, Some("b"))"#);
        assert_eq!(unpaired(0.01, "1.00/1.01", "1.02/1.01"), "(None, None)");
        assert_eq!(unpaired(0.01, "1.00 5.0/1.01 2.0", "1.01 5.0/1.00 2.0"), "(None, None)");
    }
}
