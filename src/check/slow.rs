//! What a check does once a run has gone over a limit.
//!
//! Each such run costs a whole time limit, so few can be afforded. All other runs are *brief* from
//! then on. A brief run that does not finish proves nothing, but it shows where to spend a whole one.

use std::mem;
use std::rc::Rc;
use std::time::Duration;

use itertools::Itertools;

use super::executor::Job;
use super::findings::Note;
use super::harness::Harness;
use super::run::Start;
use super::suite::spread;
use super::test_result::{TestResult, TestResults};
use super::verdict::Verdict;
use crate::exercise::{BoxError, TestCase};

/// The first brief runs are of this many cases, from all over the suite.
const SAMPLE: usize = 40;
/// For the brief runs of the sample, and again for those of the rest.
const SCAN_TIME: Duration = Duration::from_millis(900);
/// With this many smaller cases passed, a program that does not finish may only be slow.
const MANY_PASSED: usize = 30;
/// With fewer passed cases, it says little that their answers were right.
const SOME_PASSED: usize = 3;
const SHRINK_RUNS: usize = 1500;
/// No round of the search for the size that is too large starts after this many time limits.
const LATEST_ROUND: f64 = 2.6;
/// Or after this many rounds in which a run has failed.
const MOST_FAILED_ROUNDS: usize = 2;

/// What the runs after the first one over a limit have shown.
#[derive(Default)]
pub struct Slowness {
    /// Of the further cases, without those that did not finish in a brief run.
    pub results: TestResults,
    /// Whether a case that was too much for a brief run has passed in a whole one.
    has_finished_late: bool,
}

impl Slowness {
    /// Looks for the smallest case that fails as `first` does. `jobs` are those of the suite.
    pub fn explore(
        harness: &mut Harness,
        jobs: &[Job],
        first: &Rc<TestResult>,
    ) -> Result<Self, BoxError> {
        let exercise = harness.exercise;
        harness.executor.hurry();
        let by_size = jobs.iter().cloned().sorted_by_cached_key(|job| exercise.size(&job.case));
        let (by_size, mut slowness) = (by_size.collect_vec(), Self::default());
        for some in [&spread(&by_size, SAMPLE), &by_size] {
            let bound = harness.unfinished().iter().map(|case| exercise.size(case)).min();
            let is_open =
                |job: &&Job| bound.as_ref().is_none_or(|it| exercise.size(&job.case) < *it);
            let new = some.iter().take_while(is_open).filter(|job| !harness.has_run(&job.case));
            let new = new.cloned().collect_vec();
            harness.executor.set_deadline(harness.executor.elapsed() + SCAN_TIME);
            slowness.results.extend(harness.run_suite(&new, &|_| {})?);
        }
        harness.executor.set_deadline(Duration::MAX);

        let smallest = |results: &[Rc<TestResult>]| {
            let over = results.iter().filter(|it| it.is_over_limit()).chain([first]);
            over.min_by_key(|it| exercise.size(&it.case)).unwrap_or(first).case.clone()
        };
        slowness.find_smallest(harness, &by_size, smallest(&slowness.results))?;
        // The user may have been told of such a case, so the report must not call a larger one the
        // smallest.
        let size = exercise.size(&smallest(&slowness.results));
        for spare in mem::take(&mut harness.spare) {
            if exercise.size(&spare.case) < size && !harness.has_run(&spare.case) {
                slowness.results.push(harness.remember(spare));
            }
        }
        Ok(slowness)
    }

