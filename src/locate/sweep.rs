//! Tries the edits of one switched build on a pool of tests.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeSet, HashMap};

use super::context::Context;
use super::edit::Edit;
use super::switched::Choice;
use super::trial::{self, Outcome, Trial};
use crate::check::{Job, Runner};
use crate::exercise::BoxError;

/// So many edits get their first run at a time.
const SLICE: usize = 64;
/// Once an edit passes, those up to this much odder still have their say on where the fault is.
const ODDNESS_MARGIN: u8 = 1;
/// Of the edits that help without passing everything, so many get a few more runs, and so many at
/// a time get the whole pool.
const MOST_HOPEFUL: usize = 60;
const MOST_PARTIALS: usize = 6;
/// Tests with long runs are left to the proof, once there are this many tests, and this many that
/// fail.
const ENOUGH_TESTS: usize = 12;
const ENOUGH_FAILURES: usize = 3;

/// An edit that breaks some tests is followed only if it is no odder than this.
const ODDEST_TRADE: u8 = 2;

pub struct Candidate {
    pub edit: Edit,
    pub choice: Choice,
}

/// One test, and how the program does on it as it is.
pub struct Test {
    pub job: Job,
    pub before: Outcome,
    coverage: Option<BTreeSet<usize>>,
    /// How many edits it has ruled out.
    rejections: usize,
}

/// How one edit does on one test, against the program as it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Breaks,
    /// It still fails, and goes wrong sooner.
    Worsens,
    Same,
    /// It still fails, but goes wrong later.
    Improves,
    Passes,
}

/// One edit on one test.
struct Tried {
    effect: Effect,
    /// How many more words at the start of the output are right.
    more_words: usize,
    output: String,
}

/// An edit that helps, though some tests still fail.
pub struct Partial {
    pub edit: Edit,
    /// Otherwise some only go wrong later.
    pub mends_a_test: bool,
    /// The tests that are known to fail still, with their outputs.
    pub failures: Vec<(Job, String)>,
}

/// What an edit does for the failing tests of the pool. The fields are in the order of their weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Gain {
    passed: usize,
    /// Those that go wrong later, less those that go wrong sooner.
    improved: usize,
    words: usize,
}

pub struct Sweep<'a> {
    context: &'a Context<'a>,
    runner: Box<dyn Runner>,
    /// The smallest first.
    pub tests: Vec<Test>,
    /// The most natural first.
    candidates: Vec<Candidate>,
    /// By candidate and test.
    effects: HashMap<(usize, usize), Tried>,
    /// How many candidates have had their first run.
    started: usize,
    /// Those that have passed every test of the pool, and have not been handed out.
    passing: Vec<usize>,
}

impl<'a> Sweep<'a> {
    pub fn new(
        context: &'a Context<'a>,
        runner: Box<dyn Runner>,
        pool: &[Job],
    ) -> Result<Self, BoxError> {
        let (tests, candidates, effects, passing) = Default::default();
        let mut sweep = Self { context, runner, tests, candidates, effects, started: 0, passing };
        sweep.add_tests(pool)?;
        Ok(sweep)
    }

    pub fn set_candidates(&mut self, mut candidates: Vec<Candidate>) {
        candidates.sort_by_key(|candidate| candidate.edit.oddness);
        self.candidates = candidates;
    }

    pub fn add_tests(&mut self, jobs: &[Job]) -> Result<(), BoxError> {
        let choice = Choice::new();
        let trials: Vec<_> =
            jobs.iter().map(|job| Trial { job, choice: &choice, steps: None }).collect();
        let outcomes = self.run(&trials)?;
        let has_short_failure = outcomes.iter().any(|it| !it.passes && !it.is_long());
        for (job, before) in jobs.iter().zip(outcomes) {
            let is_needed = self.tests.len() < ENOUGH_TESTS
                || !before.passes && !has_short_failure && self.failing().count() < ENOUGH_FAILURES;
            if !before.met_a_limit && (!before.is_long() || is_needed || jobs.len() == 1) {
                self.tests.push(Test {
                    job: job.clone(),
                    coverage: before.coverage(),
                    before,
                    rejections: 0,
                });
            }
        }
        Ok(())
    }

