//! Remembers how a program did on each test case, so that none is run twice by accident.

use std::collections::HashMap;
use std::rc::Rc;
use std::slice;

use itertools::Itertools;

use super::executor::{Executor, Job};
use super::request::{Haste, Listener};
use super::run::{Ending, Start};
use super::shrink::Shrinker;
use super::suite_run::SuiteRun;
use super::test_result::{TestResult, TestResults};

use super::{literals, suite};
use crate::exercise::{BoxError, Exercise, TestCase, Unspecified};

/// This many of a suite's opening cases always run in fresh processes.
const FRESH_CASES: usize = 5;

/// Why the work on a program cannot go on as it was.
pub enum Interruption {
    /// No fault of the program.
    Machine(BoxError),
    /// A warm worker and a fresh process differ, so all that the workers said is in doubt.
    WorkersDisagree,
    /// Two fresh runs of one case differ.
    Flaky { failed: Rc<TestResult>, other: Rc<TestResult> },
}

impl From<BoxError> for Interruption {
    fn from(error: BoxError) -> Self {
        Self::Machine(error)
    }
}

pub struct Harness<'a> {
    pub exercise: &'a dyn Exercise,
    pub executor: Executor<'a>,
    /// Shared, so that a search can hold it while the harness runs cases.
    pub shrinker: Rc<Shrinker<'a>>,
    start: Start,
    results: TestResults,
    by_input: HashMap<String, Rc<TestResult>>,
    /// The cases that a brief run did not finish. They have no result.
    undecided: Vec<TestCase>,
    /// Those of each [`SuiteRun::spare`].
    pub spare: Vec<TestResult>,
    unspecified: Vec<Unspecified>,
    /// Words with a special meaning in the program.
    sentinels: Vec<String>,
    /// Whether a suite also has the guesses that go beyond the examples.
    pub goes_beyond: bool,
}

impl<'a> Harness<'a> {
    pub fn new(executor: Executor<'a>, start: Start) -> Self {
        let exercise = executor.exercise;
        let (results, by_input, undecided, spare, sentinels) = Default::default();
        let (shrinker, unspecified) = (Rc::new(Shrinker::new(exercise)), exercise.unspecified());
        Self {
            goes_beyond: false,
            exercise,
            executor,
            shrinker,
            start,
            results,
            by_input,
            undecided,
            spare,
            unspecified,
            sentinels,
        }
    }

    /// One for each case that has been run so far.
    pub fn results(&self) -> &[Rc<TestResult>] {
        &self.results
    }

    pub fn undecided(&self) -> &[TestCase] {
        &self.undecided
    }

    pub fn failed(&self) -> impl Iterator<Item = &Rc<TestResult>> {
        self.results.iter().filter(|result| result.failed())
    }

    pub fn smallest_failed(&self) -> Option<&Rc<TestResult>> {
        self.failed().min_by_key(|result| self.exercise.size(&result.case))
    }

    /// Whether the program's output is known to arrive even when it dies.
    pub fn is_output_flushed(&self) -> bool {
        self.results.iter().any(|it| it.ending != Ending::Exited && !it.output.is_empty())
    }

    /// The case's result, if it has been run.
    pub fn known(&self, case: &TestCase) -> Option<&Rc<TestResult>> {
        self.by_input.get(case.input())
    }

    /// Keeps only the first `count` results.
    pub fn forget_after(&mut self, count: usize) {
        for result in self.results.drain(count..) {
            self.by_input.remove(result.case.input());
        }
    }

    pub fn has_run(&self, case: &TestCase) -> bool {
        self.by_input.contains_key(case.input())
    }

    /// Whether a verdict may rest on this case.
    pub fn may_judge(&self, case: &TestCase) -> bool {
        !self.unspecified.iter().any(|kind| (kind.covers)(case))
            && self.sentinels.iter().all(|word| self.exercise.without_sentinel(case, word) == *case)
    }

    /// Excludes every case with this word in it, and forgets those that were run.
    pub fn exclude_sentinel(&mut self, sentinel: &str) {
        self.sentinels.push(sentinel.to_owned());
        self.by_input.retain(|_, it| self.exercise.without_sentinel(&it.case, sentinel) == it.case);
        self.results.retain(|result| self.by_input.contains_key(result.case.input()));
    }

    /// `None` if the exercise refuses the case, or a brief run does not finish it.
    pub fn result_of(&mut self, case: &TestCase) -> Result<Option<Rc<TestResult>>, BoxError> {
        if let Some(known) = self.by_input.get(case.input()) {
            return Ok(Some(Rc::clone(known)));
        }
        if self.undecided.contains(case) {
            return Ok(None);
        }
        let Some(job) = self.executor.job(case, self.start)? else { return Ok(None) };
        Ok(self.remember_if_decided(self.executor.run_one(job)?))
    }

    /// The same for a search. Also `None` for a case that is excluded, or beyond the budget.
    pub fn try_case(&mut self, case: &TestCase) -> Result<Option<Rc<TestResult>>, BoxError> {
        if self.may_judge(case) && self.can_afford(case) { self.result_of(case) } else { Ok(None) }
    }

    fn can_afford(&self, case: &TestCase) -> bool {
        self.has_run(case) || self.executor.can_afford_a_run()
    }

    /// Whether the case's result passes `test`. `None` if the budget is spent.
    pub fn shows(
        &mut self,
        case: &TestCase,
        test: impl Fn(&TestResult) -> bool,
    ) -> Result<Option<bool>, BoxError> {
        if !self.may_judge(case) {
            return Ok(Some(false));
        }
        if !self.can_afford(case) {
            return Ok(None);
        }
        Ok(Some(self.result_of(case)?.is_some_and(|result| test(&result))))
    }

