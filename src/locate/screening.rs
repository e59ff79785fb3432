//! Tries the mutations of mutant schemata on a pool of tests.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::environment::Environment;
use super::mutation::Mutation;
use super::schemata::Selection;
use super::trial::{self, Trial, TrialResult};
use crate::check::{Category, Job, Runner};
use crate::exercise::BoxError;

/// This many mutations get their first run at a time.
pub const SLICE: usize = 64;
/// Once a mutation passes, those that cost up to this much more still vote on where the fault is.
const COST_MARGIN: u8 = 1;
/// Long-running tests are left to the proof once the pool has this many tests, and this many that
/// fail.
const ENOUGH_TESTS: usize = 12;
const ENOUGH_FAILURES: usize = 3;

pub struct Candidate {
    pub mutation: Mutation,
    pub selection: Selection,
}

/// One test, and how the program does on it as it is.
pub struct PoolTest {
    pub job: Job,
    pub before: TrialResult,
    pub coverage: Option<BTreeSet<usize>>,
    /// How many mutations it has ruled out.
    rejections: usize,
}

impl PoolTest {
    pub fn reaches(&self, selection: &Selection) -> bool {
        self.coverage.as_ref().is_none_or(|it| selection.iter().any(|(site, _)| it.contains(site)))
    }
}

/// How one mutation does on one test, against the program as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    #[default]
    Breaks,
    /// It still fails, and goes wrong sooner.
    Worsens,
    Same,
    /// It still fails, but goes wrong later or no longer crashes.
    Improves,
    Passes,
}

/// One mutation on one test.
#[derive(Default)]
pub struct Measurement {
    pub effect: Effect,
    /// How many more words at the start of the output are right.
    pub more_words: usize,
    pub output: String,
}

pub struct Screening<'a> {
    pub env: &'a Environment<'a>,
    runner: Box<dyn Runner>,
    /// The smallest first.
    pub tests: Vec<PoolTest>,
    /// The cheapest first.
    pub candidates: Vec<Candidate>,
    /// By candidate and test.
    pub effects: HashMap<(usize, usize), Measurement>,
    /// How many candidates have had their first run.
    started: usize,
    /// Those that have passed every test of the pool, and have not been handed out.
    passing: Vec<usize>,
    handed_out: Vec<usize>,
}

impl<'a> Screening<'a> {
    pub fn new(env: &'a Environment<'a>, runner: Box<dyn Runner>) -> Self {
        let (tests, candidates, effects, passing, handed_out) = Default::default();
        Self { env, runner, tests, candidates, effects, started: 0, passing, handed_out }
    }

    pub fn set_candidates(&mut self, mut candidates: Vec<Candidate>) {
        candidates.sort_by_key(|candidate| candidate.mutation.cost);
        self.candidates = candidates;
    }

    pub fn add_tests(&mut self, jobs: &[Job]) -> Result<(), BoxError> {
        let trials = jobs.iter().map(|job| Trial { job, selection: &[], steps: None });
        let outcomes = self.run(&trials.collect_vec())?;
        let has_short_failure = outcomes.iter().any(|it| !it.passes && !it.is_long());
        for (job, before) in jobs.iter().zip(outcomes) {
            let is_needed = self.tests.len() < ENOUGH_TESTS
                || !before.passes && !has_short_failure && self.failing().count() < ENOUGH_FAILURES;
            if !before.met_a_limit && (!before.is_long() || is_needed || jobs.len() == 1) {
                let coverage = before.coverage();
                self.tests.push(PoolTest { job: job.clone(), before, coverage, rejections: 0 });
            }
        }
        Ok(())
    }

    /// The indexes of the tests that fail as the program is.
    pub fn failing(&self) -> impl Iterator<Item = usize> {
        (0..self.tests.len()).filter(|&test| !self.tests[test].before.passes)
    }