    /// The indexes of the tests that fail as the program is.
    fn failing(&self) -> impl Iterator<Item = usize> {
        (0..self.tests.len()).filter(|&test| !self.tests[test].before.passes)
    }

    /// The most natural edit that passes the whole pool, and that has not been given before.
    pub fn next_repair(&mut self) -> Result<Option<Edit>, BoxError> {
        let failing: Vec<usize> = self.failing().collect();
        if failing.is_empty() {
            return Ok(None);
        }
        let passing = std::mem::take(&mut self.passing);
        self.passing = self.survivors(passing, Effect::Passes, usize::MAX)?;
        while let Some(next) = self.candidates.get(self.started)
            && self.passing.first().is_none_or(|&best| {
                next.edit.oddness <= self.candidates[best].edit.oddness + ODDNESS_MARGIN
            })
            && !self.context.budget.is_spent()
        {
            let slice = self.started..self.candidates.len().min(self.started + SLICE);
            self.started = slice.end;
            // An edit cannot mend a test that never comes by it.
            let in_reach: Vec<usize> =
                slice.filter(|&it| failing.iter().all(|&test| self.reaches(test, it))).collect();
            self.try_on(in_reach.iter().map(|&candidate| (candidate, failing[0])).collect())?;
            let passing = self.survivors(in_reach, Effect::Passes, usize::MAX)?;
            self.passing.extend(passing);
        }
        let best = self.passing.iter().copied().min_by_key(|&it| (Reverse(self.votes(it)), it));
        // If a statement can go, other edits of it only make it harmless.
        let deletes = |it: &usize| {
            self.candidates[*it].edit.kind.is_deletion()
                && Some(self.place(*it)) == best.map(|best| self.place(best))
        };
        let best = self.passing.iter().copied().find(deletes).or(best);
        self.passing.retain(|&it| Some(it) != best);
        Ok(best.map(|best| self.candidates[best].edit.clone()))
    }

    /// How much speaks for the line of a passing edit. A natural edit has more of a say.
    fn votes(&self, candidate: usize) -> usize {
        let weight = |it: usize| 1 << (2 * (9 - self.candidates[it].edit.oddness.min(9)));
        let others =
            self.passing.iter().filter(|&&other| self.place(other) == self.place(candidate));
        others.map(|&other| weight(other)).sum::<usize>() / 2 + weight(candidate)
    }

    /// The first slot that an edit changes.
    fn place(&self, candidate: usize) -> Option<usize> {
        self.candidates[candidate].choice.first().map(|(slot, _)| *slot)
    }

    /// The edits that help most on one failing test. Each `attempt` takes another test.
    pub fn partials(&mut self, attempt: usize) -> Result<Vec<Partial>, BoxError> {
        let Some(target) = self.target(attempt) else { return Ok(Vec::new()) };
        let in_reach: Vec<usize> =
            (0..self.candidates.len()).filter(|&it| self.reaches(target, it)).collect();
        for slice in in_reach.chunks(SLICE) {
            if !self.context.budget.is_spent() {
                self.try_on(slice.iter().map(|&candidate| (candidate, target)).collect())?;
            }
        }
        let mut helping = in_reach;
        helping.retain(|&it| self.effect(it, target) >= Some(Effect::Improves));
        helping = self.survivors(helping, Effect::Worsens, 2)?;
        helping.sort_by_key(|&it| (Reverse(self.gain(it)), it));
        helping.truncate(MOST_HOPEFUL);
        // A few runs rule out most, and show which of the rest help more than once.
        let mut hopeful = self.survivors(helping, Effect::Worsens, 6)?;
        hopeful.sort_by_key(|&it| (Reverse(self.gain(it)), it));
        let mut partials = Vec::new();
        for some in hopeful.chunks(MOST_PARTIALS).take(4) {
            partials = self.survivors(some.to_vec(), Effect::Worsens, usize::MAX)?;
            if !partials.is_empty() {
                break;
            }
        }
        partials.sort_by_key(|&it| (Reverse(self.gain(it)), it));
        Ok(partials.into_iter().map(|candidate| self.partial(candidate)).collect())
    }

