//! The order in which a suite's cases run, and where a suite is cut short.

use std::mem;

use itertools::Itertools;

use super::executor::{Executor, Job};
use super::request::{Haste, Listener, Progress};
use super::run::Start;
use super::suite::largest;
use super::test_result::TestResult;
use crate::exercise::BoxError;

/// After this many slow failures, the rest of a suite is not run.
const MOST_SLOW_FAILURES: usize = 4;
/// A suite that any failure may cut short is run in parts of this many cases.
const PART: usize = 128;
/// This many of the largest cases skip the worker, whose word on a limit has to be confirmed.
const FRESH_LARGEST: usize = 2;

pub struct SuiteRun {
    /// In the order of the jobs. Which ones there are does not depend on the number of cores.
    pub results: Vec<TestResult>,
    /// Runs over a limit that were under way when the suite was cut short. They took too long to be
    /// thrown away.
    pub spare: Vec<TestResult>,
}

impl SuiteRun {
    pub fn of(
        executor: &Executor,
        haste: Haste,
        jobs: &[Job],
        listener: Listener<'_>,
    ) -> Result<Self, BoxError> {
        let opening = jobs.len().min(2);
        let (mut order, mut fresh) = (Vec::from_iter(0..jobs.len()), 0..0);
        if haste > Haste::None {
            // A program that is too slow would first take long over many cases that it passes.
            let largest = largest(jobs.iter().map(|job| &job.case));
            order[opening..].sort_by_key(|place| !largest.contains(place));
            let count = order[opening..].iter().filter(|it| largest.contains(it)).count();
            fresh = opening..opening + count.min(FRESH_LARGEST);
        }
        let slowness = |result: &TestResult| match result.is_over_limit() && haste > Haste::None {
            true => MOST_SLOW_FAILURES,
            false => usize::from(result.is_slow()),
        };
        let runner = executor.runner;
        let (mut done, mut slow, mut has_told) = (0, 0, false);
        let mut goes_on = |result: &TestResult| {
            done += 1;
            slow += slowness(result);
            listener(Progress::Running { done, total: jobs.len() });
            // A worker's word is not enough to tell a student.
            let is_sure = result.failed() && !result.was_warm;
            let is_long_wait = result.is_over_limit() || runner.starts_slowly();
            if is_sure && is_long_wait && !mem::replace(&mut has_told, true) {
                listener(Progress::Failed { verdict: result.verdict, case: &result.case });
            }
            slow < MOST_SLOW_FAILURES
        };

        let job = |turn: usize| match jobs[order[turn]].clone() {
            job if fresh.contains(&turn) => Job { start: Start::Fresh, ..job },
            job => job,
        };
        let part = if haste == Haste::AfterAnyFailure { PART } else { usize::MAX };
        let ends = (1..).map(|number| part.saturating_mul(number).min(jobs.len()));
        let mut results: Vec<TestResult> = Vec::new();
        for end in [opening].into_iter().chain(ends) {
            let part = (results.len()..end).map(job).collect_vec();
            results.extend(executor.run_while(&part, &mut goes_on)?);
            let is_enough = match end == opening {
                // A program that is slow to fail both the smallest case and an example needs no more.
                true => results.iter().all(TestResult::is_slow),
                false => runner.starts_slowly() && results.iter().any(TestResult::failed),
            };
            let is_too_slow = results.iter().map(slowness).sum::<usize>() >= MOST_SLOW_FAILURES;
            if is_enough || is_too_slow || results.len() < end || end == jobs.len() {
                break;
            }
        }

        let (mut slow, mut results) = (0, order.into_iter().zip(results));
        let kept = results.by_ref().take_while_inclusive(|(_, result)| {
            slow += slowness(result);
            slow < MOST_SLOW_FAILURES
        });
        let kept = kept.sorted_by_key(|&(place, _)| place).map(|(_, result)| result).collect();
        let spare = results.map(|(_, result)| result).filter(TestResult::is_over_limit).collect();
        Ok(Self { results: kept, spare })
    }
}