    fn find_smallest(
        &mut self,
        harness: &mut Harness,
        by_size: &[Job],
        mut failing: TestCase,
    ) -> Result<(), BoxError> {
        let exercise = harness.exercise;
        let suspects = harness.unfinished().iter().chain([&failing]);
        let mut suspect = suspects.min_by_key(|it| exercise.size(it)).unwrap_or(&failing).clone();
        let size = exercise.size(&suspect);
        let smaller = harness.results().iter().filter(|it| exercise.size(&it.case) < size);
        // For a program that is only slow, shrinking would find the limit of a brief run.
        let may_be_slow = smaller.filter(|it| !it.failed()).count() >= MANY_PASSED;
        for shrinks in may_be_slow.then_some(false).into_iter().chain([true]) {
            if shrinks {
                suspect = shrunk(harness, suspect)?;
            }
            if suspect == failing {
                continue;
            }
            let job = harness.executor.job(&suspect, Start::Fresh)?;
            match self.run_whole(harness, job.as_slice())?.pop() {
                Some(result) if result.is_over_limit() => failing = suspect.clone(),
                Some(result) if !result.failed() => {
                    self.has_finished_late = true;
                    return self.narrow(harness, by_size, suspect, failing);
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Closes in on the size at which the program starts to fail, by thirds: most machines can make
    /// two runs in the time of one.
    fn narrow(
        &mut self,
        harness: &mut Harness,
        by_size: &[Job],
        passing: TestCase,
        failing: TestCase,
    ) -> Result<(), BoxError> {
        let exercise = harness.exercise;
        let [low, high] = [passing, failing].map(|case| exercise.size(&case));
        let by_size = by_size.iter().filter(|job| !harness.has_run(&job.case)).collect_vec();
        let start = by_size.partition_point(|job| exercise.size(&job.case) <= low);
        let high = harness.spare.iter().map(|it| exercise.size(&it.case)).fold(high, Ord::min);
        let end = by_size.partition_point(|job| exercise.size(&job.case) < high);
        let (mut between, mut failed_rounds) = (start..end, 0);
        harness.executor.set_deadline(harness.executor.runner.time_limit().mul_f64(LATEST_ROUND));
        while !between.is_empty() && failed_rounds < MOST_FAILED_ROUNDS {
            let thirds = [1, 2].map(|third| between.start + third * between.len() / 3);
            let places = thirds.into_iter().dedup().collect_vec();
            let jobs =
                places.iter().map(|&it| Job { start: Start::Fresh, ..Job::clone(by_size[it]) });
            let results = self.run_whole(harness, &jobs.collect_vec())?;
            if results.is_empty() {
                break;
            }
            for (place, result) in places.into_iter().zip(results) {
                if result.failed() {
                    (between.end, failed_rounds) = (place, failed_rounds + 1);
                    break;
                }
                between.start = place + 1;
            }
        }
        harness.executor.set_deadline(Duration::MAX);
        Ok(())
    }

    fn run_whole(&mut self, harness: &mut Harness, jobs: &[Job]) -> Result<TestResults, BoxError> {
        let jobs = jobs.iter().cloned().map(Job::whole).collect_vec();
        let spare =
            harness.spare.iter().position(|it| jobs.iter().take(1).any(|job| job.case == it.case));
        let results = match spare {
            Some(place) => vec![harness.spare.swap_remove(place)],
            None => harness.executor.run_while(&jobs, |it| !it.failed())?,
        };
        let results = results.into_iter().map(|it| harness.remember(it)).collect_vec();
        self.results.extend(results.iter().cloned());
        Ok(results)
    }

    /// For the case that a report shows, if running out of time is all that the program does wrong.
    pub fn note(&self, harness: &Harness, shown: &TestCase) -> Option<Note> {
        let exercise = harness.exercise;
        let (failed, passed): (Vec<_>, Vec<_>) =
            harness.results().iter().partition(|it| it.failed());
        let size = exercise.size(shown);
        let smaller = passed.iter().filter(|it| exercise.size(&it.case) < size).collect_vec();
        let is_about_size = match self.has_finished_late {
            true => smaller.len() >= MANY_PASSED,
            false => smaller.len() == passed.len() && passed.len() >= SOME_PASSED,
        };
        let is_right = failed.iter().all(|it| it.verdict == Verdict::TimeLimit)
            && passed.iter().all(|it| exercise.has_answer(&it.case));
        let finished = smaller.into_iter().max_by_key(|it| exercise.size(&it.case))?.case.clone();
        (is_right && is_about_size).then(|| Note::RightWhereItFinishes {
            finished,
            too_large: shown.clone(),
            is_slow: self.has_finished_late,
        })
    }
}

/// The smallest case near `start` that does not finish in a brief run.
fn shrunk(harness: &mut Harness, start: TestCase) -> Result<TestCase, BoxError> {
    let shrinker = Rc::clone(&harness.shrinker);
    harness.executor.allow_runs(SHRINK_RUNS);
    let mut is_slow = |case: &TestCase| {
        let is_over = harness.shows(case, TestResult::is_over_limit)?;
        Ok(is_over.map(|it| it || harness.unfinished().contains(case)))
    };
    let best = shrinker.descend(start, &mut is_slow)?;
    shrinker.scan(best, &mut is_slow)
}