    /// The natural edit that mends most tests for those that it breaks. Two faults can cancel out,
    /// so that some tests pass only while both are there.
    pub fn best_trade(&mut self) -> Result<Option<Partial>, BoxError> {
        let mends =
            |it: usize| self.failing().any(|test| self.effect(it, test) >= Some(Effect::Improves));
        let is_natural = |it: usize| self.candidates[it].edit.oddness <= ODDEST_TRADE;
        let natural = (0..self.candidates.len()).filter(|&it| is_natural(it) && mends(it));
        let natural: Vec<usize> = natural.take(2 * MOST_PARTIALS).collect();
        let tried = self.survivors(natural, Effect::Breaks, usize::MAX)?;
        let balance = |it: usize| {
            let is_broken = |&test: &usize| self.effect(it, test) == Some(Effect::Breaks);
            let Gain { passed, improved, .. } = self.gain(it);
            let broken = (0..self.tests.len()).filter(is_broken).count();
            ((passed + improved).saturating_sub(2 * broken), passed)
        };
        let useful = tried.into_iter().filter(|&it| balance(it) > (0, 1));
        let best = useful.min_by_key(|&it| Reverse(balance(it)));
        Ok(best.map(|candidate| self.partial(candidate)))
    }

    /// First the smallest failing test, and then each time the one that is least like those before.
    fn target(&self, attempt: usize) -> Option<usize> {
        let mut targets = vec![self.failing().next()?];
        for _ in 0..attempt {
            // What a test leaves out cannot be its fault, so that says more than what it adds.
            let novelty =
                |test: usize| targets.iter().map(|&known| self.left_out(test, known)).min();
            let others = self.failing().filter(|it| !targets.contains(it));
            targets.push(others.min_by_key(|&it| Reverse(novelty(it)))?);
        }
        targets.pop()
    }

    /// How many slots `test` does not come by, of those that `other` does.
    fn left_out(&self, test: usize, other: usize) -> usize {
        match (&self.tests[test].coverage, &self.tests[other].coverage) {
            (Some(own), Some(others)) => others.difference(own).count(),
            _ => 0,
        }
    }

    fn gain(&self, candidate: usize) -> Gain {
        let count = |effect| {
            self.failing().filter(|&test| self.effect(candidate, test) == Some(effect)).count()
        };
        let tried = self.failing().filter_map(|test| self.effects.get(&(candidate, test)));
        Gain {
            passed: count(Effect::Passes),
            improved: count(Effect::Improves).saturating_sub(count(Effect::Worsens)),
            words: tried.map(|tried| tried.more_words).sum(),
        }
    }

    fn partial(&self, candidate: usize) -> Partial {
        let failure = |test: usize| {
            let output = match self.effects.get(&(candidate, test)) {
                Some(tried) if tried.effect == Effect::Passes => return None,
                Some(tried) => &tried.output,
                None => &self.tests[test].before.output,
            };
            Some((self.tests[test].job.clone(), output.clone()))
        };
        let failures = self.failing().filter_map(failure).collect();
        Partial {
            edit: self.candidates[candidate].edit.clone(),
            mends_a_test: self.gain(candidate).passed > 0,
            failures,
        }
    }

