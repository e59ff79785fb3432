//! The course of one check, from a program's source to its report.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::slice;
use std::time::Duration;

use super::compare::Comparison;
use super::diagnose::{self, Diagnosis};
use super::judge::{Interruption, Judge};
use super::markers::{self, Marker};
use super::report::{Counts, Failure, Report, SecretTests, Verdict, Warning};
use super::request::{DEFAULT_CASES, Error, Listener, Progress, Request};
use super::run::Start;
use super::runner::{Builder, Built, Runner};
use super::source::Source;
use super::test_result::{TestResult, TestResults};
use super::tested::{Record, Tested};
use super::tester::{Job, Tester};
use super::undefined::Inspection;
use super::{detect, literals, secret, undefined, warnings};
use crate::exercise::{BoxError, Exercise, TestCase};

/// A diagnosis may take twice as long as the cases did, within these bounds.
const LEAST_DIAGNOSIS_TIME: Duration = Duration::from_secs(15);
const MOST_DIAGNOSIS_TIME: Duration = Duration::from_secs(60);
/// A longer wrong output is not kept for a class's report.
const LONGEST_KEPT_OUTPUT: usize = 1000;

pub struct Checked<'a> {
    pub report: Report,
    /// For a program that runs, and fails.
    pub tested: Option<Tested<'a>>,
}

pub fn check<'a>(
    request: &Request<'a>,
    builder: &dyn Builder,
    listener: Listener,
) -> Result<Checked<'a>, Error> {
    listener(Progress::Building);
    let source = builder.source();
    let built = builder.build(source)?;
    let exercise = detect_exercise(request, source, &built)?;
    let (mut report, tested) = match built.program {
        Ok(runner) => {
            let unclear = if source.is_blank() { Error::EmptyFile } else { Error::UnclearExercise };
            let exercise = exercise.ok_or(unclear)?;
            let (report, record) = judge_program(request, exercise, source, &*runner, listener)?;
            (report, record.map(|record| Tested { exercise, runner, record }))
        }
        Err(message) => {
            let compile_error = Some(message);
            (Report { verdict: Verdict::CompileError, compile_error, ..Report::default() }, None)
        }
    };
    report.exercise = exercise.map(|exercise| exercise.name().to_owned());
    report.nouns = exercise.map(Exercise::nouns).unwrap_or_default();
    report.source = source.clone();
    report.toolchain = built.toolchain;
    report.warnings.extend(built.warnings);
    report.warnings.extend(warnings::of_source(source));
    if source.is_blank() {
        // There is no code to ask about, and no line to find.
        report.failures.iter_mut().for_each(|failure| failure.notes.clear());
        return Ok(Checked { report, tested: None });
    }
    Ok(Checked { report, tested })
}

/// The check of a program that is built already, such as one of a teacher's wrong ones.
pub fn check_running(
    request: &Request,
    exercise: &dyn Exercise,
    runner: &dyn Runner,
) -> Result<Report, Error> {
    Ok(judge_program(request, exercise, &Source::default(), runner, &|_| {})?.0)
}

/// The exercise that a check would choose. The program is built only if its source does not tell.
pub fn exercise_of<'a>(
    request: &Request<'a>,
    builder: &dyn Builder,
) -> Result<&'a dyn Exercise, Error> {
    let source = builder.source();
    if let Some(exercise) = detect::from_source(&request.exercises, source) {
        return Ok(exercise);
    }
    detect_exercise(request, source, &builder.build(source)?)?.ok_or(Error::UnclearExercise)
}

fn detect_exercise<'a>(
    request: &Request<'a>,
    source: &Source,
    built: &Built,
) -> Result<Option<&'a dyn Exercise>, BoxError> {
    match (detect::from_source(&request.exercises, source), &built.program) {
        (Some(exercise), _) => Ok(Some(exercise)),
        (None, Ok(runner)) => detect::from_output(&request.exercises, &**runner),
        (None, Err(_)) => Ok(detect::from_one_phrase(&request.exercises, source)),
    }
}

fn judge_program(
    request: &Request,
    exercise: &dyn Exercise,
    source: &Source,
    runner: &dyn Runner,
    listener: Listener,
) -> Result<(Report, Option<Record>), Error> {
    let comparison = if request.exact { Comparison::Exact } else { Comparison::of(exercise) };
    let new_judge = |start| Judge::new(Tester::new(exercise, runner, comparison), start);
    for (index, input) in request.retry.iter().enumerate() {
        // The file may have become a program for another exercise.
        if let Ok(case) = exercise.parse(input) {
            let judge = new_judge(Start::Fresh);
            let passed = judge.probe(&case)?.is_none()
                && Inspection::of(&judge.tester, &[case])?.failed_case().is_none();
            listener(Progress::Retried { index, passed });
        }
    }
    let own_case = request.own_input.as_deref().map(|input| exercise.parse(input));
    let own_case = own_case.transpose().map_err(Error::InvalidInput)?;
    let mut start = Start::Warm;
    loop {
        let mut check = Check {
            judge: new_judge(start),
            request,
            listener,
            words: literals::words(&source.text()),
            markers: Vec::new(),
            counted: Vec::new(),
            report: Report::default(),
        };
        let outcome = match &own_case {
            Some(case) => check.judge_own_case(case),
            None => check.judge_suite(),
        };
        let is_steady = outcome.is_ok();
        match outcome {
            Ok(()) if check.report.cases.run == 0 => return Err(Error::NothingToRun),
            Ok(()) => {}
            Err(Interruption::Machine(error)) => return Err(error.into()),
            Err(Interruption::Unsteady { failed, other }) => check.report_unsteady(&failed, &other),
            Err(Interruption::WorkersDisagree) => {
                start = Start::Fresh;
                continue;
            }
        }
        let record = (!check.report.failures.is_empty()).then(|| check.record(is_steady));
        return Ok((check.finish(source)?, record));
    }
}

