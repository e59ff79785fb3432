//! Remembers how a program did on each test case, so that none is run twice by accident.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::slice;

use super::request::{Listener, Progress};
use super::run::Start;
use super::test_result::{TestResult, TestResults};
use super::tester::{Job, Tester};
use super::{literals, suite};
use crate::exercise::{BoxError, Exercise, TestCase, Unspecified};

/// After this many slow failures, the rest of a suite is not run.
const MOST_SLOW_FAILURES: usize = 4;

/// So many of a suite's opening cases always run in fresh processes.
const FRESH_CASES: usize = 5;

/// Why the work on a program cannot go on as it was.
pub enum Interruption {
    Machine(BoxError),
    /// A warm worker and a fresh process differ, so all that the workers said is in doubt.
    WorkersDisagree,
    /// Two fresh runs of one case differ.
    Unsteady {
        failed: Rc<TestResult>,
        other: Rc<TestResult>,
    },
}

impl From<BoxError> for Interruption {
    fn from(error: BoxError) -> Self {
        Self::Machine(error)
    }
}

/// What a search learns about one case.
pub enum Tried {
    Done(Rc<TestResult>),
    /// No verdict may rest on it.
    NotAllowed,
    OutOfBudget,
}

pub struct Judge<'a> {
    pub exercise: &'a dyn Exercise,
    pub tester: Tester<'a>,
    start: Start,
    results: TestResults,
    by_input: HashMap<String, Rc<TestResult>>,
    unspecified: Vec<Unspecified>,
    /// Words that the program keeps for itself.
    markers: Vec<String>,
}

impl<'a> Judge<'a> {
    pub fn new(tester: Tester<'a>, start: Start) -> Self {
        let exercise = tester.exercise;
        let (results, by_input, markers) = Default::default();
        let unspecified = exercise.unspecified();
        Self { exercise, tester, start, results, by_input, unspecified, markers }
    }

    /// Of every case that has been run so far.
    pub fn results(&self) -> &[Rc<TestResult>] {
        &self.results
    }

    pub fn failed(&self) -> impl Iterator<Item = &Rc<TestResult>> {
        self.results.iter().filter(|result| result.failed())
    }

    pub fn has_run(&self, case: &TestCase) -> bool {
        self.by_input.contains_key(case.input())
    }

    /// Whether a verdict may rest on this case.
    pub fn is_fair(&self, case: &TestCase) -> bool {
        !self.unspecified.iter().any(|kind| (kind.covers)(case))
            && self.markers.iter().all(|marker| self.exercise.without_marker(case, marker) == *case)
    }

    /// Makes every case with this word in it unfair, and forgets those that were run.
    pub fn excuse_marker(&mut self, marker: &str) {
        self.markers.push(marker.to_owned());
        let exercise = self.exercise;
        self.by_input
            .retain(|_, result| exercise.without_marker(&result.case, marker) == result.case);
        self.results.retain(|result| self.by_input.contains_key(result.case.input()));
    }

    /// `None` if the exercise refuses the case.
    pub fn result_of(&mut self, case: &TestCase) -> Result<Option<Rc<TestResult>>, BoxError> {
        if let Some(known) = self.by_input.get(case.input()) {
            return Ok(Some(Rc::clone(known)));
        }
        let jobs = self.tester.jobs(slice::from_ref(case), self.start)?;
        Ok(self.tester.run_all(jobs)?.pop().map(|result| self.remember(result)))
    }

    /// The same for a search, which must keep to its budget and to what is fair.
    pub fn try_case(&mut self, case: &TestCase) -> Result<Tried, BoxError> {
        if !self.is_fair(case) {
            return Ok(Tried::NotAllowed);
        }
        if !self.has_run(case) && !self.tester.can_afford_a_run() {
            return Ok(Tried::OutOfBudget);
        }
        Ok(self.result_of(case)?.map_or(Tried::NotAllowed, Tried::Done))
    }

    /// Whether the case's result passes `test`. `None` if the budget is spent.
    pub fn shows(
        &mut self,
        case: &TestCase,
        test: impl Fn(&TestResult) -> bool,
    ) -> Result<Option<bool>, BoxError> {
        Ok(match self.try_case(case)? {
            Tried::Done(result) => Some(test(&result)),
            Tried::NotAllowed => Some(false),
            Tried::OutOfBudget => None,
        })
    }

    /// How a fresh process fails a case, if it does. The result is not remembered.
    pub fn probe(&self, case: &TestCase) -> Result<Option<TestResult>, BoxError> {
        let jobs = self.tester.jobs(slice::from_ref(case), self.start)?;
        let mut result = self.tester.run_all(jobs)?.pop().filter(TestResult::failed);
        if let Some(warm) = result.take_if(|result| result.was_warm) {
            result = Some(self.tester.run_one(Job::again(&warm, Start::Fresh))?);
        }
        Ok(result.filter(TestResult::failed))
    }

