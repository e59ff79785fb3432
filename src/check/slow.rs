//! What a check does once a run has gone over a limit.
//!
//! Each such run costs a whole time limit, so few can be afforded. All other runs are *brief* from
//! then on. A brief run that does not finish proves nothing, but it shows where to spend a full one.

use std::ops::{Bound, RangeBounds};
use std::rc::Rc;
use std::time::Duration;
use std::{mem, slice};

use itertools::Itertools;

use super::executor::Job;
use super::findings::Note;
use super::harness::Harness;
use super::run::Start;
use super::suite::spread;
use super::test_result::{TestResult, TestResults};
use super::verdict::Verdict;
use crate::exercise::{BoxError, TestCase};

/// The first brief runs are of this many cases from all over the suite, and then of the smallest.
const SAMPLE: usize = 40;
const SMALLEST: usize = 120;
/// For each of those two. Only a program that is slow on most inputs needs that long.
const SCAN_TIME: Duration = Duration::from_secs(1);
const SCAN_TIME_IN_FRESH_RUNTIMES: Duration = Duration::from_secs(6);
/// With this many smaller cases passed, a program that does not finish may only be slow.
const MANY_PASSED: usize = 30;
/// With fewer passed cases, it says little that their answers were right.
const SOME_PASSED: usize = 3;
/// Of an input with more values than this, only their number is shrunk.
const MANY_VALUES: usize = 100;
const SHRINK_RUNS: usize = 1500;
/// No round of the search for the size that is too large starts after this many time limits.
const LATEST_ROUND: f64 = 2.8;
/// Or after this many rounds in which a run has failed.
const MOST_FAILED_ROUNDS: usize = 2;
/// A round chooses among at least this many cases, if it can.
const LEAST_CHOICE: usize = 3;