    fn reaches(&self, test: usize, candidate: usize) -> bool {
        let coverage = self.tests[test].coverage.as_ref();
        coverage.is_none_or(|slots| {
            self.candidates[candidate].choice.iter().any(|(slot, _)| slots.contains(slot))
        })
    }

    /// `None` if it takes a run to know.
    fn effect(&self, candidate: usize, test: usize) -> Option<Effect> {
        let unchanged = if self.tests[test].before.passes { Effect::Passes } else { Effect::Same };
        let known = self.effects.get(&(candidate, test)).map(|tried| tried.effect);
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
            let holds_up = |candidate: usize, test: usize| {
                self.effect(candidate, test).is_none_or(|it| it >= least)
            };
            candidates
                .retain(|&candidate| (0..self.tests.len()).all(|test| holds_up(candidate, test)));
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
            // The last few are seen through, so that no repair is lost at the very end.
            if self.context.budget.is_spent() {
                candidates.truncate(if self.context.budget.ran_out_of_time() { 0 } else { 2 });
            }
            runs += step;
            pairs.retain(|(candidate, _)| candidates.contains(candidate));
            self.try_on(pairs.clone())?;
            for (candidate, test) in pairs {
                self.tests[test].rejections +=
                    usize::from(self.effect(candidate, test).is_some_and(|it| it < least));
            }
        }
    }

    /// Passing and failing tests in turn, and of each those first that have ruled out the most.
    fn order(&self) -> Vec<usize> {
        let mut tests: Vec<usize> = (0..self.tests.len()).collect();
        // Larger tests try more of a program, so they come before those that are nearly alike.
        tests.sort_by_key(|&test| {
            let Test { rejections, coverage, .. } = &self.tests[test];
            Reverse((*rejections, coverage.as_ref().map_or(0, BTreeSet::len)))
        });
        let mut counts = [0, 0];
        let mut turn = |test: usize| {
            let count = &mut counts[usize::from(self.tests[test].before.passes)];
            *count += 1;
            *count
        };
        let mut turns: Vec<(usize, usize)> =
            tests.into_iter().map(|test| (turn(test), test)).collect();
        turns.sort_by_key(|&(turn, _)| turn);
        turns.into_iter().map(|(_, test)| test).collect()
    }

    /// Runs each candidate on its test, unless its effect is known.
    fn try_on(&mut self, mut pairs: Vec<(usize, usize)>) -> Result<(), BoxError> {
        pairs.retain(|&(candidate, test)| self.effect(candidate, test).is_none());
        let trial = |&(candidate, test): &(usize, usize)| Trial {
            job: &self.tests[test].job,
            choice: &self.candidates[candidate].choice,
            steps: Some(self.tests[test].before.fair_steps(&self.tests[test].job)),
        };
        let mut outcomes = self.run(&pairs.iter().map(trial).collect::<Vec<_>>())?.into_iter();
        for (candidate, test) in pairs {
            let before = &self.tests[test].before;
            let found = match outcomes.next() {
                Some(after) => Tried {
                    effect: effect_of(before, &after),
                    more_words: after.right_words.saturating_sub(before.right_words),
                    output: after.output,
                },
                None => Tried { effect: Effect::Breaks, more_words: 0, output: String::new() },
            };
            self.effects.insert((candidate, test), found);
        }
        Ok(())
    }

    fn run(&self, trials: &[Trial]) -> Result<Vec<Outcome>, BoxError> {
        let outcomes = trial::run(self.context.tested, &*self.runner, trials)?;
        self.context.spend_on_trials(&outcomes);
        Ok(outcomes)
    }
}

fn effect_of(before: &Outcome, after: &Outcome) -> Effect {
    match after.right_words.cmp(&before.right_words) {
        _ if after.passes => Effect::Passes,
        _ if before.passes || after.met_a_limit => Effect::Breaks,
        Ordering::Less => Effect::Worsens,
        Ordering::Equal => Effect::Same,
        Ordering::Greater => Effect::Improves,
    }
}
