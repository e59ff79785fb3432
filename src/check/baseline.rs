//! A program that has failed its check, kept so that edited copies can be compared with it.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;

use super::compare::Comparison;
use super::coverage::covering;
use super::executor::{Executor, Job};
use super::harness::{Harness, Interruption};
use super::report::Report;
use super::request::DEFAULT_CASES;
use super::run::{Run, Start};
use super::runner::Runner;
use super::suite::{spread, suite};
use super::test_result::{TestResult, TestResults, nearly_all_fail};
use super::undefined::Inspection;
use super::verdict::Verdict;
use super::{diagnose, literals};
use crate::exercise::{BoxError, Exercise, Template, TestCase};
use crate::interface::Interface;

/// With fewer right outputs than this, passing them all proves little.
const ENOUGH_ANSWERS: usize = 50;
/// If they are those of every allowed input, a few are enough to rule out a lucky constant.
const ENOUGH_IF_ALL: usize = 5;
/// Of the failed and of the passed cases, a pool has the smallest, and an even spread of the rest.
const SMALLEST_IN_POOL: usize = 6;
const SPREAD_IN_POOL: usize = 14;
/// And of the passed ones, those that cover the most.
const COVERING_IN_POOL: usize = 16;
/// How many random cases, and how many tiny ones, a proof adds to the suite.
const UNSEEN_CASES: usize = 200;
const TINY_CASES: usize = 60;
/// In a handout, every test is an example.
const MOST_SLOW_EXAMPLES: usize = 32;
/// About as many runs take as long as one that is out of time.
const RUNS_IN_A_TIME_LIMIT: usize = 2000;
/// The same for the special builds that look for undefined behaviour, with their runs.
const RUNS_IN_AN_INSPECTION: usize = 500;

pub struct Baseline<'a> {
    pub(super) exercise: &'a dyn Exercise,
    pub(super) runner: Box<dyn Runner>,
    pub(super) log: CheckLog,
    pub(super) is_quick: OnceCell<bool>,
}

/// How a check went.
pub struct CheckLog {
    pub(super) comparison: Comparison,
    pub(super) seed: u64,
    /// How many cases were asked for, though the check may have stopped early.
    pub(super) planned: usize,
    /// See [`Report::stopped_for_slow_starts`].
    pub(super) stopped_for_slow_starts: bool,
    /// Whether two runs of one case have differed.
    pub(super) is_flaky: bool,
    /// Words with a special meaning in the program.
    pub(super) sentinels: Vec<String>,
    /// See [`Harness::goes_beyond`].
    pub(super) goes_beyond: bool,
    /// Of every case that was run.
    pub(super) results: TestResults,
    /// The cases that a brief run did not finish.
    pub(super) undecided: Vec<TestCase>,
    /// Of those that the report counts.
    pub(super) counted: TestResults,
}

/// An edited copy, and how it does on the same cases.
pub struct MutantResults {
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

impl<'a> Baseline<'a> {
    pub fn runner(&self) -> &dyn Runner {
        &*self.runner
    }

    pub fn interface(&self) -> &Interface {
        self.exercise.interface()
    }

    pub fn is_flaky(&self) -> bool {
        self.log.is_flaky
    }

    /// Whether it passes each of the cases that the report counts. The secret ones come last.
    pub fn passes(&self) -> Vec<(TestCase, bool)> {
        self.log.counted.iter().map(|it| (it.case.clone(), !it.failed())).collect()
    }

    /// Whether the program, or an edited copy, is seen to fail each of the exercise's examples.
    pub fn fails_every_example(&self, copy: &dyn Runner) -> Result<bool, BoxError> {
        let executor = self.executor(copy);
        if self.is_quick()? {
            executor.hurry();
        }
        let jobs = executor.jobs(&self.exercise.inputs().examples(), Start::Warm)?;
        let mut slow = 0;
        let results = executor.run_while(&jobs, |result| {
            slow += usize::from(result.is_slow());
            result.failed() && slow < MOST_SLOW_EXAMPLES
        })?;
        Ok(results.len() == jobs.len() && results.iter().all(TestResult::failed))
    }