struct Check<'a> {
    judge: Judge<'a>,
    request: &'a Request<'a>,
    listener: Listener<'a>,
    /// Those that the source has in quotes.
    words: Vec<String>,
    markers: Vec<Marker>,
    /// The results that the report counts.
    counted: TestResults,
    report: Report,
}

impl Check<'_> {
    fn judge_suite(&mut self) -> Result<(), Interruption> {
        self.report.scope = self.judge.exercise.scope().map(str::to_owned);
        let mut jobs = self.judge.jobs(&self.suite(self.request.cases)?)?;
        let mut results = self.judge.run_suite(&jobs, self.listener)?;
        if !results.iter().any(|result| result.is_slow()) {
            self.find_markers()?;
        }
        if !self.markers.is_empty() {
            jobs = self.judge.jobs(&self.suite(self.request.cases)?)?;
            results = self.judge.run_suite(&jobs, &|_| {})?;
        }
        self.judge_secret_cases(&mut jobs, &mut results)?;
        self.counted = results.clone();
        let failed = || results.iter().filter(|result| result.failed());
        self.report.cases = Counts::of(&results, jobs.len());
        let is_unchecked = |case: &TestCase| !self.judge.exercise.has_answer(case);
        self.report.unchecked = Counts {
            run: results.iter().filter(|result| is_unchecked(&result.case)).count(),
            failed: failed().filter(|result| is_unchecked(&result.case)).count(),
            planned: jobs.iter().filter(|job| is_unchecked(&job.case)).count(),
        };
        let short = failed().filter(|result| result.output.len() <= LONGEST_KEPT_OUTPUT);
        self.report.failed_cases =
            short.map(|result| (result.case.clone(), result.outcome())).collect();
        if let Some(smallest) = failed().min_by_key(|result| self.judge.exercise.size(&result.case))
        {
            return self.diagnose(smallest, |judge| diagnose::faults(judge, &results));
        }
        self.report.warnings = warnings::unspecified(&self.judge)?;
        self.report.warnings.extend(self.markers.iter().map(|marker| marker.warning.clone()));
        Ok(())
    }

    /// Adds them to `jobs` and `results` only where they tell more than those do.
    fn judge_secret_cases(
        &mut self,
        jobs: &mut Vec<Job>,
        results: &mut TestResults,
    ) -> Result<(), BoxError> {
        let passes_some = results.iter().any(|result| !result.failed());
        let Some(seed) = self.request.secret_seed.filter(|_| passes_some) else { return Ok(()) };
        let known: Vec<TestCase> = jobs.iter().map(|job| job.case.clone()).collect();
        let mut cases = secret::cases(self.judge.exercise, seed, &known)?;
        cases.retain(|case| self.judge.is_fair(case));
        if cases.is_empty() {
            return Ok(());
        }
        let secret_jobs = self.judge.jobs(&cases)?;
        let secret_results = self.judge.run_suite(&secret_jobs, &|_| {})?;
        let counts = Counts::of(&secret_results, secret_jobs.len());
        let outweigh_the_rest = secret::outweigh(self.judge.exercise, counts, results);
        self.report.secret = Some(SecretTests { counts, outweigh_the_rest });
        if outweigh_the_rest || counts.failed > 0 && !results.iter().any(|result| result.failed()) {
            jobs.extend(secret_jobs);
            results.extend(secret_results);
        }
        Ok(())
    }

    fn judge_own_case(&mut self, case: &TestCase) -> Result<(), Interruption> {
        let tester = &self.judge.tester;
        let Some(job) = tester.jobs(slice::from_ref(case), Start::Fresh)?.pop() else {
            return Ok(());
        };
        let (result, transcript) = tester.run_with_transcript(job)?;
        self.report.transcript = Some(transcript);
        if !self.judge.exercise.has_answer(case) {
            let scope = "The exercise has no answer for this input.";
            self.report.scope = Some(scope.into());
            self.report.unchecked = Counts { run: 1, failed: 0, planned: 1 };
        }
        self.report.cases = Counts { run: 1, failed: 0, planned: 1 };
        let result = self.judge.remember(result);
        let result = self.judge.confirm(result)?;
        self.counted = vec![Rc::clone(&result)];
        if !result.failed() {
            return Ok(());
        }
        if let Some(warning) = self.excuse(case)? {
            self.report.warnings.push(warning);
            self.report.unchecked = self.report.cases;
            return Ok(());
        }
        self.report.cases.failed = 1;
        self.report.unchecked.failed = self.report.unchecked.run;
        self.diagnose(&result, |judge| diagnose::one_case(judge, &result))
    }

    /// The warning that stands in for the failure of a case on which no verdict may rest.
    fn excuse(&mut self, case: &TestCase) -> Result<Option<Warning>, BoxError> {
        let exercise = self.judge.exercise;
        if let Some(warning) = warnings::excuse(exercise, case) {
            return Ok(Some(warning));
        }
        self.find_markers()?;
        let is_in_case = |marker: &&Marker| exercise.without_marker(case, &marker.word) != *case;
        Ok(self.markers.iter().find(is_in_case).map(|marker| marker.warning.clone()))
    }

    fn find_markers(&mut self) -> Result<(), BoxError> {
        self.markers = markers::find(&self.judge, &self.words)?;
        self.markers.iter().for_each(|marker| self.judge.excuse_marker(&marker.word));
        Ok(())
    }

    fn suite(&self, count: usize) -> Result<Vec<TestCase>, BoxError> {
        self.judge.suite(&self.words, self.request.seed, count)
    }

    /// A bug in `diagnose` must not cost a student the verdict. Then `fallback` is shown as it is.
    fn diagnose(
        &mut self,
        fallback: &TestResult,
        diagnose: impl FnOnce(&mut Judge) -> Result<Diagnosis, Interruption>,
    ) -> Result<(), Interruption> {
        (self.listener)(Progress::Diagnosing);
        let now = self.judge.tester.elapsed();
        let time = (2 * now).clamp(LEAST_DIAGNOSIS_TIME, MOST_DIAGNOSIS_TIME);
        // A name must hold for a whole suite, however few cases were asked for.
        let results = self.judge.results();
        if results.len() < DEFAULT_CASES && !results.iter().any(|result| result.is_slow()) {
            // Some time is kept for the search itself.
            self.judge.tester.set_deadline(now + time * 2 / 3);
            self.judge.run_new(self.suite(DEFAULT_CASES)?, DEFAULT_CASES)?;
        }
        self.judge.tester.set_deadline(now + time);
        let Ok(diagnosis) = panic::catch_unwind(AssertUnwindSafe(|| diagnose(&mut self.judge)))
        else {
            let note =
                "Turnwise failed while it looked for the cause. The verdict holds all the same.";
            self.show_only(fallback);
            self.report.failures[0].notes.push(note.into());
            return Ok(());
        };
        let Diagnosis { failures, other_failures, is_explained } = diagnosis?;
        self.report.failures = failures;
        self.report.other_failures = other_failures;
        self.report.is_explained = is_explained;
        Ok(())
    }

    fn report_unsteady(&mut self, failed: &TestResult, other: &TestResult) {
        self.report.cases.failed = self.report.cases.failed.max(1);
        self.show_only(failed);
        self.report.warnings.push(warnings::unsteady(
            self.judge.exercise,
            failed.verdict,
            other.verdict,
        ));
    }

    /// Lets one failed case, as it is, stand for them all.
    fn show_only(&mut self, failed: &TestResult) {
        self.report.failures = vec![Failure {
            count: self.report.cases.failed,
            is_smallest: false,
            has_mixed_verdicts: self.report.cases.failed > 1
                && self.judge.failed().any(|other| other.verdict != failed.verdict),
            ..failed.failure(self.judge.exercise)
        }];
    }

    fn record(&self, is_steady: bool) -> Record {
        Record {
            is_steady,
            comparison: self.judge.tester.comparison,
            seed: self.request.seed,
            planned: self.report.cases.planned,
            markers: self.markers.iter().map(|marker| marker.word.clone()).collect(),
            results: self.judge.results().to_vec(),
            counted: self.counted.clone(),
        }
    }

    fn finish(self, source: &Source) -> Result<Report, BoxError> {
        let mut report = self.report;
        let passed = self.counted.iter().filter(|result| !result.failed());
        let mut passed: Vec<TestCase> = passed.map(|result| result.case.clone()).collect();
        passed.retain(|case| self.judge.is_fair(case));
        undefined::add_to(&mut report, &self.judge, source, &passed)?;
        let shown: Vec<TestCase> = report.failures.iter().map(|each| each.case.clone()).collect();
        self.judge.exercise.confirm(&shown)?;
        match report.failures.first() {
            Some(smallest) => report.verdict = smallest.verdict,
            None if report.unchecked.run == report.cases.run => report.verdict = Verdict::Unchecked,
            None => report.warnings.extend(warnings::leading_blank_line(&self.judge)),
        }
        Ok(report)
    }
}
