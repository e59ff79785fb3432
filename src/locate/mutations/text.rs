//! The text of a literal, as the expected output has it.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;

use similar::{DiffOp, DiffTag};

use super::prelude::*;

const MOST_REWORDINGS: usize = 60;

/// A part of a printed line, and what is expected in its place.
struct Difference {
    place: Range<usize>,
    expected: String,
}

pub fn add(code: &Code, failed_tests: &[FailedTest], out: &mut Vec<Mutation>) {
    // A format for reading looks like one for printing, but none of it reaches the output.
    let is_for_reading =
        |it: &Node| it.ancestors().take(2).any(|call| is_call_of(call, &["scanf"]));
    let printed = code.strings().filter(|it| !is_for_reading(it));
    let fragments: Vec<Fragment> = printed.flat_map(Fragment::all_in).collect();
    let mut found = Vec::new();
    // For each fragment, the first mutation that only fixes a typo.
    let mut typos: BTreeMap<usize, Mutation> = BTreeMap::new();
    let lines = failed_tests.iter().flat_map(|test| iter::repeat(test).zip(test.wrong_lines()));
    for (test, (actual, expected)) in lines {
        let mut differences = differences(&actual, &expected);
        differences.retain(|difference| !is_from_input(difference, &actual, test));
        let mut line = Vec::new();
        for (index, fragment) in fragments.iter().enumerate() {
            let Some(mutation) = corrected(fragment, &actual, &differences) else { continue };
            if mutation.cost == 1 {
                typos.entry(index).or_insert_with(|| mutation.clone());
            }
            line.push((fragment, mutation));
        }
        // A message may be written out in several places, or be put together from several parts.
        let joined = |cost, is_part: &dyn Fn(&Fragment) -> bool| {
            let parts = line.iter().filter(|(fragment, _)| is_part(fragment)).map(|(_, it)| it);
            Mutation::joined(Category::Text, cost, &Vec::from_iter(parts))
        };
        for (fragment, mutation) in &line {
            found.extend([mutation.clone(), joined(mutation.cost, &|it| it.text == fragment.text)]);
            found.push(joined(3, &|it| it.literal == fragment.literal));
        }
        found.extend(missing_end(code, &actual, &differences));
        found.push(joined(3, &|it| !it.text.trim().is_empty()));
    }
    let found = found.into_iter().unique_by(|mutation| mutation.changes.clone()).collect_vec();
    out.extend(swaps(code, &found));
    out.extend(found.into_iter().take(MOST_REWORDINGS));
    out.push(Mutation::joined(Category::Text, 2, &typos.values().collect::<Vec<_>>()));
}

/// Whether a literal would fix this only by spelling out the answer to one test.
fn is_from_input(difference: &Difference, actual: &str, test: &FailedTest) -> bool {
    let is_typo = strsim::levenshtein(&actual[difference.place.clone()], &difference.expected) <= 1;
    !is_typo && test.has_a_word_of(&difference.expected)
}

/// For two words that stand in each other's places, such as `Won` and `Lost`.
fn swaps(code: &Code, found: &[Mutation]) -> Vec<Mutation> {
    let mut by_words: BTreeMap<[&str; 2], Vec<&Mutation>> = BTreeMap::new();
    for mutation in found {
        if let [change] = &mutation.changes[..] {
            let mut words = [&code.text[change.range.clone()], change.text.as_str()];
            words.sort();
            by_words.entry(words).or_default().push(mutation);
        }
    }
    let go_both_ways =
        |group: &&Vec<&Mutation>| !group.iter().map(|it| &it.changes[0].text).all_equal();
    let groups = by_words.values().filter(go_both_ways);
    groups.map(|group| Mutation::joined(Category::Text, 2, group)).collect()
}

/// Runs of letters, runs of digits, and single other characters.
pub fn pieces(text: &str) -> Vec<&str> {
    let class = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    let runs = characters.chunk_by(|(_, a), (_, b)| a.is_alphanumeric() && class(*a) == class(*b));
    let starts = runs.map(|run| run[0].0).chain([text.len()]);
    starts.tuple_windows().map(|(start, end)| &text[start..end]).collect()
}