/// What the runs after the first one over a limit have shown.
#[derive(Default)]
pub struct Slowness {
    /// Of the further cases, without those that did not finish in a brief run.
    pub results: TestResults,
    /// Whether a case that was too much for a brief run has passed in a full one.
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
        let starts_slowly = harness.executor.runner.starts_slowly();
        let time = if starts_slowly { SCAN_TIME_IN_FRESH_RUNTIMES } else { SCAN_TIME };
        for some in [&spread(&by_size, SAMPLE), &by_size[..by_size.len().min(SMALLEST)]] {
            let bound = harness.undecided().iter().map(|case| exercise.size(case)).min();
            let is_open =
                |job: &&Job| bound.as_ref().is_none_or(|it| exercise.size(&job.case) < *it);
            let new = some.iter().take_while(is_open).filter(|job| !harness.has_run(&job.case));
            let new = new.cloned().collect_vec();
            harness.executor.set_deadline(harness.executor.elapsed() + time);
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

    /// `failing` is the smallest case that is known to go over a limit.
    fn find_smallest(
        &mut self,
        harness: &mut Harness,
        by_size: &[Job],
        failing: TestCase,
    ) -> Result<(), BoxError> {
        let exercise = harness.exercise;
        let suspects = harness.undecided().iter().chain([&failing]);
        let mut suspect = suspects.min_by_key(|it| exercise.size(it)).unwrap_or(&failing).clone();
        let passed = passed_below(harness, &suspect);
        if let [.., largest] = &passed[..]
            && passed.len() >= MANY_PASSED
        {
            // The program may only be slow. Shrinking would then find the limit of a brief run, and
            // go on for long.
            if suspect != failing {
                let between = cases_between(harness, by_size, largest, &suspect);
                let cases = between.get(between.len() * 2 / 3).into_iter().chain([&suspect]);
                let results = self.run_in_full(harness, &cases.cloned().collect_vec())?;
                match results.iter().find(|it| it.failed()) {
                    Some(result) if result.is_over_limit() => suspect = result.case.clone(),
                    Some(_) => return Ok(()),
                    None => return self.narrow(harness, by_size, suspect),
                }
            }
            // Writing out a long input takes a while too.
            let time = if suspect.value_count() > MANY_VALUES { 2 * SCAN_TIME } else { SCAN_TIME };
            harness.executor.set_deadline(harness.executor.elapsed() + time);
        }
        let smallest = shrunk(harness, suspect)?;
        harness.executor.set_deadline(Duration::MAX);
        if !harness.has_run(&smallest)
            && self.run_in_full(harness, slice::from_ref(&smallest))?.iter().any(|it| !it.failed())
        {
            self.narrow(harness, by_size, smallest)?;
        }
        Ok(())
    }

    /// Closes in on the size at which the program starts to fail, by thirds: most machines can make
    /// two runs in the time of one. `late` has passed, though not in a brief run.
    fn narrow(
        &mut self,
        harness: &mut Harness,
        by_size: &[Job],
        late: TestCase,
    ) -> Result<(), BoxError> {
        self.has_finished_late = true;
        let (exercise, mut failed_rounds) = (harness.exercise, 0);
        let failed = harness.failed().map(|it| &**it).chain(&harness.spare).map(|it| &it.case);
        let Some(mut high) = failed.min_by_key(|it| exercise.size(it)).cloned() else {
            return Ok(());
        };
        let mut low = largest_passed(harness, &high).unwrap_or(late);
        harness.executor.set_deadline(harness.executor.runner.time_limit().mul_f64(LATEST_ROUND));
        while failed_rounds < MOST_FAILED_ROUNDS && !harness.executor.is_out_of_time() {
            let between = cases_between(harness, by_size, &low, &high);
            let thirds = [1, 2].into_iter().filter_map(|it| between.get(it * between.len() / 3));
            let results = self.run_in_full(harness, &thirds.dedup().cloned().collect_vec())?;
            if results.is_empty() {
                break;
            }
            for result in results {
                if result.failed() {
                    (high, failed_rounds) = (result.case.clone(), failed_rounds + 1);
                    break;
                }
                low = result.case.clone();
            }
        }
        harness.executor.set_deadline(Duration::MAX);
        Ok(())
    }

    fn run_in_full(
        &mut self,
        harness: &mut Harness,
        cases: &[TestCase],
    ) -> Result<TestResults, BoxError> {
        let jobs = harness
            .executor
            .jobs(cases, Start::Fresh)?
            .into_iter()
            .map(Job::with_full_time)
            .collect_vec();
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
        let passed = harness.results().iter().filter(|it| !it.failed()).collect_vec();
        let smaller = passed_below(harness, shown).len();
        let is_slow = self.has_finished_late && smaller >= MANY_PASSED;
        let is_about_size = is_slow || smaller >= SOME_PASSED && 20 * smaller >= 19 * passed.len();
        let is_right = harness.failed().all(|it| it.verdict == Verdict::TimeLimit)
            && passed.iter().all(|it| harness.exercise.has_answer(&it.case));
        let (finished, too_large) = (largest_passed(harness, shown)?, shown.clone());
        (is_right && is_about_size).then_some(Note::RightWhereItFinishes {
            finished,
            too_large,
            is_slow,
        })
    }
}

/// The passed cases that are smaller than `case`, the smallest first.
fn passed_below(harness: &Harness, case: &TestCase) -> Vec<TestCase> {
    let passed = harness.results().iter().filter(|it| !it.failed());
    let sized = passed.map(|it| (harness.exercise.size(&it.case), &it.case));
    let limit = harness.exercise.size(case);
    let smaller =
        sized.filter(|(size, _)| *size < limit).sorted_by(|one, other| one.0.cmp(&other.0));
    smaller.map(|(_, case)| case.clone()).collect()
}

/// Of those that are smaller than `case`. If it can, it takes one with fewer values: a list that is
/// as long, and passes, says nothing about size.
fn largest_passed(harness: &Harness, case: &TestCase) -> Option<TestCase> {
    let most = case.value_count();
    passed_below(harness, case).into_iter().max_by_key(|it| it.value_count() < most)
}

/// New cases of a size between those of `low` and `high`, the smallest first.
fn cases_between(
    harness: &Harness,
    suite: &[Job],
    low: &TestCase,
    high: &TestCase,
) -> Vec<TestCase> {
    let exercise = harness.exercise;
    let sizes = (Bound::Excluded(exercise.size(low)), Bound::Excluded(exercise.size(high)));
    let fits = |it: &TestCase| {
        sizes.contains(&exercise.size(it))
            && !harness.has_run(it)
            && harness.may_judge(it)
            && is_worth_trying(it, high)
    };
    let mut cases = suite.iter().map(|job| job.case.clone()).filter(fits).collect_vec();
    // A suite has few large cases. The boldest cuts of a failing one fill the gap.
    let missing = LEAST_CHOICE.saturating_sub(cases.len());
    if missing > 0 {
        cases.extend(
            exercise.inputs().shrink_candidates(high).into_iter().filter(fits).take(missing),
        );
    }
    cases.sort_by_cached_key(|it| exercise.size(it));
    cases
}

/// The smallest case near `start` that does not finish in a brief run.
fn shrunk(harness: &mut Harness, start: TestCase) -> Result<TestCase, BoxError> {
    let (shrinker, mut best) = (Rc::clone(&harness.shrinker), start.clone());
    harness.executor.allow_runs(SHRINK_RUNS);
    let mut is_slow = |case: &TestCase| {
        if !is_worth_trying(case, &best) {
            return Ok(harness.executor.can_afford_a_run().then_some(false));
        }
        let is_over = harness.shows(case, TestResult::is_over_limit)?;
        let is_slow = is_over.map(|it| it || harness.undecided().contains(case));
        if is_slow == Some(true) {
            best = case.clone();
        }
        Ok(is_slow)
    };
    let end = shrinker.descend(start, &mut is_slow)?;
    shrinker.scan(end, &mut is_slow)
}

fn is_worth_trying(case: &TestCase, failing: &TestCase) -> bool {
    failing.value_count() <= MANY_VALUES || case.value_count() < failing.value_count()
}
