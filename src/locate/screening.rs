//! Tries the mutations of mutant schemata on a pool of tests.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::environment::Environment;
use super::mutation::Mutation;
use super::schemata::Selection;
use super::trial::{self, Trial, TrialResult};
use crate::check::{Job, Runner};
use crate::exercise::BoxError;

/// This many mutations get their first run at a time.
const SLICE: usize = 64;
/// Once a mutation passes, those that cost up to this much more still vote on where the fault is.
const COST_MARGIN: u8 = 1;
/// Of the mutations that help without passing everything, this many get a few more runs.
const MOST_SHORTLISTED: usize = 60;
/// And this many at a time get the whole pool.
const MOST_PARTIALS: usize = 6;
/// Long-running tests are left to the proof once the pool has this many tests, and this many that
/// fail.
const ENOUGH_TESTS: usize = 12;
const ENOUGH_FAILURES: usize = 3;

/// A mutation that breaks some tests is followed only if it is no costlier than this.
const HIGHEST_TRADE_COST: u8 = 2;

pub struct Candidate {
    pub mutation: Mutation,
    pub selection: Selection,
}

/// One test, and how the program does on it as it is.
pub struct PoolTest {
    pub job: Job,
    pub before: TrialResult,
    coverage: Option<BTreeSet<usize>>,
    /// How many mutations it has ruled out.
    rejections: usize,
}

/// How one mutation does on one test, against the program as it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    #[default]
    Breaks,
    /// It still fails, and goes wrong sooner.
    Worsens,
    Same,
    /// It still fails, but goes wrong later.
    Improves,
    Passes,
}

/// One mutation on one test.
#[derive(Default)]
struct Observation {
    effect: Effect,
    /// How many more words at the start of the output are right.
    more_words: usize,
    output: String,
}

/// A mutation that helps, though some tests still fail.
pub struct PartialRepair {
    pub mutation: Mutation,
    /// Otherwise some only go wrong later.
    pub fixes_a_test: bool,
    /// The tests that are known to fail still, with their outputs.
    pub failures: Vec<(Job, String)>,
}

/// What a mutation does for the failing tests of the pool. The most important field comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    passed: usize,
    /// Those that go wrong later, less those that go wrong sooner.
    improved: usize,
    words: usize,
}

pub struct Screening<'a> {
    env: &'a Environment<'a>,
    runner: Box<dyn Runner>,
    /// The smallest first.
    pub tests: Vec<PoolTest>,
    /// The cheapest first.
    candidates: Vec<Candidate>,
    /// By candidate and test.
    effects: HashMap<(usize, usize), Observation>,
    /// How many candidates have had their first run.
    started: usize,
    /// Those that have passed every test of the pool, and have not been handed out.
    passing: Vec<usize>,
}

impl<'a> Screening<'a> {
    pub fn new(env: &'a Environment<'a>, runner: Box<dyn Runner>) -> Self {
        let (tests, candidates, effects, passing) = Default::default();
        Self { env, runner, tests, candidates, effects, started: 0, passing }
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
    fn failing(&self) -> impl Iterator<Item = usize> {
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
            self.passing.extend(passing);
        }
        let best = self.passing.iter().copied().min_by_key(|&it| (Reverse(self.votes(it)), it));
        // If deleting a statement works, other mutations of it only make it harmless.
        let place = best.map(|best| self.place(best));
        let is_deletion = |it: usize| self.candidates[it].mutation.category.is_deletion();
        let deletes = |&it: &usize| is_deletion(it) && Some(self.place(it)) == place;
        let best = self.passing.iter().copied().find(deletes).or(best);
        self.passing.retain(|&it| Some(it) != best);
        Ok(best.map(|best| self.candidates[best].mutation.clone()))
    }

    fn is_worth_another_slice(&self) -> bool {
        let is_near = |&it: &usize| self.cost(self.started) <= self.cost(it) + COST_MARGIN;
        self.started < self.candidates.len() && self.passing.first().is_none_or(is_near)
    }

