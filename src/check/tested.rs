//! A program that has failed its check, kept so that edited copies can be set against it.

use std::collections::HashSet;
use std::rc::Rc;
use std::slice;

use super::compare::Comparison;
use super::coverage::covering;
use super::diagnose;
use super::judge::{Interruption, Judge};
use super::literals;
use super::report::Report;
use super::request::DEFAULT_CASES;
use super::run::{Run, Start};
use super::runner::Runner;
use super::suite::spread;
use super::test_result::{TestResult, TestResults, nearly_all_fail};
use super::tester::{Job, Tester};
use super::undefined::Inspection;
use crate::exercise::{BoxError, Exercise, Template, TestCase};

/// With fewer right outputs than this, passing them all proves little.
const ENOUGH_ANSWERS: usize = 50;
/// Of the failed and of the passed cases, a pool has the smallest, and an even spread of the rest.
const SMALLEST_IN_POOL: usize = 6;
const SPREAD_IN_POOL: usize = 14;
/// And of the passed ones, those that cover the most.
const COVERING_IN_POOL: usize = 16;
/// A proof goes beyond the suite by so many random cases, and so many tiny ones.
const UNSEEN_CASES: usize = 200;
const TINY_CASES: usize = 60;

pub struct Tested<'a> {
    pub(super) exercise: &'a dyn Exercise,
    pub(super) runner: Box<dyn Runner>,
    pub(super) record: Record,
}

/// How a check went.
pub struct Record {
    pub(super) comparison: Comparison,
    pub(super) seed: u64,
    /// How many cases were asked for, though the check may have stopped early.
    pub(super) planned: usize,
    /// Whether the program does the same each time, as far as is known.
    pub(super) is_steady: bool,
    /// Words that the program keeps for itself.
    pub(super) markers: Vec<String>,
    /// Of every case that was run.
    pub(super) results: TestResults,
    /// Of those that the report counts.
    pub(super) counted: TestResults,
}

/// An edited copy, and how it does on the same cases.
pub struct Retested {
    runner: Box<dyn Runner>,
    results: TestResults,
}

pub enum Proof {
    Passed(Passed),
    Failed(Job),
}

/// How many cases of a whole check a program has passed.
#[derive(Clone, Copy)]
pub struct Passed {
    pub suite: usize,
    /// Those of them whose right output is known.
    pub answered: usize,
}

impl<'a> Tested<'a> {
    pub fn runner(&self) -> &dyn Runner {
        &*self.runner
    }

    pub fn is_steady(&self) -> bool {
        self.record.is_steady
    }

    /// Whether so few right outputs are known that passing them all proves little.
    pub fn has_few_answers(&self) -> Result<bool, BoxError> {
        let suite = self.suite("", self.record.seed, DEFAULT_CASES)?;
        Ok(suite.iter().filter(|case| self.exercise.has_answer(case)).count() < ENOUGH_ANSWERS)
    }

    /// Whether nearly all cases fail, or one of the exercise's messages is never printed, in the
    /// `edited` copy or else in the program itself.
    pub fn looks_unfinished(&self, edited: Option<&Retested>) -> bool {
        let results = edited.map_or(&self.record.results, |edited| &edited.results);
        let failed = results.iter().filter(|result| result.failed()).count();
        let is_missing = |template: &Template| {
            let is_due = |result: &Rc<TestResult>| {
                result.expected.iter().any(|line| line.template == *template)
            };
            let is_printed =
                |result: &Rc<TestResult>| result.lines.iter().any(|line| template.matches(line));
            results.iter().any(is_due) && !results.iter().any(is_printed)
        };
        nearly_all_fail(failed, results.len()) || self.exercise.templates().iter().any(is_missing)
    }