    /// Whether so few right outputs are known that passing them all proves little.
    pub fn has_few_answers(&self) -> Result<bool, BoxError> {
        let cases = self.suite("", DEFAULT_CASES)?;
        let answered = self.answered(&cases);
        // A suite is short only if the inputs have run out, and then it has them all.
        let is_complete = self.exercise.inputs().are_all_known() && answered == cases.len();
        Ok(answered < if is_complete { ENOUGH_IF_ALL } else { ENOUGH_ANSWERS })
    }

    fn answered(&self, cases: &[TestCase]) -> usize {
        cases.iter().filter(|case| self.exercise.has_answer(case)).count()
    }

    /// Whether nearly all cases fail, or one of the exercise's messages is never printed, in an
    /// edited copy.
    pub fn looks_unfinished(&self, MutantResults { results, .. }: &MutantResults) -> bool {
        let failed = results.iter().filter(|result| result.failed()).count();
        let is_missing = |template: &Template| {
            results.iter().flat_map(|it| &*it.expected).any(|line| line.template == *template)
                && !results.iter().flat_map(|it| &it.lines).any(|line| template.matches(line))
        };
        nearly_all_fail(failed, results.len()) || self.exercise.templates().iter().any(is_missing)
    }

    /// Cases that are few enough to try many edits on, the smallest first. `shown` are among them.
    pub fn pool(&self, shown: &[TestCase]) -> Result<Vec<Job>, BoxError> {
        let size = |case: &TestCase| self.exercise.size(case);
        let cases = |failed: bool| {
            let results = self.log.results.iter().filter(|it| it.failed() == failed);
            results.map(|it| it.case.clone()).sorted_by_cached_key(size).collect_vec()
        };
        let (mut failed, mut passed) = (cases(true), cases(false));
        failed.extend(self.log.undecided.iter().cloned());
        // A check that stopped early, or was asked for few cases, has run too few.
        if self.log.counted.len() < DEFAULT_CASES / 2 {
            passed.extend(self.suite("", DEFAULT_CASES)?);
        }
        let all = [failed.clone(), passed.clone()].concat();
        let mut pool = shown.to_vec();
        for cases in [&failed, &passed] {
            pool.extend(cases.iter().take(SMALLEST_IN_POOL).cloned());
            pool.extend(spread(cases, SPREAD_IN_POOL));
        }
        pool.extend(covering(self.exercise, &all, COVERING_IN_POOL));
        pool.sort_by_cached_key(|case| (size(case), case.input().to_owned()));
        pool.dedup();
        self.executor(self.runner()).jobs(&pool, Start::Warm)
    }

    /// Those of `jobs` that are known to fail, each with what was printed.
    pub fn outputs_of_failures(&self, jobs: &[Job]) -> Vec<(Job, String)> {
        let failure =
            |job: &Job| self.log.results.iter().find(|it| it.case == job.case && it.failed());
        jobs.iter().filter_map(|job| Some((job.clone(), failure(job)?.output.clone()))).collect()
    }

    /// Says whether a run passes its job. A checker that cannot tell has not passed it.
    pub fn pass_test(&self) -> impl Fn(&Job, Run) -> bool + Sync + use<'a> {
        let (exercise, comparison) = (self.exercise, self.log.comparison);
        move |job, run| {
            TestResult::new(job.case.clone(), job.expected.clone(), run, comparison, exercise)
                .is_ok_and(|it| !it.failed())
        }
    }

