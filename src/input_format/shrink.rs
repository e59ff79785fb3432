//! Edits of a sequence of choices that may make its input smaller, the boldest first.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use itertools::Itertools;

use super::choices::{Choice, Counted, Kind, children};
use super::syntax::has;

/// Choices that may be played to try all the edits of one input, and the edits that any input gets.
const EFFORT: usize = 400_000;
const LEAST_EDITS: usize = 150;
/// Numbers are changed in pairs only among the first few.
const PAIRED_NUMBERS: usize = 8;
const NUDGED_CHOICES: usize = 40;

pub type Edit = Vec<Change>;

#[derive(Clone, Debug)]
pub enum Change {
    /// Gives the choice at a position this value.
    Set(usize, i128),
    /// Drops these whole items.
    Drop(Range<usize>),
    /// Makes every value among these as simple as it can be.
    Flatten(Range<usize>),
    /// After position `from`, lowers each number or index that is at least `least` by `by`.
    Lower { from: usize, least: i128, by: i128 },
}

pub fn apply(choices: &[Choice], edit: &Edit) -> Vec<Choice> {
    let mut edited = choices.to_vec();
    let mut is_dropped = vec![false; choices.len()];
    for change in edit {
        match *change {
            Change::Set(at, value) => edited[at].value = value,
            Change::Drop(ref range) => is_dropped[range.clone()].fill(true),
            Change::Flatten(ref range) => {
                let is_plain = |choice: &&mut Choice| is_value(choice) && choice.name.is_none();
                let plain = edited[range.clone()].iter_mut().filter(is_plain);
                plain.for_each(|choice| choice.value = 0);
            }
            Change::Lower { from, least, by } => {
                let is_later = |choice: &&mut Choice| is_position(choice) && choice.value >= least;
                edited[from..].iter_mut().filter(is_later).for_each(|choice| choice.value -= by);
            }
        }
    }
    let mut kept_before = vec![0];
    for dropped in &is_dropped {
        kept_before.push(kept_before[kept_before.len() - 1] + usize::from(!dropped));
    }
    for (at, choice) in edited.iter_mut().enumerate() {
        choice.inner = kept_before[at + 1 + choice.inner] - kept_before[at + 1];
    }
    let kept = edited.into_iter().zip(is_dropped).filter(|&(_, is_dropped)| !is_dropped);
    kept.map(|(choice, _)| choice).collect()
}

fn is_value(choice: &Choice) -> bool {
    !matches!(choice.kind, Kind::Count { .. } | Kind::Group)
}

/// Whether a program may take it for a position in a list.
fn is_position(choice: &Choice) -> bool {
    matches!(choice.kind, Kind::Index | Kind::Number { places: 0 })
}

pub fn edits(choices: &[Choice]) -> Vec<Edit> {
    let most = LEAST_EDITS.max(EFFORT / choices.len().max(1));
    let lists = linked_lists(choices);
    let mut edits = Vec::new();
    // Each kind of edit gets its share, so that a long input is not left with cuts alone.
    edits.extend(cuts(choices, &lists, most).take(most));
    edits.extend(flattenings(choices).take(most / 4));
    edits.extend(changes_of_equal_values(choices).take(most / 4));
    edits.extend((0..choices.len()).flat_map(|at| changes_together(choices, vec![at])).take(most));
    edits.extend(changes_of_pairs(choices).into_iter().take(most / 4));
    edits.extend(cuts_with_a_raise(choices, &lists).into_iter().take(most / 4));
    edits
}

/// Moves each of the first choices a step up and down, to the other sign, and to ten times its size.
pub fn nudges(choices: &[Choice]) -> Vec<Edit> {
    let of_choice = |(at, &Choice { kind, value, .. }): (usize, &Choice)| {
        let values = match kind {
            Kind::Group | Kind::Zeros => Vec::new(),
            Kind::Number { places } => {
                let one = 10_i128.pow(places);
                vec![value + one, value - one, value + 2 * one, -value, 10 * value]
            }
            _ => vec![value + 1, value - 1],
        };
        values.into_iter().map(move |value| vec![Change::Set(at, value)])
    };
    choices.iter().enumerate().take(NUDGED_CHOICES).flat_map(of_choice).collect()
}

