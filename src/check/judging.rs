//! Judges a program that is built, for an exercise that is known: the suite, and then the diagnosis.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::Duration;

use super::baseline::CheckLog;
use super::compare::Comparison;
use super::diagnose::{self, Diagnosis};
use super::executor::{Executor, Job};
use super::findings::{Note, Scope, Sentinel, Warning};
use super::harness::{Harness, Interruption};
use super::report::{Counts, Failure, Report, SecretTests};
use super::request::{DEFAULT_CASES, Error, Haste, Listener, Progress, Request};
use super::run::Start;
use super::runner::Runner;
use super::slow::Slowness;
use super::suite::spread;
use super::test_result::{TestResult, TestResults, rank};
use super::undefined::Inspection;
use super::verdict::Verdict;
use super::{literals, secret, undefined, warnings};
use crate::exercise::{BoxError, Exercise, Reach, TestCase};
use crate::language::Source;

/// A diagnosis may take twice as long as the cases did, within these bounds.
const LEAST_DIAGNOSIS_TIME: Duration = Duration::from_secs(15);
const MOST_DIAGNOSIS_TIME: Duration = Duration::from_secs(60);
/// A longer wrong output is not kept for a class's report.
const LONGEST_KEPT_OUTPUT: usize = 1000;

pub fn judge_program(
    request: &Request,
    exercise: &dyn Exercise,
    source: &Source,
    runner: &dyn Runner,
    listener: Listener,
) -> Result<(Report, Option<CheckLog>), Error> {
    let comparison = Comparison::for_check(exercise, request.exact);
    let new_harness = |start| Harness::new(Executor::new(exercise, runner, comparison), start);
    for (index, input) in request.retry.iter().enumerate() {
        // The file may have become a program for another exercise.
        if let Ok(case) = exercise.parse(input) {
            let harness = new_harness(Start::Fresh);
            let passed = harness.fresh_failure(&case)?.is_none()
                && Inspection::of(&harness.executor, &[case])?.failed_case().is_none();
            listener(Progress::Retried { index, passed });
        }
    }
    let own_case = request.own_input.as_deref().map(|input| exercise.parse(input));
    let own_case = own_case.transpose().map_err(Error::InvalidInput)?;
    let mut start = Start::Warm;
    loop {
        let mut check = CheckInProgress {
            harness: new_harness(start),
            request,
            listener,
            words: literals::words(&source.text()),
            sentinels: Vec::new(),
            counted: Vec::new(),
            report: Report::default(),
        };
        let outcome = match &own_case {
            Some(case) => check.judge_own_case(case),
            None => check.judge_suite(),
        };
        let is_flaky = outcome.is_err();
        match outcome {
            Ok(()) if check.report.cases.run == 0 => return Err(Error::NothingToRun),
            Ok(()) => {}
            Err(Interruption::Machine(error)) => return Err(error.into()),
            Err(Interruption::Flaky { failed, other }) => check.report_flaky(&failed, &other),
            Err(Interruption::WorkersDisagree) => {
                start = Start::Fresh;
                continue;
            }
        }
        let log = (!check.report.failures.is_empty()).then(|| check.log(is_flaky));
        return Ok((check.finish(source)?, log));
    }
}

struct CheckInProgress<'a> {
    harness: Harness<'a>,
    request: &'a Request<'a>,
    listener: Listener<'a>,
    /// The words that the source has in quotes.
    words: Vec<String>,
    sentinels: Vec<Sentinel>,
    /// The results that the report counts.
    counted: TestResults,
    report: Report,
}