    /// Tests an edited copy, whose source is `text`: on `first`, on every case that has failed, on
    /// a whole suite, and on cases that no search has seen. It may not add undefined behaviour.
    /// Also gives the number of runs.
    pub fn prove(
        &self,
        runner: &dyn Runner,
        text: &str,
        first: &[Job],
    ) -> Result<(Proof, usize), BoxError> {
        let harness = self.harness(runner);
        let suite = self.suite(text, self.log.planned.max(DEFAULT_CASES))?;
        let failed = self.log.results.iter().filter(|it| it.failed()).map(|it| it.case.clone());
        // A mutant that hangs mostly does so on these too, and they are small.
        let hurried = self.executor(runner);
        if !first.is_empty() && self.is_quick()? {
            hurried.hurry();
        }
        let stages: [(&Executor, &dyn Fn() -> Vec<TestCase>); 3] = [
            (&hurried, &|| first.iter().map(|job| job.case.clone()).collect()),
            (&harness.executor, &|| failed.clone().chain(suite.clone()).collect()),
            (&harness.executor, &|| self.unseen(&suite)),
        ];
        // Gives the first failed result, and the number of runs before it.
        let first_failure = |executor: &Executor, cases: &[TestCase]| {
            let results = executor.run_while(&harness.jobs(cases)?, |it| !it.failed())?;
            Ok::<_, BoxError>(results.into_iter().enumerate().find(|(_, result)| result.failed()))
        };
        let refuted_by = |result| Proof::Failed(Job::again(&result, Start::Warm));
        let mut seen = HashSet::new();
        for (executor, stage) in stages {
            let (mut cases, runs) = (stage(), seen.len());
            cases.retain(|case| harness.may_judge(case) && seen.insert(case.input().to_owned()));
            if let Some((index, result)) = first_failure(executor, &cases)? {
                let is_timeout = result.is_over_limit() && result.verdict == Verdict::TimeLimit;
                let cost = if is_timeout { RUNS_IN_A_TIME_LIMIT } else { result.runs_charged() };
                return Ok((refuted_by(result), runs + index + cost));
            }
        }
        let mut runs = seen.len();
        // A program that answers by chance may have been lucky.
        if self.log.is_flaky {
            let again: Vec<TestCase> = suite.iter().cycle().take(DEFAULT_CASES).cloned().collect();
            if let Some((index, result)) = first_failure(&harness.executor, &again)? {
                return Ok((refuted_by(result), runs + index));
            }
            runs += again.len();
        }
        let original = self.executor(self.runner());
        if let Some(case) = Inspection::case_against_repair(&harness.executor, &suite, &original)?
            && let Some(job) = harness.jobs(&[case])?.pop()
        {
            return Ok((Proof::Failed(job), runs + RUNS_IN_AN_INSPECTION));
        }
        let answered = self.answered(&suite);
        Ok((Proof::Passed(Passed { suite: suite.len(), answered }), runs))
    }

    /// Whether a brief run is enough for a small case. A program may first fill a large table.
    fn is_quick(&self) -> Result<bool, BoxError> {
        if let Some(&known) = self.is_quick.get() {
            return Ok(known);
        }
        let finished = self.log.results.iter().filter(|it| !it.is_slow());
        let smallest = finished.min_by_key(|it| self.exercise.size(&it.case));
        let executor = self.executor(self.runner());
        executor.hurry();
        let run = smallest.map(|it| executor.run_one(Job::again(it, Start::Warm))).transpose()?;
        Ok(*self.is_quick.get_or_init(|| run.is_none_or(|it| !it.is_undecided)))
    }

    fn unseen(&self, seen: &[TestCase]) -> Vec<TestCase> {
        let known = seen.iter().chain(self.log.results.iter().map(|result| &result.case));
        let known: HashSet<&str> = known.map(TestCase::input).collect();
        let seed = self.log.seed.wrapping_add(1);
        let random = suite(self.exercise, seed, DEFAULT_CASES, Vec::new()).into_iter();
        // If each run takes long, the rest of a suite that was cut short will do.
        let is_enough = self.log.stopped_for_slow_starts
            && self.log.counted.len() + UNSEEN_CASES <= self.log.planned;
        let count = if is_enough { 0 } else { UNSEEN_CASES };
        let random = random.filter(|case| !known.contains(case.input())).take(count);
        random.chain(spread(&self.exercise.inputs().small(), TINY_CASES)).collect()
    }