/// Lists whose items go together: the rows of a table, or a word and its copies.
struct Linked {
    /// For each, where its count is and where each of its items starts.
    lists: Vec<(usize, Vec<usize>)>,
    /// The named number that says how many items each has.
    counter: Option<usize>,
}

fn linked_lists(choices: &[Choice]) -> Vec<Linked> {
    let mut latest_by_name = HashMap::new();
    let mut by_counter: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut by_letters: HashMap<Vec<i128>, Vec<usize>> = HashMap::new();
    let mut groups: Vec<(Vec<usize>, Option<usize>)> = Vec::new();
    for (at, choice) in choices.iter().enumerate() {
        if let Kind::Count { names, of } = choice.kind {
            groups.push((vec![at], None));
            for (_, &counter) in latest_by_name.iter().filter(|(name, _)| has(names, **name)) {
                by_counter.entry(counter).or_default().push(at);
            }
            if of == Counted::Letters {
                let letters = choices[at + 1..][..choice.inner].iter().map(|letter| letter.value);
                by_letters.entry(letters.collect()).or_default().push(at);
            }
        }
        latest_by_name.extend(choice.name.map(|name| (name, at)));
    }
    for (counter, mut counts) in by_counter {
        if is_value(&choices[counter]) {
            groups.push((counts, Some(counter)));
        } else {
            // As in `x len(a)`.
            counts.insert(0, counter);
            groups.push((counts, None));
        }
    }
    groups.extend(
        by_letters.into_values().filter(|words| words.len() > 1).map(|words| (words, None)),
    );
    // The maps have no order of their own.
    groups.sort();
    let with_items = |at| (at, children(choices, at));
    let linked = |(counts, counter): (Vec<usize>, _)| Linked {
        lists: counts.into_iter().map(with_items).collect(),
        counter,
    };
    groups.into_iter().map(linked).collect()
}

/// Drops all items, then each half, then each quarter, and so on.
fn cuts(choices: &[Choice], all: &[Linked], most: usize) -> impl Iterator<Item = Edit> {
    let places = (most / 40).max(2);
    let cuts_of_one_size = move |linked: &Linked, halvings: u32| {
        let length = linked.lists[0].1.len();
        let chunk = length >> halvings;
        let mut edits = Vec::new();
        if chunk == 0 {
            return edits;
        }
        // From the end, where nothing later depends on an item's position.
        for first in (0..=length - chunk).rev().step_by(chunk).chain([0]).take(places) {
            let cut = linked.cut_run(choices, first..first + chunk);
            let (at, _) = linked.lists[linked.lists.len() - 1];
            let (least, by) = ((first + chunk) as i128, chunk as i128);
            let lower = Change::Lower { from: at + 1 + choices[at].inner, least, by };
            edits.extend([cut.clone(), [cut, vec![lower]].concat()]);
        }
        if chunk == 1 && length > 2 {
            // What reads the same backwards stays so.
            edits.push(linked.cut(choices, &[0..1, length - 1..length]));
        }
        edits
    };
    let sizes = 0..usize::BITS - choices.len().leading_zeros();
    sizes.flat_map(move |halvings| {
        all.iter().flat_map(move |linked| cuts_of_one_size(linked, halvings))
    })
}

/// Drops one item and raises one number, since `take 0` twice may go wrong as `take 1` does.
fn cuts_with_a_raise(choices: &[Choice], all: &[Linked]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for linked in all.iter().filter(|linked| linked.lists[0].1.len() <= PAIRED_NUMBERS) {
        for item in 0..linked.lists[0].1.len() {
            let cut = linked.cut_run(choices, item..item + 1);
            for at in first_numbers(choices) {
                edits.push([vec![Change::Set(at, choices[at].value + 1)], cut.clone()].concat());
            }
        }
        if edits.len() > LEAST_EDITS {
            break;
        }
    }
    edits
}

fn first_numbers(choices: &[Choice]) -> Vec<usize> {
    let is_number = |at: &usize| matches!(choices[*at].kind, Kind::Number { .. } | Kind::Index);
    (0..choices.len()).filter(is_number).take(PAIRED_NUMBERS).collect()
}

impl Linked {
    fn cut_run(&self, choices: &[Choice], items: Range<usize>) -> Edit {
        self.cut(choices, &[items])
    }

