//! Chooses the mutations that help without passing every test, for the search to go on from.

use std::cmp::Reverse;

use itertools::Itertools;

use super::mutation::Mutation;
use super::screening::{Effect, SLICE, Screening};
use crate::check::{Failure, Job};
use crate::exercise::BoxError;

/// Of the mutations that help without passing everything, this many get a few more runs.
const MOST_SHORTLISTED: usize = 60;
/// And this many at a time get the whole pool.
const MOST_PARTIALS: usize = 6;
/// Once a mutation helps on one test, only those of up to this cost are tried on other tests.
const HIGHEST_RIVAL_COST: u8 = 3;
/// A mutation that breaks some tests is followed only if it is no costlier than this.
const HIGHEST_TRADE_COST: u8 = 2;

/// A mutation that helps, though some tests still fail.
pub struct PartialRepair {
    pub mutation: Mutation,
    /// Whether it is worth showing if no repair is found.
    pub is_lead: bool,
    /// The tests that are known to fail still, with their outputs.
    pub failures: Vec<(Job, String)>,
}

/// What a mutation does for the failing tests of the pool.
struct Gain {
    passed: usize,
    /// Those that go wrong later, less those that go wrong sooner.
    improved: usize,
    words: usize,
}

impl Screening<'_> {
    /// The mutations that help most on up to `most_targets` failing tests, the best first. Each test
    /// is one that those before it leave failing, and so may show another fault.
    pub fn partials(
        &mut self,
        shown: &[Failure],
        most_targets: usize,
    ) -> Result<Vec<PartialRepair>, BoxError> {
        let (mut found, mut leaders) = (Vec::new(), Vec::new());
        for _ in 0..most_targets {
            let is_open = |&test: &usize| {
                leaders.iter().all(|&(target, best): &(usize, Option<usize>)| {
                    target != test
                        && best.is_none_or(|it| self.effect(it, test) < Some(Effect::Improves))
                })
            };
            let Some(target) = self.targets(shown).into_iter().find(is_open) else { break };
            let highest_cost = if found.is_empty() { u8::MAX } else { HIGHEST_RIVAL_COST };
            let helping = self.helping(target, highest_cost)?;
            leaders.push((target, helping.first().copied()));
            found.extend(helping);
        }
        let found = self.ranked(found.into_iter().unique().collect(), 0)?;
        Ok(found.into_iter().map(|it| self.partial(it)).collect())
    }

    /// The candidates that help on the test `target`, and break no other.
    fn helping(&mut self, target: usize, highest_cost: u8) -> Result<Vec<usize>, BoxError> {
        let is_of_use = |&it: &usize| self.cost(it) <= highest_cost && self.reaches(target, it);
        let mut helping = Vec::from_iter((0..self.candidates.len()).filter(is_of_use));
        for slice in helping.chunks(SLICE).filter(|_| !self.env.budget.is_spent()) {
            self.try_on(slice.iter().map(|&candidate| (candidate, target)).collect())?;
        }
        helping.retain(|&it| self.effect(it, target) >= Some(Effect::Improves));
        helping = self.ranked(helping, 2)?;
        helping.truncate(MOST_SHORTLISTED);
        // A few runs rule out most, and show which of the rest help more than once.
        for some in self.ranked(helping, 6)?.chunks(MOST_PARTIALS).take(4) {
            let best = self.ranked(some.to_vec(), usize::MAX)?;
            if !best.is_empty() {
                return Ok(best);
            }
        }
        Ok(Vec::new())
    }

    /// Those of `candidates` that break no test in up to `most_runs`, the most helpful first.
    fn ranked(&mut self, candidates: Vec<usize>, most_runs: usize) -> Result<Vec<usize>, BoxError> {
        let survivors = self.survivors(candidates, Effect::Worsens, most_runs)?.into_iter();
        // An unusual mutation that fixes a test more has more likely fitted itself to the tests.
        let merit = |it: usize| {
            let (Gain { passed, improved, words }, weight) =
                (self.gain(it), usize::from(10 - self.cost(it).min(9)));
            (passed * weight, improved * weight, words)
        };
        Ok(survivors.sorted_by_key(|&it| (Reverse(merit(it)), it)).collect())
    }

    /// The cheap mutation that fixes most tests for those that it breaks. Two faults can cancel out,
    /// so that some tests pass only while both are there.
    pub fn best_trade(&mut self) -> Result<Option<PartialRepair>, BoxError> {
        let helps = |it, test| self.effect(it, test) >= Some(Effect::Improves);
        let cheap = (0..self.candidates.len()).filter(|&it| self.cost(it) <= HIGHEST_TRADE_COST);
        let cheap = cheap.filter(|&it| self.failing().any(|test| helps(it, test)));
        let cheap: Vec<usize> = cheap.take(2 * MOST_PARTIALS).collect();
        let observed = self.survivors(cheap, Effect::Breaks, usize::MAX)?;
        let balance = |it: usize| {
            let is_broken = |&test: &usize| self.effect(it, test) == Some(Effect::Breaks);
            let Gain { passed, improved, .. } = self.gain(it);
            let broken = (0..self.tests.len()).filter(is_broken).count();
            ((passed + improved).saturating_sub(2 * broken), passed)
        };
        let useful = observed.into_iter().filter(|&it| balance(it) > (0, 1));
        let best = useful.min_by_key(|&it| Reverse(balance(it)));
        Ok(best.map(|candidate| self.partial(candidate)))
    }

    /// The failing tests to start from: the smallest, one for each kind of failure that is `shown`,
    /// and then each time the one that is least like those before.
    fn targets(&self, shown: &[Failure]) -> Vec<usize> {
        let is_shown = |&test: &usize| shown.iter().any(|it| it.case == self.tests[test].job.case);
        let mut targets =
            self.failing().take(1).chain(self.failing().filter(is_shown)).dedup().collect_vec();
        loop {
            // What a test leaves out cannot be its fault, so that says more than what it adds.
            let novelty = |test| targets.iter().map(|&known| self.left_out(test, known)).min();
            let others = self.failing().filter(|it| !targets.contains(it));
            let Some(next) = others.min_by_key(|&it| Reverse(novelty(it))) else { return targets };
            targets.push(next);
        }
    }

    /// How many sites `test` does not reach, of those that `other` does.
    fn left_out(&self, test: usize, other: usize) -> usize {
        let both = self.tests[test].coverage.as_ref().zip(self.tests[other].coverage.as_ref());
        both.map_or(0, |(own, others)| others.difference(own).count())
    }

    fn gain(&self, candidate: usize) -> Gain {
        let effects = || self.failing().map(|test| self.effect(candidate, test));
        let count = |effect| effects().filter(|&it| it == Some(effect)).count();
        let observed = self.failing().filter_map(|test| self.effects.get(&(candidate, test)));
        Gain {
            passed: count(Effect::Passes),
            improved: count(Effect::Improves).saturating_sub(count(Effect::Worsens)),
            words: observed.map(|observed| observed.more_words).sum(),
        }
    }

    fn partial(&self, candidate: usize) -> PartialRepair {
        let failure = |test: usize| {
            let output = match self.effects.get(&(candidate, test)) {
                Some(observed) if observed.effect == Effect::Passes => return None,
                Some(observed) => &observed.output,
                None => &self.tests[test].before.output,
            };
            Some((self.tests[test].job.clone(), output.clone()))
        };
        let failures = self.failing().filter_map(failure).collect();
        let mutation = self.candidates[candidate].mutation.clone();
        let (fixed, failed) = (self.gain(candidate).passed, self.failing().count());
        // An unusual mutation often fixes some tests only by keeping the faulty code from running.
        let is_lead = match mutation.cost {
            _ if mutation.is_obvious() => fixed > 0,
            ..=3 if mutation.category.is_in_place() => is_a_fair_share(fixed, failed),
            _ => fixed > 1 && 3 * fixed >= 2 * failed,
        };
        PartialRepair { mutation, is_lead, failures }
    }
}

/// Whether fixing so many of the `failed` tests is worth telling.
pub fn is_a_fair_share(fixed: usize, failed: usize) -> bool {
    fixed > 1 && 5 * fixed >= failed
}
