//! Languages round a half differently, so an input can have several right outputs. They mostly
//! differ in a few numbers, and each of those may be rounded either way.

use super::compare::Comparison;
use super::tolerances::NUMBER;

/// Of the outputs that `answers` allow, the one that is most like `output`.
pub fn nearest(how: Comparison, answers: &[String], output: &str) -> Option<String> {
    if let Some(same) = answers.iter().find(|answer| how.are_same(answer, output)) {
        return Some(same.clone());
    }
    let (first, others) = answers.split_first()?;
    // A rounded number can also change what else is printed. Such answers cannot be mixed.
    let others = others.iter().filter(|other| NUMBER.split(other).eq(NUMBER.split(first)));
    let others: Vec<Vec<&str>> = others.map(|other| numbers(other)).collect();
    let (mut chosen, printed) = (numbers(first), numbers(output));
    for place in 0..chosen.len() {
        let times = |all: &[&str], number| all.iter().filter(|&&other| other == number).count();
        let is_spare = |number| times(&printed, number) > times(&chosen, number);
        let is_missing = |number| times(&printed, number) < times(&chosen, number);
        let mut options = others.iter().map(|other| other[place]).filter(|&it| it != chosen[place]);
        let taken = options.find(|&option| match how.tolerances().any_order {
            true => is_spare(option) && is_missing(chosen[place]),
            false => printed.get(place) == Some(&option),
        });
        chosen[place] = taken.unwrap_or(chosen[place]);
    }
    Some(with_numbers(first, &chosen))
}

/// `nudged` without what is only the nudge itself, as where all of a number's digits are printed.
/// `is_nudge` is asked about each number of `original` and its difference from the new one.
pub fn without_nudges(original: &str, nudged: &str, is_nudge: fn(f64, f64) -> bool) -> String {
    if !NUMBER.split(original).eq(NUMBER.split(nudged)) {
        return nudged.to_owned();
    }
    let choose = |(old, new): (&str, &str)| match (old.parse::<f64>(), new.parse::<f64>()) {
        // `-0.00` is equal to `0.00`, but it is another answer.
        (Ok(before), Ok(after)) => before != after && is_nudge(before, (after - before).abs()),
        _ => false,
    };
    let pairs = numbers(original).into_iter().zip(numbers(nudged));
    let kept: Vec<&str> = pairs.map(|pair| if choose(pair) { pair.0 } else { pair.1 }).collect();
    with_numbers(original, &kept)
}

fn numbers(text: &str) -> Vec<&str> {
    NUMBER.find_iter(text).map(|number| number.as_str()).collect()
}

fn with_numbers(text: &str, numbers: &[&str]) -> String {
    let words: Vec<&str> = NUMBER.split(text).collect();
    crate::exercise::pieces(&words, numbers).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::Tolerances;

    fn accepts(any_order: bool, output: &str) -> bool {
        let how = Comparison::Chosen(Tolerances { any_order, ..Tolerances::default() });
        let answers =
            ["a 0.12\nb 0.38\nc 1.00\n", "a 0.13\nb 0.38\nc 1.00\n", "a 0.12\nb 0.37\nc 1.00\n"];
        how.are_same(&nearest(how, &answers.map(String::from), output).unwrap(), output)
    }

    #[test]
    fn each_half_may_go_either_way_and_no_other_number_may_differ() {
        assert!(
            accepts(false, "a 0.13\nb 0.37\nc 1.00") && accepts(true, "c 1.00\nb 0.37\na 0.13")
        );
        for wrong in ["a 0.11\nb 0.38\nc 1.00", "a 0.125\nb 0.38\nc 1.00", "a 0.13\nb 0.38\nc 1.01"]
        {
            assert!(!accepts(false, wrong) && !accepts(true, wrong), "{wrong}");
        }
    }

    #[test]
    fn a_nudge_that_is_printed_as_it_is_makes_no_other_answer() {
        let cleaned = without_nudges("0.5 0.12 0.00", "0.5000000001 0.13 -0.00", |_, by| by < 1e-9);
        assert_eq!(cleaned, "0.5 0.13 -0.00");
    }
}