    fn cost(&self, candidate: usize) -> u8 {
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

    /// The mutations that help most on one failing test. Each `attempt` takes another test.
    pub fn partials(&mut self, attempt: usize) -> Result<Vec<PartialRepair>, BoxError> {
        let Some(target) = self.target(attempt) else { return Ok(Vec::new()) };
        let mut helping =
            Vec::from_iter((0..self.candidates.len()).filter(|&it| self.reaches(target, it)));
        for slice in helping.chunks(SLICE).filter(|_| !self.env.budget.is_spent()) {
            self.try_on(slice.iter().map(|&candidate| (candidate, target)).collect())?;
        }
        helping.retain(|&it| self.effect(it, target) >= Some(Effect::Improves));
        helping = self.ranked(helping, 2)?;
        helping.truncate(MOST_SHORTLISTED);
        // A few runs rule out most, and show which of the rest help more than once.
        for some in self.ranked(helping, 6)?.chunks(MOST_PARTIALS).take(4) {
            let partials = self.ranked(some.to_vec(), usize::MAX)?;
            if !partials.is_empty() {
                return Ok(partials.into_iter().map(|it| self.partial(it)).collect());
            }
        }
        Ok(Vec::new())
    }

    /// Those of `candidates` that break no test in up to `most_runs`, the most helpful first.
    fn ranked(&mut self, candidates: Vec<usize>, most_runs: usize) -> Result<Vec<usize>, BoxError> {
        let survivors = self.survivors(candidates, Effect::Worsens, most_runs)?.into_iter();
        Ok(survivors.sorted_by_key(|&it| (Reverse(self.gain(it)), it)).collect())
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

    /// First the smallest failing test, and then each time the one that is least like those before.
    fn target(&self, attempt: usize) -> Option<usize> {
        let mut targets = vec![self.failing().next()?];
        for _ in 0..attempt {
            // What a test leaves out cannot be its fault, so that says more than what it adds.
            let novelty = |test| targets.iter().map(|&known| self.left_out(test, known)).min();
            let others = self.failing().filter(|it| !targets.contains(it));
            targets.push(others.min_by_key(|&it| Reverse(novelty(it)))?);
        }
        targets.pop()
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
        PartialRepair { mutation, fixes_a_test: self.gain(candidate).passed > 0, failures }
    }

    fn reaches(&self, test: usize, candidate: usize) -> bool {
        let Some(coverage) = &self.tests[test].coverage else { return true };
        self.candidates[candidate].selection.iter().any(|(site, _)| coverage.contains(site))
    }

    /// `None` if it takes a run to know.
    fn effect(&self, candidate: usize, test: usize) -> Option<Effect> {
        let unchanged = if self.tests[test].before.passes { Effect::Passes } else { Effect::Same };
        let known = self.effects.get(&(candidate, test)).map(|observed| observed.effect);
        known.or((!self.reaches(test, candidate)).then_some(unchanged))
    }

    /// Those of `candidates` whose effect is at `least` that on every test, after up to `most_runs`.
    fn survivors(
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
    fn try_on(&mut self, mut pairs: Vec<(usize, usize)>) -> Result<(), BoxError> {
        pairs.retain(|&(candidate, test)| self.effect(candidate, test).is_none());
        let trial = |&(candidate, test): &(usize, usize)| Trial {
            job: &self.tests[test].job,
            selection: &self.candidates[candidate].selection,
            steps: Some(self.tests[test].before.fair_steps(&self.tests[test].job)),
        };
        let mut outcomes = self.run(&pairs.iter().map(trial).collect_vec())?.into_iter();
        for (candidate, test) in pairs {
            let before = &self.tests[test].before;
            let observed = outcomes.next().map(|after| Observation {
                effect: effect_of(before, &after),
                more_words: after.right_words.saturating_sub(before.right_words),
                output: after.output,
            });
            // A batch that ends early leaves the rest counted as breaking their tests.
            self.effects.insert((candidate, test), observed.unwrap_or_default());
        }
        Ok(())
    }

    fn run(&self, trials: &[Trial]) -> Result<Vec<TrialResult>, BoxError> {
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
        Ordering::Equal => Effect::Same,
        Ordering::Greater => Effect::Improves,
    }
}