    /// The cheapest mutation that passes the whole pool, and that has not been given before.
    pub fn next_repair(&mut self) -> Result<Option<Mutation>, BoxError> {
        let failing: Vec<usize> = self.failing().collect();
        if failing.is_empty() {
            return Ok(None);
        }
        let passing = std::mem::take(&mut self.passing);
        self.passing = self.survivors(passing, Effect::Passes, usize::MAX)?;
        while self.is_worth_another_slice() && !self.env.budget.is_spent() {
            let slice = self.started..self.candidates.len().min(self.started + SLICE);
            self.started = slice.end;
            // A mutation cannot fix a test that never reaches it.
            let is_reached = |&it: &usize| failing.iter().all(|&test| self.reaches(test, it));
            let in_reach: Vec<usize> = slice.filter(is_reached).collect();
            self.try_on(in_reach.iter().map(|&candidate| (candidate, failing[0])).collect())?;
            let passing = self.survivors(in_reach, Effect::Passes, usize::MAX)?;
            self.passing.extend(passing.into_iter().filter(|it| !self.handed_out.contains(it)));
        }
        let best = self.passing.iter().copied().min_by_key(|&it| (Reverse(self.votes(it)), it));
        let best = best.map(|best| self.plainest(best)).transpose()?;
        self.handed_out.extend(best);
        self.passing.retain(|it| !self.handed_out.contains(it));
        Ok(best.map(|best| self.candidates[best].mutation.clone()))
    }

    /// If a statement can go, other mutations of it only make it harmless. If a condition can be a
    /// constant, unusual mutations of it only decide it in a roundabout way.
    fn plainest(&mut self, best: usize) -> Result<usize, BoxError> {
        let is_plainer = |&it: &usize| match self.candidates[it].mutation.category {
            _ if self.place(it) != self.place(best) || self.handed_out.contains(&it) => false,
            Category::Constant(_) => self.cost(best) > 1,
            category => category.is_deletion() && self.passing.contains(&it),
        };
        let plainer = (0..self.candidates.len()).filter(is_plainer).collect();
        Ok(self.survivors(plainer, Effect::Passes, usize::MAX)?.first().copied().unwrap_or(best))
    }

    fn is_worth_another_slice(&self) -> bool {
        let is_near = |&it: &usize| self.cost(self.started) <= self.cost(it) + COST_MARGIN;
        self.started < self.candidates.len() && self.passing.first().is_none_or(is_near)
    }

    pub fn cost(&self, candidate: usize) -> u8 {
        self.candidates[candidate].mutation.cost
    }

    /// The evidence for the site of a passing mutation. Cheaper mutations weigh more.
    fn votes(&self, candidate: usize) -> usize {
        let weight = |it: usize| 1 << (2 * (9 - self.cost(it).min(9)));
        let others = self.passing.iter().filter(|&&it| self.place(it) == self.place(candidate));
        others.map(|&other| weight(other)).sum::<usize>() / 2 + weight(candidate)
    }

    /// The first site that a mutation changes.
    fn place(&self, candidate: usize) -> Option<usize> {
        self.candidates[candidate].selection.first().map(|(site, _)| *site)
    }

    pub fn reaches(&self, test: usize, candidate: usize) -> bool {
        self.tests[test].reaches(&self.candidates[candidate].selection)
    }

    /// `None` if it takes a run to know.
    pub fn effect(&self, candidate: usize, test: usize) -> Option<Effect> {
        let unchanged = if self.tests[test].before.passes { Effect::Passes } else { Effect::Same };
        let known = self.effects.get(&(candidate, test)).map(|observed| observed.effect);
        known.or((!self.reaches(test, candidate)).then_some(unchanged))
    }

