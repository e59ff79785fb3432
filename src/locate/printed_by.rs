//! Which statement printed what, from the traced runs of mutant schemata.

use std::collections::BTreeMap;
use std::ops::Range;

use super::mutation::{Category, Mutation};
use super::mutations::print_removals;
use super::schemata::Schemata;
use super::screening::PoolTest;
use crate::check::Failure;
use crate::exercise::Message;

/// A mutation that removes all printing that is rarely expected, and its variants with one print
/// more or fewer.
pub fn surplus_printing(schemata: &Schemata, tests: &[PoolTest]) -> Vec<Mutation> {
    // For each site, how often what it printed was expected, and how often not.
    let mut counts: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
    for test in tests {
        let expected = Message::lines(&test.job.expected);
        for (site, printed) in &test.before.trace {
            let is_expected = !printed.trim().is_empty() && expected.contains(printed.trim());
            counts.entry(*site).or_default()[usize::from(!is_expected)] += 1;
        }
    }
    let is_surplus = |mutation: &&Mutation| {
        let Some(&[(site, _), ..]) = schemata.selection(mutation).as_deref() else { return false };
        let is_prompt = schemata.range_of(site).as_ref() != mutation.highlights.first();
        counts.get(&site).is_some_and(|[expected, not]| is_prompt || not > expected)
    };
    let removals = print_removals(schemata.code);
    let (surplus, others): (Vec<&Mutation>, Vec<&Mutation>) = removals.iter().partition(is_surplus);
    let more = others.into_iter().map(|other| (2, [&surplus[..], &[other]].concat()));
    let fewer = (0..surplus.len()).map(|at| (2, [&surplus[..at], &surplus[at + 1..]].concat()));
    let sets = [(1, surplus.clone())].into_iter().chain(more).chain(fewer);
    let sets = sets.filter(|(_, set)| set.len() > 1);
    let joined = sets.map(|(cost, set)| Mutation::joined(Category::Printing, cost, &set));
    joined.filter(Mutation::is_sound).collect()
}

/// The statement that printed the first wrong character of `failure`, whose test this is.
///
/// `None` where that is in doubt, as when output waits in a buffer of the program's own.
pub fn first_wrong_printer(
    schemata: &Schemata,
    test: &PoolTest,
    failure: &Failure,
) -> Option<Range<usize>> {
    let (wrong, column) = (failure.difference.actual.as_deref()?, failure.difference.column());
    let is_print = |site: usize| {
        let (code, range) = (schemata.code, schemata.range_of(site));
        code.actions.iter().any(|it| Some(it.range()) == range && code.is_print(*it))
    };
    let (output, trace) = (&test.before.output, &test.before.trace);
    let is_buffered = trace.iter().any(|(site, printed)| is_print(*site) && printed.is_empty());
    if test.before.is_long() || is_buffered {
        return None;
    }
    let mut lines = output.split_inclusive('\n');
    let start: usize = lines.by_ref().take(failure.difference.line).map(str::len).sum();
    // The line is another one where the exercise counts lines in its own way.
    let is_same_run = output.starts_with(failure.actual.trim_end());
    let text = lines.next().filter(|text| is_same_run && text.trim() == wrong)?;
    let indentation = text.len() - text.trim_start_matches([' ', '\t']).len();
    let offset = start + (indentation + column).min(text.len() - 1);
    let mut printed_so_far = 0;
    let (site, _) = trace.iter().find(|(_, printed)| {
        printed_so_far += printed.len();
        offset < printed_so_far
    })?;
    let marked: String = trace.iter().map(|(_, printed)| printed.as_str()).collect();
    schemata.range_of(*site).filter(|_| is_print(*site) && marked.starts_with(output.as_str()))
}
