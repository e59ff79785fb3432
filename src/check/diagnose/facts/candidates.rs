//! The facts that failures might share. Each has a weight: the harder it is to grasp, or the more
//! likely to hold by chance, the better it must tell failing tests from the others.

use std::cmp::Ordering::{Equal, Greater, Less};

use itertools::{Itertools, iproduct};

use super::reading::{Reading, Value};
use crate::check::condition::{
    About, Class, Fact, Origin, Pattern, Pick, Subject, Term, Test, Unit,
};

const PLAIN: f64 = 1.0;
/// As plain, but it loses a tie to the opposite of a plain fact.
const SECOND_CHOICE: f64 = 1.1;
pub const USUAL: f64 = 1.2;
const UNUSUAL: f64 = 1.6;
const RARE: f64 = 3.0;
/// For a limit or a word that is taken from the failure that is shown.
const LEARNT: f64 = 4.0;
/// The cause is in the input, so a fact about that wins a tie.
const OF_OUTPUT: f64 = 1.15;
const NEGATED: f64 = 1.05;
/// A longer word is not quoted in a sentence.
const LONGEST_WORD: usize = 20;

/// `shown` is the smallest failure, so any limit that matters is among its values.
pub fn all(
    subjects: &[Subject],
    messages: &[String],
    shown: &Reading,
    others: &[&Reading],
) -> Vec<(Fact, f64)> {
    let mut all = Vec::new();
    for (index, subject) in subjects.iter().enumerate() {
        let values = shown.values[index].as_deref().unwrap_or_default();
        let factor = if subject.origin == Origin::Expected { OF_OUTPUT } else { 1.0 };
        let own = of_subject(index, subject, values).into_iter();
        all.extend(own.map(|(about, weight)| (about, weight * factor)));
    }
    let of_input = subjects.iter().enumerate().filter(|(_, it)| it.origin != Origin::Expected);
    for (one, other) in iproduct!(of_input.clone(), of_input) {
        all.extend(of_pair(one, other));
    }
    // A count that never changes is only an odd way to say a number.
    let count = |it: &Reading, subject: usize| it.values[subject].as_ref().map(Vec::len);
    let varies = |subject| others.iter().any(|it| count(it, subject) != count(shown, subject));
    all.retain(|(about, _)| match about {
        About::Value(_, Test::Versus(_, Term { pick: Pick::Count, subject })) => varies(*subject),
        _ => true,
    });
    all.extend(messages.iter().map(|it| (About::Message(it.clone()), OF_OUTPUT)));
    let both_ways = |(about, weight): (About, f64)| {
        // "Negative" is as plain as "positive", though it is "not at least 0".
        let is_plain = matches!(about, About::Value(_, Test::AtLeast(0)));
        let opposite = Fact { about: about.clone(), is_negated: true };
        let [own, other] = if is_plain { [SECOND_CHOICE, 1.0] } else { [1.0, NEGATED] };
        [(Fact { about, is_negated: false }, weight * own), (opposite, weight * other)]
    };
    // That some number differs from some other says next to nothing.
    let is_empty = |Fact { about, is_negated }: &Fact| {
        *is_negated
            && matches!(about, About::Value(Term { pick: Pick::Any, .. }, Test::Versus(Equal, _)))
    };
    all.into_iter().flat_map(both_ways).filter(|(fact, _)| !is_empty(fact)).collect()
}

fn of_subject(index: usize, subject: &Subject, shown: &[Value]) -> Vec<(About, f64)> {
    let about = |pick, test| About::Value(Term { pick, subject: index }, test);
    let tests = tests(subject.unit, shown);
    if subject.is_single {
        return tests.into_iter().map(|(test, weight)| (about(Pick::Only, test), weight)).collect();
    }
    let count = shown.len() as i64;
    let counts = [
        (Test::Equals(0), PLAIN),
        (Test::Equals(1), SECOND_CHOICE),
        (Test::AtLeast(2), SECOND_CHOICE),
        (Test::AtLeast(3), USUAL),
        (Test::Equals(2), UNUSUAL),
        (Test::Even, UNUSUAL),
        (Test::AtLeast(count.max(2)), RARE),
        (Test::Equals(count), LEARNT),
    ];
    let mut all = counts.map(|(test, weight)| (about(Pick::Count, test), weight)).to_vec();
    if subject.unit == Unit::Line {
        return all;
    }
    let picks =
        [(Pick::Any, PLAIN), (Pick::Every, PLAIN), (Pick::First, USUAL), (Pick::Last, USUAL)];
    for ((pick, factor), (test, weight)) in iproduct!(picks, tests) {
        all.push((about(pick, test), weight * factor));
    }
    // An output may be a picture of digits, whose patterns mean nothing.
    if subject.origin == Origin::Expected {
        return all;
    }
    let sums = [(Test::PastInt, USUAL), (Test::AtLeast(0), RARE), (Test::Equals(0), RARE)];
    all.extend(sums.map(|(test, weight)| (about(Pick::Sum, test), weight)));
    let patterns = [
        (Pattern::Repeats, PLAIN),
        (Pattern::AllEqual, USUAL),
        (Pattern::RepeatsAtOnce, USUAL),
        (Pattern::Ascending, USUAL),
        (Pattern::Descending, USUAL),
        (Pattern::LargestFirst, USUAL),
        (Pattern::LargestLast, USUAL),
        (Pattern::SmallestFirst, USUAL),
        (Pattern::SmallestLast, USUAL),
        (Pattern::Mirrored, UNUSUAL),
    ];
    all.extend(patterns.map(|(pattern, weight)| (About::List(index, pattern), weight)));
    all
}

