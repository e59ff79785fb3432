//! An input that passes, and differs from a failing one in just one thing.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::scan::tokens;
use crate::check::condition::NearestPass;
use crate::check::harness::Harness;
use crate::check::test_result::TestResult;
use crate::exercise::BoxError;

const MOST_RUNS: usize = 32;
/// Nobody compares two inputs of more bytes than this.
const LONGEST_INPUT: usize = 1000;

/// A failing input's close relatives that pass, the nearest first.
pub struct Relatives(Vec<Relative>);

struct Relative {
    result: Rc<TestResult>,
    change: Change,
}

struct Change {
    /// Whether something is added or taken out, and not replaced.
    resizes: bool,
    /// How far a number moves, or how many characters change.
    distance: u64,
    marks: Marks,
}

/// The bytes that differ, in each of two inputs.
type Marks = [Vec<Range<usize>>; 2];

impl Relatives {
    /// Runs the closest. They never come from the results so far, which may have secret tests.
    pub fn run(harness: &mut Harness, shown: &TestResult) -> Result<Self, BoxError> {
        let (failing, passes_none) = (&shown.case, harness.results().iter().all(|it| it.failed()));
        if failing.input().len() > LONGEST_INPUT || shown.is_slow() || passes_none {
            return Ok(Self(Vec::new()));
        }
        let inputs = harness.exercise.inputs();
        let known = inputs.examples().into_iter().chain(harness.shrinker.small_cases());
        let cases = inputs.variations(failing).into_iter().chain(known);
        let cases = cases.filter(|it| it.input().len() <= 2 * LONGEST_INPUT);
        let changed = cases.filter_map(|it| Some((change(failing.input(), it.input())?, it)));
        let changed = changed.sorted_by_key(|(it, _)| (it.distance, it.resizes)).collect_vec();
        harness.run_new(changed.iter().map(|(_, case)| case.clone()), MOST_RUNS)?;
        let passing = |(change, case)| {
            let result = harness.known(&case).filter(|it| !it.failed())?;
            harness
                .exercise
                .has_answer(&case)
                .then(|| Relative { result: Rc::clone(result), change })
        };
        // If the program prints the same for both, it may be right only by luck.
        let rank = |it: &Relative| (it.change.resizes, it.result.lines == shown.lines);
        Ok(Self(changed.into_iter().filter_map(passing).sorted_by_key(rank).collect()))
    }

    /// The first of those that `fit`.
    pub fn nearest(&self, mut fit: impl FnMut(&TestResult) -> bool) -> Option<NearestPass> {
        let Relative { result, change } = self.0.iter().find(|it| fit(&it.result))?;
        Some(NearestPass { case: result.case.clone(), marks: change.marks.clone() })
    }
}

/// An input, token by token.
struct Tokens<'t> {
    texts: Vec<&'t str>,
    ranges: Vec<Range<usize>>,
}

impl<'t> Tokens<'t> {
    fn of(input: &'t str) -> Self {
        let ranges = tokens(input).collect_vec();
        Self { texts: ranges.iter().map(|it| &input[it.clone()]).collect(), ranges }
    }

    /// The first position from `start` on at which the two differ.
    fn first_difference(&self, other: &Self, start: usize) -> usize {
        let pairs = self.texts.iter().zip(&other.texts).skip(start);
        start + pairs.take_while(|(one, other)| one == other).count()
    }

    fn starts_line(&self, at: usize) -> bool {
        at == 0 || self.texts[at - 1] == "\n"
    }

    /// Whether the number at `count` says how many there are of what starts at `item`.
    fn counts(&self, count: usize, item: usize, is_line: bool) -> bool {
        let Ok(number) = self.texts[count].parse::<usize>() else { return false };
        if is_line {
            // Its own line ends among these, and a line such as `end` may follow.
            let ends = self.texts[count..].iter().filter(|it| **it == "\n").count();
            return (number + 1..=number + 2).contains(&ends);
        }
        let start = (count + 1..=item).rfind(|&it| self.starts_line(it)).unwrap_or(count + 1);
        self.texts[start..].iter().take_while(|it| **it != "\n").count() == number
    }
}

