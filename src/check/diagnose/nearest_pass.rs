//! An input that passes, and differs from a failing one in just one thing.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::facts::tokens;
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
    marks: [Vec<Range<usize>>; 2],
}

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

/// The difference, if it is one value, or one item or line more or less, with its count.
fn change(old: &str, new: &str) -> Option<Change> {
    let texts = [old, new];
    let ranges = texts.map(|text| tokens(text).collect_vec());
    let words =
        [0, 1].map(|side| ranges[side].iter().map(|it| &texts[side][it.clone()]).collect_vec());
    let shared = |from: usize| {
        let pairs = words[0].iter().zip(&words[1]).skip(from);
        from + pairs.take_while(|(one, other)| one == other).count()
    };
    let first = shared(0);
    let both_at = |at: usize| [0, 1].map(|side| ranges[side][at..=at].to_vec());
    if words[0].len() == words[1].len() {
        let (one, other) = (*words[0].get(first)?, words[1][first]);
        let distance = match (one.parse::<f64>(), other.parse::<f64>()) {
            (Ok(one), Ok(other)) => (one - other).abs().ceil() as u64,
            _ => strsim::levenshtein(one, other) as u64,
        };
        // A call of another function is another test altogether.
        let is_name = words[0].get(first + 1) == Some(&"(");
        let is_all =
            !is_name && shared(first + 1) == words[0].len() && ![one, other].contains(&"\n");
        return is_all.then(|| Change { resizes: false, distance, marks: both_at(first) });
    }
    let (short, long) = if words[0].len() < words[1].len() { (0, 1) } else { (1, 0) };
    let extra = words[long].len() - words[short].len();
    let is_rest_equal = |at: usize| words[short][at..] == words[long][at + extra..];
    let (at, mut marks) = match is_rest_equal(first) {
        true => (first, Default::default()),
        false => {
            let count = |side: usize| words[side][first].parse::<u32>().ok();
            count(long)?.checked_sub(count(short)?).filter(|&it| it == 1)?;
            (Some(shared(first + 1)).filter(|&at| is_rest_equal(at))?, both_at(first))
        }
    };
    // A line that starts like the next one is still one whole line.
    let starts_line = |at: usize| at == 0 || words[long][at - 1] == "\n";
    let mut earlier = (0..=at).rev().take_while(|&it| is_rest_equal(it));
    let line = earlier.find(|&it| starts_line(it) && starts_line(it + extra));
    let at = line.unwrap_or(at);
    let added = &words[long][at..at + extra];
    let is_one = match added.iter().filter(|it| **it == "\n").count() {
        0 => {
            added.iter().filter(|it| it.contains(char::is_alphanumeric)).count() <= 1
                || added.iter().filter(|it| ["(", "[", "{"].contains(it)).count() == 1
        }
        lines => lines == 1 && line.is_some(),
    };
    let whole = ranges[long][at].start..ranges[long][at + extra - 1].end;
    marks[long].push(whole.start..whole.start + texts[long][whole].trim_end_matches('\n').len());
    is_one.then_some(Change { resizes: true, distance: 1, marks })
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
        assert_eq!(marked("", "7\n"), Some([vec![], vec!["7"]]));
    }

    #[test]
    fn two_differences_or_none_are_refused() {
        for new in ["1 2 3\n", "2 1 3\n", "1\n", "5 2\n", "1 2 3\n4\n5\n"] {
            assert_eq!(marked("1 2 3\n", new), None, "{new}");
        }
    }
}
