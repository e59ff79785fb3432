//! The text of a literal, as the expected output has it.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use similar::DiffTag;

use super::clues::Sample;
use crate::check::Language;
use crate::locate::code::literal::{self, Fragment};
use crate::locate::code::{Code, nodes};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

const MOST_EDITS: usize = 60;

/// A part of a printed line, and what is expected in its place.
struct Difference {
    place: Range<usize>,
    expected: String,
}

pub fn add(code: &Code, samples: &[Sample], edits: &mut Vec<Edit>) {
    let fragments: Vec<Fragment> = code.strings().flat_map(Fragment::all_in).collect();
    let mut found = Vec::new();
    // For each fragment, the first edit that only mends a typo.
    let mut typos: BTreeMap<usize, Edit> = BTreeMap::new();
    let lines = samples
        .iter()
        .flat_map(|sample| sample.wrong_lines().into_iter().map(move |pair| (sample, pair)));
    for (sample, (actual, expected)) in lines {
        let mut differences = differences(&actual, &expected);
        differences.retain(|difference| !is_from_input(difference, &actual, sample));
        let mut line = Vec::new();
        for (index, fragment) in fragments.iter().enumerate() {
            let Some(edit) = mended(fragment, &actual, &differences) else { continue };
            if edit.oddness == 1 {
                typos.entry(index).or_insert_with(|| edit.clone());
            }
            line.push((&fragment.text, edit));
        }
        // A message may be written out in several places, or be put together from several parts.
        for (text, edit) in &line {
            let same: Vec<&Edit> =
                line.iter().filter(|(other, _)| other == text).map(|(_, it)| it).collect();
            found.push(edit.clone());
            found.push(Edit::joined(Kind::Text, edit.oddness, &same));
        }
        found.extend(missing_end(code, &actual, &differences));
        let parts: Vec<&Edit> =
            line.iter().filter(|(text, _)| !text.trim().is_empty()).map(|(_, it)| it).collect();
        found.push(Edit::joined(Kind::Text, 3, &parts));
    }
    let mut seen = HashSet::new();
    found.retain(|edit| seen.insert(edit.changes.clone()));
    edits.extend(swaps(code, &found));
    edits.extend(found.into_iter().take(MOST_EDITS));
    edits.push(Edit::joined(Kind::Text, 2, &typos.values().collect::<Vec<_>>()));
}

/// Whether a literal would mend this only by spelling out the answer to one test.
fn is_from_input(difference: &Difference, actual: &str, sample: &Sample) -> bool {
    let is_typo = strsim::levenshtein(&actual[difference.place.clone()], &difference.expected) <= 1;
    !is_typo && sample.has_a_word_of(&difference.expected)
}

/// For two words that stand in each other's places, such as `Won` and `Lost`.
fn swaps(code: &Code, edits: &[Edit]) -> Vec<Edit> {
    let mut by_words: BTreeMap<[&str; 2], Vec<&Edit>> = BTreeMap::new();
    for edit in edits {
        if let [change] = &edit.changes[..] {
            let mut words = [&code.text[change.range.clone()], change.text.as_str()];
            words.sort();
            by_words.entry(words).or_default().push(edit);
        }
    }
    let goes_both_ways =
        |group: &&Vec<&Edit>| group.iter().any(|it| it.changes[0].text != group[0].changes[0].text);
    by_words
        .values()
        .filter(goes_both_ways)
        .map(|group| Edit::joined(Kind::Text, 2, group))
        .collect()
}

/// Runs of letters, runs of digits, and single signs.
pub fn pieces(text: &str) -> Vec<&str> {
    let class = |c: char| (c.is_alphabetic(), c.is_ascii_digit());
    let characters: Vec<(usize, char)> = text.char_indices().collect();
    let runs = characters
        .chunk_by(|(_, one), (_, next)| one.is_alphanumeric() && class(*one) == class(*next));
    runs.map(|run| &text[run[0].0..][..run.iter().map(|(_, c)| c.len_utf8()).sum::<usize>()])
        .collect()
}

fn differences(actual: &str, expected: &str) -> Vec<Difference> {
    let (old, new) = (pieces(actual), pieces(expected));
    let offset = |count: usize| old[..count].iter().map(|word| word.len()).sum();
    let mut differences = Vec::new();
    for operation in crate::text::changes(&old, &new) {
        let (tag, from, to) = operation.as_tag_tuple();
        if tag != DiffTag::Equal {
            differences.push(Difference {
                place: offset(from.start)..offset(from.end),
                expected: new[to].concat(),
            });
        }
    }
    differences
}

/// The edit that takes away the differences within `fragment`, where the line has it.
fn mended(fragment: &Fragment, actual: &str, differences: &[Difference]) -> Option<Edit> {
    let starts: Vec<usize> = match fragment.text.as_str() {
        // Before or after a hole, text can only be missing.
        "" => {
            differences.iter().filter(|it| it.place.is_empty()).map(|it| it.place.start).collect()
        }
        text => actual.match_indices(text).map(|(start, _)| start).collect(),
    };
    // A literal of several lines, or one that starts with a line end, shows only in part.
    let lines = fragment
        .text
        .split_inclusive('\n')
        .scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line)));
    let partial = lines
        .filter(|(_, line)| !line.trim().is_empty())
        .filter_map(|(at, line)| Some((actual.find(line)?, at, line.len())));
    let whole = starts.into_iter().map(|start| (start, 0, fragment.text.len()));
    whole.chain(partial).find_map(|(start, at, length)| {
        let is_within =
            |it: &&Difference| start <= it.place.start && it.place.end <= start + length;
        let within: Vec<&Difference> = differences.iter().filter(is_within).collect();
        let change = |it: &&Difference| {
            let part = it.place.start - start + at..it.place.end - start + at;
            Change::new(fragment.source_of(part), fragment.written(&it.expected))
        };
        let changes: Vec<Change> = within.iter().map(change).collect();
        (!changes.is_empty())
            .then(|| Edit::new(Kind::Text, oddness(actual, &within, length), changes))
    })
}

/// Of an edit that takes away `differences` from a text of this `length`. A typo has 1.
fn oddness(actual: &str, differences: &[&Difference], length: usize) -> u8 {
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
fn missing_end(code: &Code, actual: &str, differences: &[Difference]) -> Vec<Edit> {
    let end = actual.trim_end().len();
    let Some(last) = differences.last().filter(|it| it.place == (end..end)) else {
        return Vec::new();
    };
    let sign = if code.dialect.is(Language::Cpp) { "<<" } else { "+" };
    let addition = format!(" {sign} \"{}\"", literal::escaped(&last.expected, '"'));
    let mut edits = Vec::new();
    for node in code.root.descendants() {
        let Some(operation) = nodes::operation(node, &[sign]) else { continue };
        let is_last = node
            .parent()
            .and_then(|it| nodes::operation(it, &[sign]))
            .is_none_or(|it| it.right.text().ends_with("endl"));
        let has_words = |part: Node| {
            Fragment::all_in(part).iter().any(|it| it.text.len() > 1 && actual.contains(&it.text))
        };
        if is_last
            && !operation.right.is_any(nodes::STRINGS)
            && !operation.right.text().ends_with("endl")
            && node.descendants().filter(|it| it.is_any(nodes::STRINGS)).any(has_words)
        {
            edits.push(Edit::appending(Kind::Text, 2, node, &addition));
        }
    }
    edits
}