    /// How a fresh process fails a case, if it does. The result is not remembered.
    pub fn fresh_failure(&self, case: &TestCase) -> Result<Option<TestResult>, BoxError> {
        let jobs = self.executor.jobs(slice::from_ref(case), self.start)?;
        let mut result = self.executor.run_all(jobs)?.pop().filter(TestResult::failed);
        if let Some(warm) = result.take_if(|result| result.was_warm) {
            result = Some(self.executor.run_one(Job::again(&warm, Start::Fresh))?);
        }
        Ok(result.filter(TestResult::failed))
    }

    /// Runs the first `most` of `cases` that are new and not excluded.
    pub fn run_new(
        &mut self,
        cases: impl IntoIterator<Item = TestCase>,
        most: usize,
    ) -> Result<(), BoxError> {
        let new = cases.into_iter().filter(|case| !self.has_run(case) && self.may_judge(case));
        let new = new.unique_by(|case| case.input().to_owned()).take(most).collect_vec();
        self.run_suite(&self.jobs(&new)?, &|_| {}).map(drop)
    }

    /// A job for each of `cases` that the exercise does not refuse.
    pub fn jobs(&self, cases: &[TestCase]) -> Result<Vec<Job>, BoxError> {
        let mut opening = suite::opening(self.exercise);
        opening.truncate(FRESH_CASES);
        let mut jobs = self.executor.jobs(cases, self.start)?;
        for job in jobs.iter_mut().filter(|job| opening.contains(&job.case)) {
            job.start = Start::Fresh;
        }
        Ok(jobs)
    }

    /// If failures are slow, it runs only the first jobs. Which ones does not depend on timing.
    pub fn run_suite(
        &mut self,
        jobs: &[Job],
        listener: Listener<'_>,
    ) -> Result<TestResults, BoxError> {
        self.run_suite_with(Haste::None, jobs, listener)
    }

    pub fn run_suite_with(
        &mut self,
        haste: Haste,
        jobs: &[Job],
        listener: Listener<'_>,
    ) -> Result<TestResults, BoxError> {
        let SuiteRun { results, spare } = SuiteRun::of(&self.executor, haste, jobs, listener)?;
        self.spare.extend(spare);
        Ok(results.into_iter().filter_map(|it| self.remember_if_decided(it)).collect())
    }

    /// The result as a fresh process gives it, once it has proved not to be flaky.
    pub fn confirm(&self, result: Rc<TestResult>) -> Result<Rc<TestResult>, Interruption> {
        let alike = self.results.iter().filter(|other| other.verdict == result.verdict).count();
        let starts: &[Start] = match (result.is_slow(), result.was_warm) {
            (false, true) => &[Start::Fresh, Start::Fresh],
            (false, false) => &[Start::Fresh, self.start],
            // Other cases have failed in the same slow way, which rules out a fluke.
            (true, false) if alike + self.undecided.len() != 1 => &[],
            (true, _) => &[Start::Fresh],
        };
        let reruns = self.rerun(starts.iter().map(|&start| (&result, start)).collect())?;
        Ok(reruns.into_iter().find(|rerun| !rerun.was_warm).unwrap_or(result))
    }

    /// Runs the cases of `results` again, to see that they go the same way.
    pub fn repeat<'r>(
        &self,
        results: impl Iterator<Item = &'r Rc<TestResult>>,
    ) -> Result<(), Interruption> {
        self.rerun(results.map(|result| (result, self.start)).collect()).map(drop)
    }

    fn rerun(&self, plan: Vec<(&Rc<TestResult>, Start)>) -> Result<TestResults, Interruption> {
        let jobs = plan
            .iter()
            .map(|&(result, start)| Job::again(result, start).with_full_time())
            .collect();
        let reruns: TestResults = self.executor.run_all(jobs)?.into_iter().map(Rc::new).collect();
        for ((first, _), second) in plan.into_iter().zip(&reruns) {
            if first.agrees_with(second) {
                continue;
            }
            if first.was_warm || second.was_warm {
                return Err(Interruption::WorkersDisagree);
            }
            let (failed, other) = if first.failed() { (first, second) } else { (second, first) };
            return Err(Interruption::Flaky { failed: failed.clone(), other: other.clone() });
        }
        Ok(reruns)
    }

    /// Takes over the results of another harness for the same program.
    pub fn recall(&mut self, results: &[Rc<TestResult>]) {
        for result in results {
            if !self.has_run(&result.case) {
                self.by_input.insert(result.case.input().to_owned(), Rc::clone(result));
                self.results.push(Rc::clone(result));
            }
        }
    }

    /// The cases for a program with these `words` in quotes, but without its sentinels.
    pub fn suite(
        &self,
        words: &[String],
        seed: u64,
        count: usize,
    ) -> Result<Vec<TestCase>, BoxError> {
        let own = literals::fair_cases(self.exercise, words);
        let mut cases = suite::accepted_suite(self.exercise, seed, count, &own)?;
        if self.goes_beyond {
            cases.extend(self.exercise.inputs().beyond(seed)?);
        }
        for word in &self.sentinels {
            cases = cases.iter().map(|case| self.exercise.without_sentinel(case, word)).collect();
        }
        // One sentinel's new name can be another sentinel.
        cases.retain(|case| self.may_judge(case));
        Ok(cases)
    }

    fn remember_if_decided(&mut self, result: TestResult) -> Option<Rc<TestResult>> {
        if result.is_undecided {
            self.undecided.push(result.case);
            return None;
        }
        Some(self.remember(result))
    }

    pub fn remember(&mut self, result: TestResult) -> Rc<TestResult> {
        let result = Rc::new(result);
        self.recall(slice::from_ref(&result));
        result
    }
}
