//! Whether a fact holds in one test. Where it makes no sense, neither it nor its opposite does.

use std::cmp::Ordering;

use itertools::Itertools;

use super::reading::{Reading, Value};
use crate::check::condition::{About, Class, Fact, Origin, Pattern, Pick, Subject, Term, Test};

pub fn needs_output(fact: &Fact, subjects: &[Subject]) -> bool {
    match fact.about {
        About::Value(Term { subject, .. }, _) | About::List(subject, _) => {
            subjects[subject].origin == Origin::Expected
        }
        About::Message(_) => true,
    }
}

impl Reading {
    pub fn has(&self, fact: &Fact) -> bool {
        let wanted = Some(!fact.is_negated);
        match &fact.about {
            About::Value(term, test) => {
                let Some(values) = &self.values[term.subject] else { return false };
                let other = if let Test::Versus(_, it) = test { self.one(*it) } else { None };
                let passes = |value: &Value| self.passes(value, test, other.as_ref()) == wanted;
                match term.pick {
                    Pick::Any => values.iter().any(passes),
                    Pick::Every => !values.is_empty() && values.iter().all(passes),
                    _ => self.one(*term).as_ref().is_some_and(passes),
                }
            }
            About::List(subject, pattern) => {
                self.values[*subject].as_ref().and_then(|it| follows(it, *pattern)) == wanted
            }
            About::Message(message) => Some(self.messages.contains(message)) == wanted,
        }
    }

    /// The value of a term that stands for just one.
    pub fn one(&self, Term { pick, subject }: Term) -> Option<Value> {
        let values = self.values[subject].as_deref()?;
        match pick {
            Pick::Only => values.iter().exactly_one().ok().cloned(),
            Pick::First => values.first().cloned(),
            Pick::Last => values.last().cloned(),
            Pick::Largest => extreme(values, Ordering::Greater).cloned(),
            Pick::Smallest => extreme(values, Ordering::Less).cloned(),
            Pick::Sum => {
                // Rounded, since 0.1 + 0.2 - 0.3 is not 0 in binary.
                let sum = values.iter().map(|it| it.number).sum::<Option<f64>>();
                sum.filter(|_| !values.is_empty())
                    .map(|it| Value::of_number((it * 1e6).round() / 1e6))
            }
            Pick::Count => Some(Value::of_number(values.len() as f64)),
            Pick::Any | Pick::Every => None,
        }
    }

    fn passes(&self, value: &Value, test: &Test, other: Option<&Value>) -> Option<bool> {
        let whole = || value.number.and(Some(value.key())).filter(|it| !it.contains('.'));
        let digits = || whole().map(|it| it.trim_start_matches('-'));
        Some(match test {
            Test::Equals(mark) => value.number? == *mark as f64,
            Test::AtLeast(mark) => value.number? >= *mark as f64,
            Test::Above(mark) => value.number? > *mark as f64,
            Test::PastInt => !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&value.number?),
            Test::Even => whole()?.ends_with(['0', '2', '4', '6', '8']),
            Test::Whole => value.number.map(|_| whole().is_some())?,
            Test::Square => whole()?.parse::<u64>().ok().map(|it| it.isqrt().pow(2) == it)?,
            Test::EndsInZero => digits()?.ends_with('0'),
            Test::HasZero => digits()?.contains('0'),
            Test::LeadingZero => digits().map(|it| it.len() > 1 && it.starts_with('0'))?,
            Test::Is(text) => value.text == text,
            Test::MinLength(length) => value.text.chars().count() >= *length,
            Test::Has(Class::Capital) => value.text.contains(char::is_uppercase),
            Test::Has(Class::SmallLetter) => value.text.contains(char::is_lowercase),
            Test::Has(Class::Digit) => value.text.contains(|it: char| it.is_ascii_digit()),
            Test::Versus(Ordering::Equal, _) => value.key() == other?.key(),
            Test::Versus(order, _) => value.compare(other?)? == *order,
            Test::Among(list) => {
                self.values[*list].as_ref()?.iter().any(|it| it.key() == value.key())
            }
        })
    }
}

fn extreme(values: &[Value], side: Ordering) -> Option<&Value> {
    let further = |best, next| Some(if Value::compare(next, best)? == side { next } else { best });
    values.iter().try_fold(values.first()?, further)
}

fn follows(values: &[Value], pattern: Pattern) -> Option<bool> {
    let keys = || values.iter().map(Value::key);
    let never = |order| {
        let mut pairs = values.iter().tuple_windows();
        pairs.try_fold(true, |all, (one, next)| Some(all && one.compare(next)? != order))
    };
    let is_extreme =
        |value: Option<&Value>, side| Some(value?.key() == extreme(values, side)?.key());
    match pattern {
        Pattern::Repeats => Some(!keys().all_unique()),
        Pattern::RepeatsAtOnce => Some(keys().tuple_windows().any(|(one, next)| one == next)),
        _ if values.is_empty() => None,
        Pattern::AllEqual => Some(keys().all_equal()),
        Pattern::Ascending => never(Ordering::Greater),
        Pattern::Descending => never(Ordering::Less),
        Pattern::Mirrored => Some(keys().eq(keys().rev())),
        Pattern::LargestFirst => is_extreme(values.first(), Ordering::Greater),
        Pattern::LargestLast => is_extreme(values.last(), Ordering::Greater),
        Pattern::SmallestFirst => is_extreme(values.first(), Ordering::Less),
        Pattern::SmallestLast => is_extreme(values.last(), Ordering::Less),
    }
}
