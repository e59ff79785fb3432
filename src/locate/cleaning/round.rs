//! Tries mutations of the printed text, and keeps those that bring the outputs closer.

use std::cmp::Ordering;

use itertools::Itertools;

use super::distance::Distance;
use crate::check::{FaultKind, Job};
use crate::exercise::BoxError;
use crate::locate::environment::{BuiltSchemata, Environment};
use crate::locate::mutation::{Category, Mutation};
use crate::locate::schemata::Schemata;
use crate::locate::screening::{PoolTest, Screening};
use crate::locate::trial::Trial;

/// A test can get worse by chance, if a debug print happened to hold its answer.
const BETTER_FOR_EACH_WORSE: usize = 4;

/// Mutations that help together.
pub struct Improvement {
    pub mutations: Vec<Mutation>,
    /// The tests that still fail, with their outputs.
    pub failures: Vec<(Job, String)>,
}

/// How a copy does on one test.
#[derive(Clone)]
struct Standing {
    distance: Distance,
    output: String,
}

/// One build of mutant schemata, with the tests to try its mutations on.
pub struct Round<'a, 'c, 't> {
    screening: Screening<'a>,
    schemata: Schemata<'c, 't>,
}

impl<'a, 'c, 't> Round<'a, 'c, 't> {
    pub fn start(
        env: &'a Environment,
        build: BuiltSchemata<'c, 't>,
        pool: &[Job],
    ) -> Result<Self, BoxError> {
        let mut screening = Screening::new(env, build.runner);
        screening.add_tests(pool)?;
        Ok(Self { screening, schemata: build.schemata })
    }

    pub fn choose(&self, candidates: Vec<(FaultKind, Mutation)>) -> Result<Improvement, BoxError> {
        let tests = &self.screening.tests;
        let as_it_is = |it: &PoolTest| Standing {
            distance: Distance::of(&it.before, &it.job),
            output: it.before.output.clone(),
        };
        let mut standings = tests.iter().map(as_it_is).collect_vec();
        let mut helpful = Vec::new();
        for (kind, mutation) in candidates {
            if let Some(after) = self.if_better(kind, &mutation, &standings)? {
                let total: Distance = after.iter().map(|it| it.distance).sum();
                // What can go need not be reworded.
                let stays = !matches!(mutation.category, Category::Pause | Category::Printing);
                helpful.push(((stays, total, mutation.cost), kind, mutation));
            }
        }
        let mut chosen: Vec<Mutation> = Vec::new();
        for (_, kind, mutation) in helpful.into_iter().sorted_by_key(|it| it.0) {
            let together = Mutation::joined(
                mutation.category,
                mutation.cost,
                &chosen.iter().chain([&mutation]).collect_vec(),
            );
            if together.is_sound()
                && let Some(after) = self.if_better(kind, &together, &standings)?
            {
                standings = after;
                chosen.push(mutation);
            }
        }
        let failing = tests.iter().zip(standings).filter(|(_, it)| !it.distance.is_zero());
        Ok(Improvement {
            mutations: chosen,
            failures: failing.map(|(test, it)| (test.job.clone(), it.output)).collect(),
        })
    }

    /// How each test does with `mutation`, if that is better than `before`.
    fn if_better(
        &self,
        kind: FaultKind,
        mutation: &Mutation,
        before: &[Standing],
    ) -> Result<Option<Vec<Standing>>, BoxError> {
        let Some(selection) = self.schemata.selection(mutation) else { return Ok(None) };
        let Screening { env, tests, .. } = &self.screening;
        let reached = (0..tests.len()).filter(|&test| tests[test].reaches(&selection));
        let (passing, failing): (Vec<_>, Vec<_>) =
            reached.partition(|&it| before[it].distance.is_zero());
        let (first, later) = failing.split_at(failing.len().min(2));
        let (mut after, mut better, mut worse) = (before.to_vec(), 0, 0);
        for some in [first, &passing, later] {
            let trial = |&test: &usize| {
                let PoolTest { job, before, .. } = &tests[test];
                Trial { job, selection: &selection, steps: Some(before.fair_steps(job)) }
            };
            let results = self.screening.run(&some.iter().map(trial).collect_vec())?;
            if results.len() < some.len() || env.budget.ran_out_of_time() {
                return Ok(None);
            }
            for (&test, result) in some.iter().zip(results) {
                let (old, new) = (before[test].distance, Distance::of(&result, &tests[test].job));
                // A wrong answer is closer to the right one than no answer, but a prompt is none.
                let loses_a_line = new.missing_lines > old.missing_lines
                    && !matches!(kind, FaultKind::Prompt | FaultKind::Pause);
                match new.compared_with(old) {
                    Ordering::Greater if old.is_zero() => return Ok(None),
                    _ if loses_a_line && !result.crashed => worse += 1,
                    Ordering::Greater => worse += 1,
                    Ordering::Less => better += 1,
                    Ordering::Equal => {}
                }
                after[test] = Standing { distance: new, output: result.output };
            }
            if better == 0 && (worse > 0 || later.is_empty()) {
                return Ok(None);
            }
        }
        Ok((better > BETTER_FOR_EACH_WORSE * worse).then_some(after))
    }
}