    /// Cases that are few enough to try many edits on, the smallest first. `shown` is among them.
    pub fn pool(&self, shown: &TestCase) -> Result<Vec<Job>, BoxError> {
        let mut results: Vec<&TestResult> =
            self.record.results.iter().map(|result| &**result).collect();
        results.sort_by_cached_key(|result| self.exercise.size(&result.case));
        let cases = |failed: bool| -> Vec<TestCase> {
            results.iter().filter(|it| it.failed() == failed).map(|it| it.case.clone()).collect()
        };
        let (failed, mut passed) = (cases(true), cases(false));
        // A check that stopped early, or was asked for few cases, has run too few.
        if self.record.counted.len() < DEFAULT_CASES / 2 {
            passed.extend(self.suite("", self.record.seed, DEFAULT_CASES)?);
        }
        let all = [failed.clone(), passed.clone()].concat();
        let mut pool = vec![shown.clone()];
        for cases in [&failed, &passed] {
            pool.extend(cases.iter().take(SMALLEST_IN_POOL).cloned());
            pool.extend(spread(cases, SPREAD_IN_POOL));
        }
        pool.extend(covering(self.exercise, &all, COVERING_IN_POOL));
        pool.sort_by_cached_key(|case| (self.exercise.size(case), case.input().to_owned()));
        pool.dedup();
        self.tester(self.runner()).jobs(&pool, Start::Warm)
    }

    /// Those of `jobs` that are known to fail, each with what was printed.
    pub fn outputs_of_failures(&self, jobs: &[Job]) -> Vec<(Job, String)> {
        let failure =
            |job: &Job| self.record.results.iter().find(|it| it.case == job.case && it.failed());
        jobs.iter().filter_map(|job| Some((job.clone(), failure(job)?.output.clone()))).collect()
    }