impl CheckInProgress<'_> {
    fn judge_suite(&mut self) -> Result<(), Interruption> {
        let scope = self.harness.exercise.answer_key().scope();
        self.report.scope = scope.map(|text| Scope::OfExercise(text.into()));
        let mut jobs = self.harness.jobs(&self.suite(self.request.cases)?)?;
        let mut results = self.run_suite(&jobs)?;
        if !results.iter().any(|result| result.is_slow()) {
            self.find_sentinels()?;
        }
        if !self.sentinels.is_empty() {
            jobs = self.harness.jobs(&self.suite(self.request.cases)?)?;
            results = self.run_suite(&jobs)?;
        }
        self.judge_cases_beyond(&mut jobs, &mut results)?;
        self.judge_secret_cases(&mut jobs, &mut results)?;
        let slowness = self.explore_slowness(&jobs, &mut results)?;
        self.counted = results.clone();
        let failed = || results.iter().filter(|result| result.failed());
        self.report.cases = Counts::of(&results, jobs.len());
        self.report.stopped_for_slow_starts =
            results.len() < jobs.len() && !failed().any(|it| it.is_slow());
        let is_unchecked = |case: &TestCase| !self.harness.exercise.has_answer(case);
        let unchecked: Vec<_> =
            results.iter().filter(|it| is_unchecked(&it.case)).cloned().collect();
        let planned = jobs.iter().filter(|job| is_unchecked(&job.case)).count();
        self.report.unchecked = Counts::of(&unchecked, planned);
        let short = failed().filter(|result| result.output.len() <= LONGEST_KEPT_OUTPUT);
        self.report.failed_cases = short.map(|it| (it.case.clone(), it.outcome())).collect();

        if let Some(smallest) = failed().min_by_key(|it| rank(self.harness.exercise, &it.case)) {
            self.diagnose(smallest, |harness| diagnose::faults(harness, &results))?;
            if let (Some(slowness), [only]) = (slowness, &mut self.report.failures[..]) {
                only.notes.extend(slowness.note(&self.harness, &only.case));
            }
            return Ok(());
        }
        self.report.warnings = warnings::unspecified(&self.harness)?;
        self.report.warnings.extend(self.sentinels.iter().cloned().map(Warning::Sentinel));
        Ok(())
    }

    fn run_suite(&mut self, jobs: &[Job]) -> Result<TestResults, BoxError> {
        let (exercise, words, listener) = (self.harness.exercise, &self.words, self.listener);
        let tell = |progress: Progress| match progress {
            // Such a failure may turn out not to count.
            Progress::Failed { case, .. }
                if words.iter().any(|word| exercise.without_sentinel(case, word) != *case) => {}
            Progress::Failed { verdict, case } => {
                listener(Progress::Failed {
                    verdict: verdict.softened(exercise.is_guess(case)),
                    case,
                });
            }
            _ => listener(progress),
        };
        self.harness.run_suite_with(self.request.haste, jobs, &tell)
    }

    /// `None` unless a run has gone over a limit. The further cases are no fair sample, so they join
    /// `results` only in a check that gives no mark.
    fn explore_slowness(
        &mut self,
        jobs: &[Job],
        results: &mut TestResults,
    ) -> Result<Option<Slowness>, BoxError> {
        let over = results.iter().filter(|it| it.is_over_limit());
        let Some(first) = over.min_by_key(|it| self.harness.exercise.size(&it.case)) else {
            return Ok(None);
        };
        (self.listener)(Progress::Diagnosing);
        let slowness = Slowness::explore(&mut self.harness, jobs, first)?;
        if self.request.haste > Haste::None {
            results.extend(slowness.results.iter().cloned());
        }
        Ok(Some(slowness))
    }

    fn judge_cases_beyond(
        &mut self,
        jobs: &mut Vec<Job>,
        results: &mut TestResults,
    ) -> Result<(), BoxError> {
        if results.iter().any(|it| it.failed()) {
            return Ok(());
        }
        let beyond = self.harness.exercise.inputs().beyond(self.request.seed)?;
        let further = self.harness.jobs(&spread(&beyond, self.request.cases))?;
        if !further.is_empty() {
            self.harness.goes_beyond = true;
            results.extend(self.run_suite(&further)?);
            jobs.extend(further);
        }
        Ok(())
    }

    /// The secret cases join `jobs` and `results` only if they show something that the others miss.
    fn judge_secret_cases(
        &mut self,
        jobs: &mut Vec<Job>,
        results: &mut TestResults,
    ) -> Result<(), BoxError> {
        let passes_some = results.iter().any(|result| !result.failed());
        let Some(seed) = self.request.secret_seed.filter(|_| passes_some) else { return Ok(()) };
        let known: Vec<TestCase> = jobs.iter().map(|job| job.case.clone()).collect();
        let mut cases = secret::cases(self.harness.exercise, seed, &known)?;
        cases.retain(|case| self.harness.may_judge(case));
        if cases.is_empty() {
            return Ok(());
        }
        let secret_jobs = self.harness.jobs(&cases)?;
        let secret_results = self.harness.run_suite(&secret_jobs, &|_| {})?;
        let counts = Counts::of(&secret_results, secret_jobs.len());
        let outweigh_the_rest = secret::outweigh(self.harness.exercise, counts, results);
        self.report.secret = Some(SecretTests { counts, outweigh_the_rest });
        if outweigh_the_rest || counts.failed > 0 && !results.iter().any(|result| result.failed()) {
            jobs.extend(secret_jobs);
            results.extend(secret_results);
        }
        Ok(())
    }

    fn judge_own_case(&mut self, case: &TestCase) -> Result<(), Interruption> {
        let executor = &self.harness.executor;
        let Some(job) = executor.job(case, Start::Fresh)? else { return Ok(()) };
        let (result, transcript) = executor.run_with_transcript(job)?;
        self.report.transcript = Some(transcript);
        self.report.cases = Counts { run: 1, failed: 0, planned: 1 };
        if !self.harness.exercise.has_answer(case) {
            self.report.scope = Some(Scope::NoAnswerForOwnInput);
            self.report.unchecked = self.report.cases;
        }
        let result = self.harness.remember(result);
        let result = self.harness.confirm(result)?;
        self.counted = vec![Rc::clone(&result)];
        if result.is_over_limit() {
            self.harness.executor.hurry();
        }
        if !result.failed() {
            return Ok(());
        }
        if let Some(warning) = self.warning_instead(case)? {
            self.report.warnings.push(warning);
            self.report.unchecked = self.report.cases;
            return Ok(());
        }
        self.report.cases.failed = 1;
        self.report.unchecked.failed = self.report.unchecked.run;
        self.diagnose(&result, |harness| diagnose::one_case(harness, &result))
    }

    /// The warning to give instead of a failure, if the case must not decide a verdict.
    fn warning_instead(&mut self, case: &TestCase) -> Result<Option<Warning>, BoxError> {
        let exercise = self.harness.exercise;
        if let Some(warning) = warnings::of_own_case(exercise, case) {
            return Ok(Some(warning));
        }
        self.find_sentinels()?;
        let is_in_case = |it: &&Sentinel| exercise.without_sentinel(case, &it.word) != *case;
        Ok(self.sentinels.iter().find(is_in_case).cloned().map(Warning::Sentinel))
    }

    fn find_sentinels(&mut self) -> Result<(), BoxError> {
        self.sentinels = warnings::sentinels(&self.harness, &self.words)?;
        self.sentinels.iter().for_each(|sentinel| self.harness.exclude_sentinel(&sentinel.word));
        Ok(())
    }

    fn suite(&self, count: usize) -> Result<Vec<TestCase>, BoxError> {
        self.harness.suite(&self.words, self.request.seed, count)
    }

    /// A bug in `diagnose` must not cost a student the verdict. Then `fallback` is shown as it is.
    fn diagnose(
        &mut self,
        fallback: &TestResult,
        diagnose: impl FnOnce(&mut Harness) -> Result<Diagnosis, Interruption>,
    ) -> Result<(), Interruption> {
        (self.listener)(Progress::Diagnosing);
        let now = self.harness.executor.elapsed();
        let time = (2 * now).clamp(LEAST_DIAGNOSIS_TIME, MOST_DIAGNOSIS_TIME);
        // A name must hold for a whole suite, however few cases were asked for.
        let results = self.harness.results();
        let is_cut_short = self.report.cases.run < self.report.cases.planned;
        if results.len() < DEFAULT_CASES && !is_cut_short && !results.iter().any(|it| it.is_slow())
        {
            // Some time is kept for the search itself.
            self.harness.executor.set_deadline(now + time * 2 / 3);
            self.harness.run_new(self.suite(DEFAULT_CASES)?, DEFAULT_CASES)?;
        }
        self.harness.executor.set_deadline(now + time);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| diagnose(&mut self.harness)));
        let Ok(diagnosis) = outcome else {
            self.show_only(fallback);
            self.report.failures[0].notes.push(Note::DiagnosisPanicked);
            return Ok(());
        };
        let Diagnosis { failures, other_failures, is_explained } = diagnosis?;
        self.report.failures = failures;
        self.report.other_failures = other_failures;
        self.report.is_explained = is_explained;
        Ok(())
    }

    fn report_flaky(&mut self, failed: &TestResult, other: &TestResult) {
        self.report.cases.failed = self.report.cases.failed.max(1);
        self.show_only(failed);
        self.report.warnings.push(Warning::Flaky { failed: failed.verdict, other: other.verdict });
    }

    /// Reports one failed case, not shrunk, for all the failures.
    fn show_only(&mut self, failed: &TestResult) {
        self.report.failures = vec![Failure {
            count: self.report.cases.failed,
            is_smallest: false,
            has_mixed_verdicts: self.report.cases.failed > 1
                && self.harness.failed().any(|other| other.verdict != failed.verdict),
            ..failed.failure(self.harness.exercise)
        }];
    }

    fn log(&self, is_flaky: bool) -> CheckLog {
        CheckLog {
            is_flaky,
            stopped_for_slow_starts: self.report.stopped_for_slow_starts,
            comparison: self.harness.executor.comparison,
            seed: self.request.seed,
            planned: if self.harness.goes_beyond {
                self.request.cases
            } else {
                self.report.cases.planned
            },
            sentinels: self.sentinels.iter().map(|sentinel| sentinel.word.clone()).collect(),
            goes_beyond: self.harness.goes_beyond,
            results: self.harness.results().to_vec(),
            undecided: self.harness.undecided().to_vec(),
            counted: self.counted.clone(),
        }
    }

    fn finish(self, source: &Source) -> Result<Report, BoxError> {
        let mut report = self.report;
        let passed = self.counted.iter().filter(|it| !it.failed()).map(|it| it.case.clone());
        let passed: Vec<TestCase> = passed.filter(|case| self.harness.may_judge(case)).collect();
        let ordinary = report.failures.len();
        undefined::add_to(&mut report, &self.harness, source, &passed)?;
        report.retract_what_luck_may_explain(ordinary);
        if self.harness.exercise.interface().ignores_prompts {
            let error = source.language.and_then(|language| language.spec().end_of_input);
            for failure in &mut report.failures {
                let crash = failure.crash.as_ref().zip(error);
                let asks_again = crash.is_some_and(|(crash, error)| crash.message.contains(error));
                failure.notes.extend(asks_again.then_some(Note::AsksAgain));
            }
        }
        let shown: Vec<TestCase> = report.failures.iter().map(|each| each.case.clone()).collect();
        self.harness.exercise.answer_key().confirm(&shown)?;
        report.against = self.harness.exercise.answer_key().right_program().map(Into::into);
        // Each difference says for itself that it is a guess.
        report.scope.take_if(|_| report.against.is_some() && !report.failures.is_empty());
        let is_own = report.is_of_own_input();
        for failure in &mut report.failures {
            let reach = failure.guess.map(|it| if is_own { Reach::Unknown } else { it });
            failure.notes.splice(..0, reach.map(Note::Guessed));
        }
        match report.failures.first() {
            Some(first) if first.guess.is_some() && report.against.is_some() => {
                report.verdict = Verdict::Differs
            }
            Some(smallest) => report.verdict = smallest.verdict,
            None if report.unchecked.run == report.cases.run => report.verdict = Verdict::Unchecked,
            None => {
                report.warnings.extend(warnings::leading_blank_line(&self.harness));
                report.warnings.extend(warnings::changed_argument(&self.harness));
            }
        }
        Ok(report)
    }
}