    /// Runs the first `most` of `cases` that are fair and new.
    pub fn run_new(
        &mut self,
        cases: impl IntoIterator<Item = TestCase>,
        most: usize,
    ) -> Result<(), BoxError> {
        let mut seen = HashSet::new();
        let is_new = |case: &TestCase| !self.has_run(case) && seen.insert(case.input().to_owned());
        let fair = cases.into_iter().filter(is_new).filter(|case| self.is_fair(case));
        let jobs = self.jobs(&fair.take(most).collect::<Vec<_>>())?;
        self.run_suite(&jobs, &|_| {}).map(drop)
    }

    /// A job for each of `cases` that the exercise does not refuse.
    pub fn jobs(&self, cases: &[TestCase]) -> Result<Vec<Job>, BoxError> {
        let mut opening = suite::opening(self.exercise);
        opening.truncate(FRESH_CASES);
        let mut jobs = self.tester.jobs(cases, self.start)?;
        for job in jobs.iter_mut().filter(|job| opening.contains(&job.case)) {
            job.start = Start::Fresh;
        }
        Ok(jobs)
    }

    /// Where failures are slow it runs only a first part of `jobs`, which is the same however the
    /// runs fall in time.
    pub fn run_suite(
        &mut self,
        jobs: &[Job],
        listener: Listener<'_>,
    ) -> Result<TestResults, BoxError> {
        let (mut done, mut slow) = (0, 0);
        let mut goes_on = |result: &TestResult| {
            done += 1;
            slow += usize::from(result.is_slow());
            listener(Progress::Running { done, total: jobs.len() });
            slow < MOST_SLOW_FAILURES
        };
        // A program that is slow to fail both the smallest case and an example needs no more.
        let (first, rest) = jobs.split_at(jobs.len().min(2));
        let mut results = self.tester.run_while(first, &mut goes_on)?;
        if !results.iter().all(TestResult::is_slow) {
            results.extend(self.tester.run_while(rest, &mut goes_on)?);
        }
        // What was under way beside the last slow failure is left out.
        let mut slow_ones = (0..results.len()).filter(|&index| results[index].is_slow());
        if let Some(last) = slow_ones.nth(MOST_SLOW_FAILURES - 1) {
            results.truncate(last + 1);
        }
        Ok(results.into_iter().map(|result| self.remember(result)).collect())
    }

    /// The result as a fresh process gives it, once it has proved steady.
    pub fn confirm(&self, result: Rc<TestResult>) -> Result<Rc<TestResult>, Interruption> {
        let alike = self.results.iter().filter(|other| other.verdict == result.verdict).count();
        let starts: &[Start] = match (result.is_slow(), result.was_warm) {
            (false, true) => &[Start::Fresh, Start::Fresh],
            (false, false) => &[Start::Fresh, self.start],
            // Other cases have failed in the same slow way, which rules out a fluke.
            (true, false) if alike != 1 => &[],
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
        let jobs = plan.iter().map(|&(result, start)| Job::again(result, start)).collect();
        let reruns: TestResults = self.tester.run_all(jobs)?.into_iter().map(Rc::new).collect();
        for ((first, _), second) in plan.into_iter().zip(&reruns) {
            if first.agrees_with(second) {
                continue;
            }
            if first.was_warm || second.was_warm {
                return Err(Interruption::WorkersDisagree);
            }
            let (failed, other) = if first.failed() { (first, second) } else { (second, first) };
            return Err(Interruption::Unsteady { failed: failed.clone(), other: other.clone() });
        }
        Ok(reruns)
    }

    /// Takes over the results of another judge of the same program.
    pub fn recall(&mut self, results: &[Rc<TestResult>]) {
        for result in results {
            if !self.has_run(&result.case) {
                self.by_input.insert(result.case.input().to_owned(), Rc::clone(result));
                self.results.push(Rc::clone(result));
            }
        }
    }

    /// The cases for a program with these `words` in quotes, but without its markers.
    pub fn suite(
        &self,
        words: &[String],
        seed: u64,
        count: usize,
    ) -> Result<Vec<TestCase>, BoxError> {
        let own = literals::fair_cases(self.exercise, words);
        let mut cases = suite::accepted_suite(self.exercise, seed, count, &own)?;
        for marker in &self.markers {
            cases = cases.iter().map(|case| self.exercise.without_marker(case, marker)).collect();
        }
        // One marker's new name can be another marker.
        cases.retain(|case| self.is_fair(case));
        Ok(cases)
    }

    pub fn remember(&mut self, result: TestResult) -> Rc<TestResult> {
        let result = Rc::new(result);
        self.recall(slice::from_ref(&result));
        result
    }
}