    fn cut(&self, choices: &[Choice], items: &[Range<usize>]) -> Edit {
        let dropped: usize = items.iter().map(Range::len).sum();
        let lowered = |at: usize| Change::Set(at, choices[at].value - dropped as i128);
        let mut edit: Edit = self.counter.map(lowered).into_iter().collect();
        for (at, starts) in &self.lists {
            let end = at + 1 + choices[*at].inner;
            let start_of = |item: usize| starts.get(item).copied().unwrap_or(end);
            edit.push(lowered(*at));
            edit.extend(
                items.iter().map(|items| Change::Drop(start_of(items.start)..start_of(items.end))),
            );
        }
        edit
    }
}

fn flattenings(choices: &[Choice]) -> impl Iterator<Item = Edit> {
    let length = choices.len();
    let chunks =
        iter::successors(Some(length), |chunk| Some(chunk / 2)).take_while(|&chunk| chunk > 1);
    chunks.flat_map(move |chunk| {
        let starts = (0..length).step_by(chunk);
        starts.map(move |first| vec![Change::Flatten(first..length.min(first + chunk))])
    })
}

/// A fault that needs two equal values is lost if one of them changes alone.
fn changes_of_equal_values(choices: &[Choice]) -> impl Iterator<Item = Edit> {
    let has_value = |(_, it): &(_, &Choice)| {
        matches!(it.kind, Kind::Number { .. } | Kind::Letter | Kind::Index)
    };
    let values = choices.iter().enumerate().filter(has_value);
    let equal = values.map(|(at, it)| ((it.kind == Kind::Letter, it.value), at)).into_group_map();
    let groups = equal.into_values().filter(|group| group.len() > 1).sorted();
    groups.flat_map(|group| changes_together(choices, group))
}

/// Gives all of `group` each simpler value in turn.
fn changes_together(choices: &[Choice], group: Vec<usize>) -> impl Iterator<Item = Edit> {
    let values = simpler_values(&choices[group[0]]).into_iter();
    values.map(move |value| group.iter().map(|&at| Change::Set(at, value)).collect())
}

fn simpler_values(choice: &Choice) -> Vec<i128> {
    let value = choice.value;
    let mut values = match choice.kind {
        Kind::Count { .. } | Kind::Group => return Vec::new(),
        // A later option may be the shorter.
        Kind::Option => (0..8).collect(),
        Kind::Zeros => vec![0],
        Kind::Index | Kind::Letter => (0..value.min(4)).collect(),
        Kind::Number { places } => {
            let one = 10_i128.pow(places);
            let mut values: Vec<i128> = [0, 1, 2, 3, -1, -2].map(|whole| whole * one).into();
            values.push(value.abs());
            // The same number rounded, with digits left out, or with one digit lowered.
            for power in (1..=value.abs().max(one).ilog10()).rev().map(|it| 10_i128.pow(it)) {
                let round = value / power * power;
                let unit = value.signum() * power;
                values.extend([
                    value / power,
                    value % power,
                    unit,
                    round,
                    round + unit,
                    value - unit,
                ]);
            }
            values
        }
    };
    let gaps = iter::successors(Some(value / 2), |gap| Some(gap / 2)).take_while(|&gap| gap != 0);
    values.extend(gaps.map(|gap| value - gap));
    values.into_iter().filter(|&other| other != value).unique().collect()
}

/// For a fault that needs a certain order, difference or sum.
fn changes_of_pairs(choices: &[Choice]) -> Vec<Edit> {
    let numbers = first_numbers(choices);
    let all = |change: fn(i128) -> i128, from: usize| -> Edit {
        numbers[from..].iter().map(|&at| Change::Set(at, change(choices[at].value))).collect()
    };
    let mut edits = Vec::new();
    // The first number is often a count, which has to stay.
    for from in 0..numbers.len().min(2) {
        let changes: [fn(i128) -> i128; 4] =
            [|value| value / 10, |value| value / 2, |value| -value, |value| value - value.signum()];
        edits.extend(changes.map(|change| all(change, from)));
    }
    for (&first, &second) in numbers.iter().tuple_combinations() {
        let (one, other) = (choices[first].value, choices[second].value);
        let mut pairs = vec![(other, one)];
        for by in [one, one / 2, one / 8, one.signum()] {
            pairs.extend([(one - by, other - by), (one - by, other + by)]);
        }
        let set = |(one, other)| vec![Change::Set(first, one), Change::Set(second, other)];
        edits.extend(pairs.into_iter().map(set));
    }
    edits
}