fn differences(actual: &str, expected: &str) -> Vec<Difference> {
    let (old, new) = (pieces(actual), pieces(expected));
    let offset = |count: usize| old[..count].iter().map(|word| word.len()).sum();
    let difference = |change: &DiffOp| {
        let (tag, from, to) = change.as_tag_tuple();
        let place = offset(from.start)..offset(from.end);
        (tag != DiffTag::Equal).then(|| Difference { place, expected: new[to].concat() })
    };
    crate::text::changes(&old, &new).iter().filter_map(difference).collect()
}

/// The mutation that removes the differences within `fragment`, if the line contains it.
fn corrected(fragment: &Fragment, actual: &str, differences: &[Difference]) -> Option<Mutation> {
    let insertions = differences.iter().filter(|it| it.place.is_empty());
    let starts: Vec<usize> = match fragment.text.as_str() {
        // Before or after a hole, text can only be missing.
        "" if fragment.is_last() => insertions.rev().map(|it| it.place.start).collect(),
        "" => insertions.map(|it| it.place.start).collect(),
        text => actual.match_indices(text).map(|(start, _)| start).collect(),
    };
    // A literal of several lines, or one that starts with a line end, shows only in part.
    let lines = fragment.text.split_inclusive('\n');
    let lines = lines.scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
    let lines = lines.filter(|(_, line)| !line.trim().is_empty());
    let partial = lines.filter_map(|(at, line)| Some((actual.find(line)?, at, line.len())));
    let whole = starts.into_iter().map(|start| (start, 0, fragment.text.len()));
    whole.chain(partial).find_map(|(start, at, length)| {
        let end = start + length;
        let is_within = |it: &&Difference| start <= it.place.start && it.place.end <= end;
        let within: Vec<&Difference> = differences.iter().filter(is_within).collect();
        let change = |it: &&Difference| {
            let part = it.place.start - start + at..it.place.end - start + at;
            Change::new(fragment.source_of(part), fragment.written(&it.expected))
        };
        let cost = (!within.is_empty()).then(|| cost(actual, &within, length))?;
        Some(Mutation::new(Category::Text, cost, within.iter().map(change).collect()))
    })
}

/// The cost of removing `differences` from a text of this `length`. A typo costs 1.
fn cost(actual: &str, differences: &[&Difference], length: usize) -> u8 {
    let distance = |it: &&Difference| {
        strsim::levenshtein(&actual[it.place.clone()].to_lowercase(), &it.expected.to_lowercase())
    };
    let has_digits = |it: &&Difference| it.expected.contains(|c: char| c.is_ascii_digit());
    match length {
        _ if differences.iter().any(has_digits) => 6,
        0 | 1 => 3,
        _ if differences.iter().map(distance).sum::<usize>() <= 1 + length / 4 => 1,
        _ => 4,
    }
}

/// For a line that lacks its end, where the last thing that is printed is not a literal.
fn missing_end(code: &Code, actual: &str, differences: &[Difference]) -> Vec<Mutation> {
    let end = actual.trim_end().len();
    let Some(last) = differences.last().filter(|it| it.place == (end..end)) else {
        return Vec::new();
    };
    let sign = code.idioms.joiner;
    let addition = format!(" {sign} \"{}\"", literal::escaped(&last.expected, '"'));
    let ends_line = |part: Node| part.text().ends_with("endl");
    let is_printed = |it: &Fragment| it.text.len() > 1 && actual.contains(&it.text);
    let has_words = |it: Node| it.is_any(&STRINGS) && Fragment::all_in(it).iter().any(is_printed);
    let lacks_end = |&node: &Node| {
        let Some(Operation { right, .. }) = operation(node, &[sign]) else { return false };
        let outer = node.parent().and_then(|parent| operation(parent, &[sign]));
        let is_last = outer.is_none_or(|it| ends_line(it.right)) && !ends_line(right);
        is_last && !right.is_any(&STRINGS) && node.descendants().any(has_words)
    };
    let prints = code.root.descendants().filter(lacks_end);
    prints.map(|node| Mutation::appending(Category::Text, 2, node, &addition)).collect()
}