    /// Runs an edited copy on the cases that the report counts. `None` if it is too slow for that.
    pub fn retest(&self, runner: Box<dyn Runner>) -> Result<Option<MutantResults>, BoxError> {
        let mut harness = self.harness(&*runner);
        let jobs = self.log.counted.iter().map(|it| Job::again(it, Start::Warm)).collect_vec();
        if self.log.counted.iter().any(|it| it.is_over_limit()) {
            harness.executor.hurry();
        }
        harness.run_suite(&jobs, &|_| {})?;
        // A case that was over a limit, and is too much for a brief run, counts as before.
        let result = |before: &Rc<TestResult>| {
            harness.known(&before.case).or(before.is_over_limit().then_some(before)).cloned()
        };
        let results: Option<TestResults> = self.log.counted.iter().map(result).collect();
        Ok(results.map(|results| MutantResults { runner, results }))
    }

    /// How many of how many failed cases the copy passes. `None` if it fails one that passed.
    pub fn fixed_by(&self, edited: &MutantResults) -> Option<(usize, usize)> {
        let pairs = self.log.counted.iter().zip(&edited.results);
        let changes = pairs.map(|(before, after)| (before.failed(), after.failed())).collect_vec();
        let count = |change| changes.iter().filter(|&&it| it == change).count();
        let (fixed, unfixed) = (count((true, false)), count((true, true)));
        (count((false, true)) == 0).then_some((fixed, fixed + unfixed))
    }

    /// Whether `report` names no mistake yet, though the exercise knows some.
    pub fn lacks_a_name(&self, report: &Report) -> bool {
        let wrong_programs = self.exercise.wrong_programs();
        (self.exercise.models().is_some()
            || wrong_programs.is_some_and(|it| !it.mistakes().is_empty()))
            && !self.log.is_flaky
            && self.log.counted.len() > 1
            && report.failures.iter().all(|it| it.mistakes.is_empty())
    }

    /// Adds to `report` the mistake that each copy still has, if it has a name and the program as
    /// it was written shows it too.
    pub fn name_what_is_left(
        &self,
        copies: &[MutantResults],
        report: &mut Report,
    ) -> Result<(), BoxError> {
        let recalling = |runner, results| {
            let mut harness = self.harness(runner);
            harness.recall(results);
            harness
        };
        let mut own = recalling(self.runner(), &self.log.results);
        let mut copies = copies.iter().map(|it| recalling(&*it.runner, &it.results)).collect_vec();
        match diagnose::name_masked_mistakes(&mut own, &mut copies, &self.log.counted, report) {
            Err(Interruption::Machine(error)) => Err(error),
            // A flaky copy costs a name, and not the report.
            Ok(()) | Err(Interruption::WorkersDisagree | Interruption::Flaky { .. }) => Ok(()),
        }
    }

    fn executor<'r>(&'r self, runner: &'r dyn Runner) -> Executor<'r> {
        Executor::new(self.exercise, runner, self.log.comparison)
    }

    fn harness<'r>(&'r self, runner: &'r dyn Runner) -> Harness<'r> {
        let mut harness = Harness::new(self.executor(runner), Start::Warm);
        harness.goes_beyond = self.log.goes_beyond;
        self.log.sentinels.iter().for_each(|sentinel| harness.exclude_sentinel(sentinel));
        harness
    }

    /// The cases that a check of `text` would run.
    fn suite(&self, text: &str, count: usize) -> Result<Vec<TestCase>, BoxError> {
        self.harness(self.runner()).suite(&literals::words(text), self.log.seed, count)
    }
}