/// The difference, if it is one value, or one item or line more or less, with its count.
fn change(old: &str, new: &str) -> Option<Change> {
    let (old, new) = (Tokens::of(old), Tokens::of(new));
    let resized = |marks| Change { resizes: true, distance: 1, marks };
    match old.texts.len().cmp(&new.texts.len()) {
        Ordering::Equal => replacement(&old, &new),
        Ordering::Less => addition(&old, &new).map(resized),
        Ordering::Greater => addition(&new, &old).map(|[short, long]| resized([long, short])),
    }
}

fn replacement(old: &Tokens, new: &Tokens) -> Option<Change> {
    let at = old.first_difference(new, 0);
    let (one, other) = (*old.texts.get(at)?, new.texts[at]);
    let distance = match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(one), Ok(other)) => (one - other).abs().ceil() as u64,
        _ => strsim::levenshtein(one, other) as u64,
    };
    // A call of another function is another test altogether.
    let is_value = old.texts.get(at + 1) != Some(&"(") && ![one, other].contains(&"\n");
    let marks = [old, new].map(|it| it.ranges[at..=at].to_vec());
    let is_only = old.texts[at + 1..] == new.texts[at + 1..];
    (is_value && is_only).then_some(Change { resizes: false, distance, marks })
}

fn addition(short: &Tokens, long: &Tokens) -> Option<Marks> {
    let extra = long.texts.len() - short.texts.len();
    let is_rest_equal = |at: &usize| short.texts[*at..] == long.texts[at + extra..];
    let first = short.first_difference(long, 0);
    let count = Some(first).filter(|it| !is_rest_equal(it));
    let after_count = count.map_or(0, |it| it + 1);
    let latest = short.first_difference(long, after_count);
    // A line that starts like the next one is still one whole line.
    let mut starts = (after_count..=latest).rev().take_while(is_rest_equal);
    let line = starts.find(|&it| long.starts_line(it) && long.starts_line(it + extra));
    let at = line.or(Some(latest).filter(is_rest_equal))?;
    let added = &long.texts[at..at + extra];
    let having = |test: fn(&str) -> bool| added.iter().filter(|it| test(it)).count();
    let is_item = having(|it| it.contains(char::is_alphanumeric)) <= 1
        || having(|it| it.starts_with(['(', '[', '{'])) == 1;
    if having(|it| it == "\n") != usize::from(line.is_some()) || line.is_none() && !is_item {
        return None;
    }
    let mut marks = Marks::default();
    if let Some(count) = count {
        let before = short.texts[count].parse::<usize>().ok()?;
        if long.texts[count].parse() != Ok(before + 1) || !long.counts(count, at, line.is_some()) {
            return None;
        }
        marks = [short, long].map(|it| it.ranges[count..=count].to_vec());
    }
    let end = long.ranges[at + extra - 1].end - usize::from(line.is_some());
    marks[1].push(long.ranges[at].start..end);
    Some(marks)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked<'t>(old: &'t str, new: &'t str) -> Option<[Vec<&'t str>; 2]> {
        let [before, after] = change(old, new)?.marks;
        let texts = |text: &'t str, marks: Vec<Range<usize>>| {
            marks.into_iter().map(|it| &text[it]).collect()
        };
        Some([texts(old, before), texts(new, after)])
    }

    #[test]
    fn one_value_item_or_line_is_one_difference() {
        assert_eq!(marked("2\n-1 5\n", "2\n1 5\n"), Some([vec!["-1"], vec!["1"]]));
        assert_eq!(marked("2\n4 5\n", "1\n4\n"), Some([vec!["2", "5"], vec!["1"]]));
        assert_eq!(marked("f([1])\n", "f([1, 2])\n"), Some([vec![], vec![", 2"]]));
        assert_eq!(marked("add a\nadd b\n", "add b\n"), Some([vec!["add a"], vec![]]));
        assert_eq!(marked("1\na b\n", "2\na b\nc d\n"), Some([vec!["1"], vec!["2", "c d"]]));
        assert_eq!(marked("1 4\n", "2 4 5\n"), Some([vec!["1"], vec!["2", "5"]]));
        assert_eq!(marked("", "7\n"), Some([vec![], vec!["7"]]));
    }

    #[test]
    fn two_differences_or_none_are_refused() {
        for new in ["1 2 3\n", "2 1 3\n", "1\n", "5 2\n", "1 2 3\n4\n5\n"] {
            assert_eq!(marked("1 2 3\n", new), None, "{new}");
        }
        assert_eq!(marked("f(0, [])\n", "f(1, [0])\n"), None);
        assert_eq!(marked("f(0)\n", "g(0)\n"), None);
    }
}
