//! The one place through which every run of a check goes, and the budget that they all draw on.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::compare::Comparison;
use super::report::Transcript;
use super::run::{Dialogue, Run, RunInput, Start};
use super::runner::{OnRun, Probe, Runner};
use super::test_result::TestResult;
use crate::exercise::{BoxError, Exercise, Message, Outcome, TestCase};
use crate::text::{elide, escape_bytes};

/// How much more than the expected output a transcript keeps.
const LONGEST_TRANSCRIPT: usize = 64 << 10;

/// After this many slow failures, [`outcomes`] leaves the rest unknown.
const MOST_SLOW_OUTCOMES: usize = 8;

/// How a program does on each of `cases`, where the exercise allows the case.
pub fn outcomes(
    exercise: &dyn Exercise,
    runner: &dyn Runner,
    cases: &[TestCase],
) -> Result<Vec<(TestCase, Outcome)>, BoxError> {
    let tester = Tester::new(exercise, runner, Comparison::of(exercise));
    let mut slow = 0;
    let results = tester.run_while(&tester.jobs(cases, Start::Warm)?, |result| {
        slow += usize::from(result.is_slow());
        slow < MOST_SLOW_OUTCOMES
    })?;
    Ok(results.iter().map(|result| (result.case.clone(), result.outcome())).collect())
}

/// One run to make.
#[derive(Clone)]
pub struct Job {
    pub case: TestCase,
    pub expected: Arc<[Message]>,
    pub start: Start,
    /// The input in another layout than the exercise's.
    pub other_input: Option<String>,
}

impl Job {
    pub fn again(result: &TestResult, start: Start) -> Self {
        let (case, expected) = (result.case.clone(), Arc::clone(&result.expected));
        Self { case, expected, start, other_input: None }
    }
}

/// Which build of the program is run.
#[derive(Clone, Copy)]
pub enum Variant {
    Plain,
    /// Or the plain one, if there is no such build.
    Sanitized,
}

pub struct Tester<'a> {
    pub exercise: &'a dyn Exercise,
    pub comparison: Comparison,
    pub runner: &'a dyn Runner,
    sanitized: OnceCell<Option<Box<dyn Runner>>>,
    /// For the search that is under way. Searches count runs, so that their results repeat.
    runs_left: Cell<usize>,
    /// On the runner's clock. Only a very slow program or machine gets this far.
    deadline: Cell<Duration>,
}

impl<'a> Tester<'a> {
    pub fn new(exercise: &'a dyn Exercise, runner: &'a dyn Runner, comparison: Comparison) -> Self {
        let (runs_left, deadline) = (Cell::new(0), Cell::new(Duration::MAX));
        Self { exercise, comparison, runner, sanitized: OnceCell::new(), runs_left, deadline }
    }

