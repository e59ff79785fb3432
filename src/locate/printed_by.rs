//! Which statement printed what, from the traced runs of mutant schemata.

use std::collections::BTreeMap;

use super::mutation::{Category, Mutation};
use super::mutations::print_removals;
use super::schemata::Schemata;
use super::screening::PoolTest;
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