    /// Those of `candidates` whose effect is at `least` that on every test, after up to `most_runs`.
    pub fn survivors(
        &mut self,
        mut candidates: Vec<usize>,
        least: Effect,
        most_runs: usize,
    ) -> Result<Vec<usize>, BoxError> {
        let mut runs = 0;
        loop {
            let falls_short = |it, test| self.effect(it, test).is_some_and(|effect| effect < least);
            candidates.retain(|&it| !(0..self.tests.len()).any(|test| falls_short(it, test)));
            let order = self.order();
            // The longer they last, the more tests they get at a time.
            let step = runs.clamp(1, 16).min(most_runs - runs);
            let mut pairs = Vec::new();
            for &candidate in &candidates {
                let untried = order.iter().filter(|&&test| self.effect(candidate, test).is_none());
                pairs.extend(untried.take(step).map(|&test| (candidate, test)));
            }
            if pairs.is_empty() {
                return Ok(candidates);
            }
            // The last few are tested to the end, so that no repair is lost at the very end.
            if self.env.budget.is_spent() {
                candidates.truncate(if self.env.budget.ran_out_of_time() { 0 } else { 2 });
            }
            runs += step;
            pairs.retain(|(candidate, _)| candidates.contains(candidate));
            self.try_on(pairs.clone())?;
            for (candidate, test) in pairs {
                let is_rejected = self.effect(candidate, test).is_some_and(|it| it < least);
                self.tests[test].rejections += usize::from(is_rejected);
            }
        }
    }

    /// Alternates passing and failing tests, starting with those that have ruled out most mutations.
    fn order(&self) -> Vec<usize> {
        // Larger tests try more of a program, so they come before those that are nearly alike.
        let tests = (0..self.tests.len()).sorted_by_key(|&test| {
            let PoolTest { rejections, coverage, .. } = &self.tests[test];
            Reverse((*rejections, coverage.as_ref().map_or(0, BTreeSet::len)))
        });
        let mut counts = [0, 0];
        let mut turn = |test: usize| {
            let count = &mut counts[usize::from(self.tests[test].before.passes)];
            *count += 1;
            *count
        };
        let turns = tests.map(|test| (turn(test), test)).sorted_by_key(|&(turn, _)| turn);
        turns.map(|(_, test)| test).collect()
    }

    /// Runs each candidate on its test, unless its effect is known.
    pub fn try_on(&mut self, mut pairs: Vec<(usize, usize)>) -> Result<(), BoxError> {
        pairs.retain(|&(candidate, test)| self.effect(candidate, test).is_none());
        let trial = |&(candidate, test): &(usize, usize)| Trial {
            job: &self.tests[test].job,
            selection: &self.candidates[candidate].selection,
            steps: Some(self.tests[test].before.fair_steps(&self.tests[test].job)),
        };
        let mut outcomes = self.run(&pairs.iter().map(trial).collect_vec())?.into_iter();
        for (candidate, test) in pairs {
            let before = &self.tests[test].before;
            let observed = outcomes.next().map(|after| Measurement {
                effect: effect_of(before, &after),
                more_words: after.right_words.saturating_sub(before.right_words),
                output: after.output,
            });
            // A batch that ends early leaves the rest counted as breaking their tests.
            self.effects.insert((candidate, test), observed.unwrap_or_default());
        }
        Ok(())
    }

    pub fn run(&self, trials: &[Trial]) -> Result<Vec<TrialResult>, BoxError> {
        let outcomes = trial::run(self.env.baseline, &*self.runner, trials)?;
        self.env.budget.spend_on_trials(&outcomes);
        Ok(outcomes)
    }
}

fn effect_of(before: &TrialResult, after: &TrialResult) -> Effect {
    match after.right_words.cmp(&before.right_words) {
        _ if after.passes => Effect::Passes,
        _ if before.passes || after.met_a_limit => Effect::Breaks,
        Ordering::Less => Effect::Worsens,
        Ordering::Equal if before.crashed && !after.crashed => Effect::Improves,
        Ordering::Equal => Effect::Same,
        Ordering::Greater => Effect::Improves,
    }
}
