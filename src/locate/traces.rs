//! Which statement printed what, from the traced runs of a switched build.

use std::collections::BTreeMap;
use std::ops::Range;

use super::code::Code;
use super::edit::{Edit, Kind};
use super::edits::printing;
use super::sweep::Test;
use super::switched::Switched;
use crate::check::Failure;
use crate::exercise::Message;

/// An edit that takes away all printing that is seldom expected, and the same edit with one print
/// more or less.
pub fn surplus_printing(code: &Code, switched: &Switched, tests: &[Test]) -> Vec<Edit> {
    // For each slot, how often what it printed was expected, and how often not.
    let mut counts: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
    for test in tests {
        let expected = Message::lines(&test.job.expected);
        for (slot, printed) in &test.before.trace {
            let is_expected = !printed.trim().is_empty() && expected.contains(printed.trim());
            counts.entry(*slot).or_default()[usize::from(!is_expected)] += 1;
        }
    }
    let is_surplus = |edit: &&Edit| {
        let slot = switched.choice(edit).and_then(|choice| Some(choice.first()?.0));
        let is_prompt =
            slot.and_then(|slot| switched.range_of(slot)) != Some(edit.marks[0].clone());
        slot.and_then(|slot| counts.get(&slot))
            .is_some_and(|[expected, not]| is_prompt || not > expected)
    };
    let removals = printing::removals(code);
    let (surplus, others): (Vec<&Edit>, Vec<&Edit>) = removals.iter().partition(is_surplus);
    let mut sets = vec![surplus.clone()];
    sets.extend(others.into_iter().map(|other| [&surplus[..], &[other]].concat()));
    sets.extend(
        (0..surplus.len()).map(|index| [&surplus[..index], &surplus[index + 1..]].concat()),
    );
    let oddness = |index: usize| if index == 0 { 1 } else { 2 };
    let sets = sets.iter().enumerate().filter(|(_, set)| set.len() > 1);
    sets.map(|(index, set)| Edit::joined(Kind::Printing, oddness(index), set))
        .filter(Edit::is_sound)
        .collect()
}

/// The statement that printed the first wrong character of `failure`, whose test this is.
///
/// `None` where that is in doubt, as when output waits in a buffer of the program's own.
pub fn first_wrong_printer(
    code: &Code,
    switched: &Switched,
    test: &Test,
    failure: &Failure,
) -> Option<Range<usize>> {
    let (wrong, column) = (failure.difference.actual.as_deref()?, failure.difference.column());
    let is_print = |slot: usize| {
        let range = switched.range_of(slot);
        code.actions.iter().any(|it| Some(it.range()) == range && code.is_print(*it))
    };
    let (output, trace) = (&test.before.output, &test.before.trace);
    if test.before.is_long()
        || trace.iter().any(|(slot, printed)| is_print(*slot) && printed.is_empty())
    {
        return None;
    }
    let mut lines = output.split_inclusive('\n');
    let start: usize = lines.by_ref().take(failure.difference.line).map(str::len).sum();
    // The line is another one where the exercise counts lines in its own way.
    let text = lines
        .next()
        .filter(|text| text.trim() == wrong && output.starts_with(failure.actual.trim_end()))?;
    let indentation = text.len() - text.trim_start_matches([' ', '\t']).len();
    let offset = start + (indentation + column).min(text.len() - 1);
    let mut printed_so_far = 0;
    let (slot, _) = trace.iter().find(|(_, printed)| {
        printed_so_far += printed.len();
        offset < printed_so_far
    })?;
    let marked: String = trace.iter().map(|(_, printed)| printed.as_str()).collect();
    switched.range_of(*slot).filter(|_| is_print(*slot) && marked.starts_with(output.as_str()))
}