fn tests(unit: Unit, shown: &[Value]) -> Vec<(Test, f64)> {
    let mut tests = Vec::new();
    if matches!(unit, Unit::Number | Unit::Item | Unit::Value) {
        tests.extend([
            (Test::Equals(0), PLAIN),
            (Test::AtLeast(0), PLAIN),
            (Test::Above(0), PLAIN),
            (Test::Above(i32::MAX.into()), PLAIN),
            (Test::PastInt, USUAL),
            (Test::Whole, USUAL),
            (Test::LeadingZero, USUAL),
            (Test::Equals(1), USUAL),
            (Test::Above(1), UNUSUAL),
            (Test::AtLeast(10), UNUSUAL),
            (Test::Even, UNUSUAL),
            (Test::EndsInZero, UNUSUAL),
            (Test::Equals(2), RARE),
            (Test::Above(2), RARE),
            (Test::HasZero, RARE),
            (Test::Square, RARE),
        ]);
        tests.extend((2..10).map(|power| (Test::AtLeast(10_i64.pow(power)), RARE)));
    }
    if matches!(unit, Unit::Word | Unit::Character) {
        let classes = [(Class::Capital, USUAL), (Class::Digit, USUAL), (Class::SmallLetter, RARE)];
        tests.extend(classes.map(|(class, weight)| (Test::Has(class), weight)));
    }
    if unit == Unit::Character {
        tests.push((Test::Is(" ".into()), PLAIN));
    }
    if unit == Unit::Word {
        tests.push((Test::MinLength(2), UNUSUAL));
    }
    for value in shown.iter().unique_by(|it| it.key()).take(6) {
        let text = value.text.to_string();
        match value.key().parse::<i32>().map(i64::from) {
            Ok(mark) if value.number.is_some() => {
                let limit = if mark < 0 { Test::Above(mark) } else { Test::AtLeast(mark) };
                tests.extend([(Test::Equals(mark), LEARNT), (limit, LEARNT)]);
            }
            _ if value.number.is_some() || text.contains('`') => {}
            _ if unit == Unit::Character => {
                let weight = if text.contains(char::is_alphabetic) { LEARNT } else { USUAL };
                tests.push((Test::Is(text), weight));
            }
            _ => {
                let length = text.chars().count();
                tests.extend((unit == Unit::Word).then_some((Test::MinLength(length), LEARNT)));
                tests.extend((length <= LONGEST_WORD).then_some((Test::Is(text), UNUSUAL)));
            }
        }
    }
    tests
}

fn of_pair((left, one): (usize, &Subject), (right, other): (usize, &Subject)) -> Vec<(About, f64)> {
    let compared = |own, theirs, weight| {
        let (own, theirs) =
            (Term { pick: own, subject: left }, Term { pick: theirs, subject: right });
        [Equal, Greater, Less].map(|order| (About::Value(own, Test::Versus(order, theirs)), weight))
    };
    let among = |pick| (About::Value(Term { pick, subject: left }, Test::Among(right)), USUAL);
    let is_alike = one.unit == other.unit || [one.unit, other.unit].contains(&Unit::Value);
    let mut all = Vec::new();
    match (one.is_single, other.is_single) {
        _ if left == right || one.unit == Unit::Line || other.unit == Unit::Line => {}
        (true, true) if left < right && is_alike => {
            all.extend(compared(Pick::Only, Pick::Only, PLAIN));
        }
        (true, false) => {
            all.extend(compared(Pick::Only, Pick::Count, UNUSUAL));
            if is_alike {
                all.push(among(Pick::Only));
                for pick in [Pick::Largest, Pick::Smallest, Pick::First, Pick::Last] {
                    all.extend(compared(Pick::Only, pick, UNUSUAL));
                }
            }
        }
        (false, false) => {
            all.extend(compared(Pick::Any, Pick::Count, RARE));
            if is_alike {
                all.push(among(Pick::Any));
                all.extend(compared(Pick::Count, Pick::Count, UNUSUAL));
                all.extend(compared(Pick::Largest, Pick::Largest, RARE));
            }
        }
        _ => {}
    }
    all
}