    /// Says whether a run passes its job. A checker that cannot tell has not passed it.
    pub fn run_judge(&self) -> impl Fn(&Job, Run) -> bool + Sync + use<'a> {
        let (exercise, comparison) = (self.exercise, self.record.comparison);
        move |job, run| {
            TestResult::new(job.case.clone(), job.expected.clone(), run, comparison, exercise)
                .is_ok_and(|it| !it.failed())
        }
    }

    /// Holds an edited copy, whose source is `text`, to `first`, to every case that has failed, to
    /// a whole check, and to cases that no search has seen. It may not add undefined behaviour.
    /// Also gives the number of runs.
    pub fn prove(
        &self,
        runner: &dyn Runner,
        text: &str,
        first: &[Job],
    ) -> Result<(Proof, usize), BoxError> {
        let judge = self.judge(runner);
        let suite = self.suite(text, self.record.seed, self.record.planned.max(DEFAULT_CASES))?;
        let failed = self
            .record
            .results
            .iter()
            .filter(|result| result.failed())
            .map(|result| result.case.clone());
        let stages: [&dyn Fn() -> Result<Vec<TestCase>, BoxError>; 3] = [
            &|| Ok(first.iter().map(|job| job.case.clone()).collect()),
            &|| Ok(failed.clone().chain(suite.clone()).collect()),
            &|| self.unseen(&suite),
        ];
        let mut seen = HashSet::new();
        for stage in stages {
            let mut cases = stage()?;
            let runs = seen.len();
            cases.retain(|case| judge.is_fair(case) && seen.insert(case.input().to_owned()));
            let results =
                judge.tester.run_while(&judge.jobs(&cases)?, |result| !result.failed())?;
            if let Some(index) = results.iter().position(TestResult::failed) {
                return Ok((
                    Proof::Failed(Job::again(&results[index], Start::Warm)),
                    runs + index + results[index].cost(),
                ));
            }
        }
        // A program that answers by chance may have been lucky.
        if !self.record.is_steady {
            let again: Vec<TestCase> = suite.iter().cycle().take(DEFAULT_CASES).cloned().collect();
            let results =
                judge.tester.run_while(&judge.jobs(&again)?, |result| !result.failed())?;
            if let Some(index) = results.iter().position(TestResult::failed) {
                return Ok((
                    Proof::Failed(Job::again(&results[index], Start::Warm)),
                    seen.len() + index,
                ));
            }
        }
        let inspection = Inspection::of(&judge.tester, &suite)?;
        if let Some(case) = inspection.case_against_repair(&self.tester(self.runner()))?
            && let Some(job) = judge.jobs(slice::from_ref(case))?.pop()
        {
            return Ok((Proof::Failed(job), seen.len()));
        }
        let answered = suite.iter().filter(|case| self.exercise.has_answer(case)).count();
        Ok((Proof::Passed(Passed { suite: suite.len(), answered }), seen.len()))
    }

    fn unseen(&self, suite: &[TestCase]) -> Result<Vec<TestCase>, BoxError> {
        let known = suite.iter().chain(self.record.results.iter().map(|result| &result.case));
        let known: HashSet<&str> = known.map(TestCase::input).collect();
        let mut random = super::suite::suite(
            self.exercise,
            self.record.seed.wrapping_add(1),
            DEFAULT_CASES,
            Vec::new(),
        );
        random.retain(|case| !known.contains(case.input()));
        random.truncate(UNSEEN_CASES);
        random.extend(spread(&self.exercise.small(), TINY_CASES));
        Ok(random)
    }

    /// Runs an edited copy on the cases that the report counts. `None` if it is too slow for that.
    pub fn retest(&self, runner: Box<dyn Runner>) -> Result<Option<Retested>, BoxError> {
        let mut judge = self.judge(&*runner);
        let jobs: Vec<Job> =
            self.record.counted.iter().map(|result| Job::again(result, Start::Warm)).collect();
        let results = judge.run_suite(&jobs, &|_| {})?;
        Ok((results.len() == jobs.len()).then_some(Retested { runner, results }))
    }

    /// How many of how many failed cases the copy passes. `None` if it fails one that passed.
    pub fn mended_by(&self, edited: &Retested) -> Option<(usize, usize)> {
        let pairs = || {
            self.record
                .counted
                .iter()
                .zip(&edited.results)
                .map(|(before, after)| (before.failed(), after.failed()))
        };
        let failed = pairs().filter(|&(before, _)| before).count();
        let mended = pairs().filter(|&pair| pair == (true, false)).count();
        pairs().all(|pair| pair != (false, true)).then_some((mended, failed))
    }

    /// Whether `report` has no name yet, though the exercise knows some.
    pub fn lacks_a_name(&self, report: &Report) -> bool {
        let knows_some =
            self.exercise.models().is_some() || self.exercise.wrong_programs().is_some();
        knows_some
            && self.record.is_steady
            && self.record.counted.len() > 1
            && report.failures.iter().all(|it| it.mistakes.is_empty())
    }

    /// Adds to `report` the mistake that each copy still has, if it has a name and the program as
    /// it was written shows it too.
    pub fn name_what_is_left(
        &self,
        copies: &[Retested],
        report: &mut Report,
    ) -> Result<(), BoxError> {
        let recalling = |runner, results| {
            let mut judge = self.judge(runner);
            judge.recall(results);
            judge
        };
        let mut own = recalling(self.runner(), &self.record.results);
        let mut copies: Vec<Judge> =
            copies.iter().map(|copy| recalling(&*copy.runner, &copy.results)).collect();
        match diagnose::uncovered(&mut own, &mut copies, &self.record.counted, report) {
            Err(Interruption::Machine(error)) => Err(error),
            // An unsteady copy costs a name, and not the report.
            Ok(()) | Err(Interruption::WorkersDisagree | Interruption::Unsteady { .. }) => Ok(()),
        }
    }

    fn tester<'r>(&'r self, runner: &'r dyn Runner) -> Tester<'r> {
        Tester::new(self.exercise, runner, self.record.comparison)
    }

    fn judge<'r>(&'r self, runner: &'r dyn Runner) -> Judge<'r> {
        let mut judge = Judge::new(self.tester(runner), Start::Warm);
        self.record.markers.iter().for_each(|marker| judge.excuse_marker(marker));
        judge
    }

    /// The cases that a check of `text` would run.
    fn suite(&self, text: &str, seed: u64, count: usize) -> Result<Vec<TestCase>, BoxError> {
        self.judge(self.runner()).suite(&literals::words(text), seed, count)
    }
}