    /// One that holds another program to the same exercise, with a budget of its own.
    pub fn of_other<'r>(&self, runner: &'r dyn Runner) -> Tester<'r>
    where
        'a: 'r,
    {
        Tester::new(self.exercise, runner, self.comparison)
    }

    pub fn elapsed(&self) -> Duration {
        self.runner.elapsed()
    }

    pub fn set_deadline(&self, elapsed: Duration) {
        self.deadline.set(elapsed);
    }

    pub fn allow_runs(&self, runs: usize) {
        self.runs_left.set(runs);
    }

    pub fn is_out_of_time(&self) -> bool {
        self.elapsed() >= self.deadline.get()
    }

    pub fn can_afford_a_run(&self) -> bool {
        self.runs_left.get() > 0 && !self.is_out_of_time()
    }

    /// Builds it, the first time.
    pub fn sanitized(&self) -> Result<Option<&dyn Runner>, BoxError> {
        if self.sanitized.get().is_none() {
            let built = self.runner.probe(&Probe::Sanitizers)?;
            self.sanitized.get_or_init(|| built);
        }
        Ok(self.sanitized.get().and_then(Option::as_deref))
    }

    /// A job for each of `cases` that the exercise does not refuse.
    pub fn jobs(&self, cases: &[TestCase], start: Start) -> Result<Vec<Job>, BoxError> {
        let mut jobs = Vec::new();
        for (case, expected) in cases.iter().zip(self.exercise.expected(cases)?) {
            let Some(expected) = expected.map(Arc::from) else { continue };
            jobs.push(Job { case: case.clone(), expected, start, other_input: None });
        }
        Ok(jobs)
    }

    /// For runs that a report cannot do without, however late it is.
    pub fn run_all(&self, jobs: Vec<Job>) -> Result<Vec<TestResult>, BoxError> {
        self.run(Variant::Plain, &jobs, &mut |_| true)
    }

    pub fn run_one(&self, job: Job) -> Result<TestResult, BoxError> {
        self.run_all(vec![job])?.pop().ok_or_else(|| "a run was never made".into())
    }

    /// Runs a first part of `jobs`: while there is time, and while `goes_on` says so.
    pub fn run_while(
        &self,
        jobs: &[Job],
        mut goes_on: impl FnMut(&TestResult) -> bool + Send,
    ) -> Result<Vec<TestResult>, BoxError> {
        if self.is_out_of_time() {
            return Ok(Vec::new());
        }
        let (runner, deadline) = (self.runner, self.deadline.get());
        self.run(Variant::Plain, jobs, &mut |result| goes_on(result) && runner.elapsed() < deadline)
    }

    /// The results come in the order of `jobs`.
    pub fn run(
        &self,
        variant: Variant,
        jobs: &[Job],
        goes_on: &mut (dyn FnMut(&TestResult) -> bool + Send),
    ) -> Result<Vec<TestResult>, BoxError> {
        let batch: Vec<_> = jobs.iter().map(|job| (self.input_of(job), job.start)).collect();
        let (exercise, comparison) = (self.exercise, self.comparison);
        let (mut results, mut trouble) = (Vec::new(), None);
        // Each run is judged as it ends, so that a batch never holds many floods at once.
        self.send(variant, &batch, &mut |index, run| {
            let Job { case, expected, .. } = jobs[index].clone();
            let result = match TestResult::new(case, expected, run, comparison, exercise) {
                Ok(result) => result,
                Err(error) => {
                    trouble.get_or_insert(error);
                    return ControlFlow::Break(());
                }
            };
            let flow =
                if goes_on(&result) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            results.push((index, result));
            flow
        })?;
        trouble.map_or(Ok(()), Err)?;
        results.sort_by_key(|&(index, _)| index);
        let cost = results.iter().map(|(_, result)| result.cost());
        self.runs_left.set(self.runs_left.get().saturating_sub(cost.sum()));
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    /// Runs one job, and keeps all that the program prints.
    pub fn run_with_transcript(&self, job: Job) -> Result<(TestResult, Transcript), BoxError> {
        let run = self.run_unjudged(Variant::Plain, self.input_of(&job), job.start)?;
        let most = Message::lines(&job.expected).len() + LONGEST_TRANSCRIPT;
        let stdout = elide(&escape_bytes(&run.stdout), most);
        let transcript = Transcript { stdout, stderr: elide(&run.stderr, most) };
        let result = TestResult::new(job.case, job.expected, run, self.comparison, self.exercise)?;
        Ok((result, transcript))
    }

    /// For an input that need not be a whole test case.
    pub fn run_unjudged(
        &self,
        variant: Variant,
        input: RunInput,
        start: Start,
    ) -> Result<Run, BoxError> {
        let mut only = None;
        self.send(variant, &[(input, start)], &mut |_, run| {
            only = Some(run);
            ControlFlow::Continue(())
        })?;
        only.ok_or_else(|| "a run was never made".into())
    }

    fn send(
        &self,
        variant: Variant,
        batch: &[(RunInput, Start)],
        on_run: OnRun,
    ) -> Result<(), BoxError> {
        let runner = match variant {
            Variant::Plain => self.runner,
            Variant::Sanitized => self.sanitized()?.unwrap_or(self.runner),
        };
        runner.run_batch(batch, on_run)
    }

    fn input_of(&self, job: &Job) -> RunInput {
        let input = job.other_input.as_deref().unwrap_or(job.case.input());
        let Some(replies) = self.exercise.replies(&job.case) else {
            return RunInput { opening: input.to_owned(), dialogue: None };
        };
        let mut lines: Vec<String> = input.split_inclusive('\n').map(str::to_owned).collect();
        let replies = lines.split_off(lines.len() - replies);
        let expected = job.expected.iter().map(Message::to_string).collect();
        RunInput { opening: lines.concat(), dialogue: Some(Dialogue { replies, expected }) }
    }
}
