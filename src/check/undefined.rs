//! Undefined behaviour in C and C++. A write outside an array, and a result that depends on an
//! uninitialised variable, fail a program even where its output happened to be right. Any other
//! finding of the sanitizers is a warning.

use std::cell::Cell;
use std::rc::Rc;

use super::compare::Comparison;
use super::executor::{Executor, Job};
use super::findings::{Note, SanitizerFinding, UndefinedBehaviour, Warning};
use super::harness::Harness;
use super::localisation::{Evidence, FaultKind, Localisation, Location, RepairedFault};
use super::report::{Failure, Report};
use super::run::Start;
use super::runner::{Probe, Runner, Variable};
use super::sanitizers;
use super::test_result::{TestResult, TestResults, failures_by_size};
use super::verdict::Verdict;
use crate::exercise::{BoxError, Exercise, TestCase};
use crate::language::{Place, Source};

/// A sanitized program is slow to start.
const SHRINK_RUNS: usize = 300;

/// What the special builds of a program show on cases that its ordinary build has passed.
pub struct Inspection {
    /// The first finding of the sanitizers.
    finding: Option<SanitizerFinding>,
    hidden: Option<HiddenFault>,
}

/// A fault that fails a program, though its ordinary runs did not show it.
struct HiddenFault {
    kind: HiddenKind,
    /// The build that shows it.
    runner: Box<dyn Runner>,
    /// Smallest first, and never empty.
    failed: TestResults,
}

#[derive(Clone, Copy)]
enum HiddenKind {
    Write,
    /// An ordinary run fills uninitialised variables with garbage, and this one needs that.
    FailsWithZeros,
}

impl HiddenKind {
    fn shows_in(self, result: &TestResult) -> bool {
        match self {
            Self::Write => result.verdict == Verdict::RuntimeError,
            Self::FailsWithZeros => result.failed(),
        }
    }
}

impl Inspection {
    pub fn of(executor: &Executor, passed: &[TestCase]) -> Result<Self, BoxError> {
        Self::until(executor, passed, &|_| Ok(false))
    }

    /// For an edited copy: a case on which it fails after all, or has a finding that `original`
    /// does not have.
    pub fn case_against_repair(
        copy: &Executor,
        passed: &[TestCase],
        original: &Executor,
    ) -> Result<Option<TestCase>, BoxError> {
        let is_new = Cell::new(false);
        let inspection = Self::until(copy, passed, &|finding| {
            is_new.set(!finding.is_shared_by(original)?);
            Ok(is_new.get())
        })?;
        let new = inspection.finding.as_ref().filter(|_| is_new.get()).map(|it| &it.case);
        Ok(new.or(inspection.failed_case()).cloned())
    }

    /// Looks no further after a finding that `is_enough`.
    fn until(
        executor: &Executor,
        passed: &[TestCase],
        is_enough: &dyn Fn(&SanitizerFinding) -> Result<bool, BoxError>,
    ) -> Result<Self, BoxError> {
        let mut inspection = Self { finding: None, hidden: None };
        let variables = executor.runner.uninitialised().len();
        if passed.is_empty() || executor.sanitized()?.is_none() && variables == 0 {
            return Ok(inspection);
        }
        // The sanitized build starts its variables at zero, so one run looks for both faults.
        let sample = sanitizers::sample(executor.exercise, passed);
        let results = sanitizers::run(executor, &sample, 1)?;
        let cases = match results.iter().any(TestResult::failed) {
            true => passed,
            false if results.is_empty() => &sample,
            false => return Ok(inspection),
        };
        inspection.finding = results.into_iter().find_map(SanitizerFinding::of);
        if inspection.finding.as_ref().map_or(Ok(false), is_enough)? {
            return Ok(inspection);
        }
        // Any finding ends its run, and so may have come before a write.
        if inspection.finding.is_some() {
            let probe = Probe::Writes { finds_line: false };
            inspection.hidden = HiddenFault::find(executor, HiddenKind::Write, &probe, cases)?;
        }
        if inspection.hidden.is_none() && variables > 0 {
            let probe = Probe::Zeros(vec![true; variables]);
            let found = HiddenFault::find(executor, HiddenKind::FailsWithZeros, &probe, cases)?;
            // A program that answers by chance fails there too, whatever its variables hold.
            if let Some(fault) = found
                && variable_to_blame(executor, &fault.failed[0].case)?.is_some()
            {
                inspection.hidden = Some(fault);
            }
        }
        Ok(inspection)
    }

    /// A case on which the program fails after all.
    pub fn failed_case(&self) -> Option<&TestCase> {
        self.hidden.as_ref().map(|fault| &fault.failed[0].case)
    }
}

impl HiddenFault {
    fn find(
        executor: &Executor,
        kind: HiddenKind,
        probe: &Probe,
        cases: &[TestCase],
    ) -> Result<Option<Self>, BoxError> {
        let Some(runner) = executor.runner.probe(probe)? else { return Ok(None) };
        let mut harness = Harness::new(executor.of_other(&*runner), Start::Fresh);
        let results = harness.run_suite(&harness.jobs(cases)?, &|_| {})?;
        let mut failed = failures_by_size(executor.exercise, &results);
        failed.retain(|result| kind.shows_in(result));
        Ok((!failed.is_empty()).then_some(Self { kind, runner, failed }))
    }

    /// The smallest case that shows it, and that the ordinary build passes.
    fn smallest(&self, harness: &Harness) -> Result<Rc<TestResult>, BoxError> {
        let mut probed = Harness::new(harness.executor.of_other(&*self.runner), Start::Fresh);
        probed.executor.allow_runs(SHRINK_RUNS);
        let mut shows = |case: &TestCase| match probed.shows(case, |it| self.kind.shows_in(it))? {
            Some(true) => {
                Ok(Some(harness.may_judge(case) && harness.fresh_failure(case)?.is_none()))
            }
            other => Ok(other),
        };
        let case = harness.shrinker.descend(self.failed[0].case.clone(), &mut shows)?;
        Ok(probed.result_of(&case)?.unwrap_or_else(|| Rc::clone(&self.failed[0])))
    }

    fn failure(&self, executor: &Executor, result: &TestResult) -> Result<Failure, BoxError> {
        let mut failure = Failure { count: self.failed.len(), ..result.failure(executor.exercise) };
        match self.kind {
            HiddenKind::Write => {
                let probe = Probe::Writes { finds_line: true };
                let again = run_probe(executor, &probe, &Job::again(result, Start::Fresh))?;
                failure.crash = again.and_then(|it| it.ending.crash().cloned()).or(failure.crash);
                failure.notes.push(Note::WritesOutsideArray);
            }
            HiddenKind::FailsWithZeros => blame_a_variable(executor, &mut failure)?,
        }
        Ok(failure)
    }
}

/// Adds what the special builds show to a `report`. `passed` are the cases that it counts as such.
pub fn add_to(
    report: &mut Report,
    harness: &Harness,
    source: &Source,
    passed: &[TestCase],
) -> Result<(), BoxError> {
    let executor = &harness.executor;
    for failure in &mut report.failures {
        blame_a_variable(executor, failure)?;
    }
    // The cases in the report come first, as their reader has them at hand. In the other failed
    // cases, a finding would mostly be a late effect of the fault that is shown.
    let shown = report.failures.iter().filter(|failure| !failure.verdict.is_limit());
    let shown: Vec<TestCase> = shown.map(|failure| failure.case.clone()).collect();
    let results = sanitizers::run(executor, &shown, usize::MAX)?;
    let mut findings: Vec<_> = results.into_iter().filter_map(SanitizerFinding::of).collect();
    findings.retain(|finding| !finding.explains_a_crash(&mut report.failures));

    let Inspection { finding, hidden } = Inspection::of(executor, passed)?;
    findings.extend(finding);
    if let Some(fault) = hidden {
        let is_given = report.is_of_own_input();
        let result = if is_given { fault.failed[0].clone() } else { fault.smallest(harness)? };
        let failure = fault.failure(executor, &result)?;
        if report.failures.is_empty() {
            report.localisation = only_fault(source, &failure);
        }
        let is_unchecked = |result: &&Rc<TestResult>| !harness.exercise.has_answer(&result.case);
        report.unchecked.failed += fault.failed.iter().filter(is_unchecked).count();
        report.cases.failed += failure.count;
        report.is_explained = false;
        report.failures.push(failure);
    }
    // A line on which the report shows a crash needs no warning too.
    let crashes = report.failures.iter().filter_map(|failure| failure.crash.as_ref());
    let places: Vec<&Place> = crashes.filter_map(|crash| crash.place.as_ref()).collect();
    findings.retain(|it| it.crash.place.as_ref().is_none_or(|place| !places.contains(&place)));
    if let Some(finding) = findings.into_iter().next() {
        let is_output_right =
            report.failures.is_empty() && harness.exercise.has_answer(&finding.case);
        report.warnings.push(Warning::Sanitizer { finding, is_output_right });
    }
    Ok(())
}

/// The first undefined behaviour that a program shows on `cases`.
pub fn undefined_behaviour(
    exercise: &dyn Exercise,
    runner: &dyn Runner,
    cases: &[TestCase],
) -> Result<Option<UndefinedBehaviour>, BoxError> {
    let executor = Executor::new(exercise, runner, Comparison::of(exercise));
    let inspection = Inspection::of(&executor, cases)?;
    if let Some(finding) = inspection.finding {
        return Ok(Some(UndefinedBehaviour::Sanitizer(finding)));
    }
    let Some(case) = inspection.failed_case() else { return Ok(None) };
    Ok(variable_to_blame(&executor, case)?.cloned().map(UndefinedBehaviour::Uninitialised))
}

/// For a program whose ordinary runs all passed, so that there is nothing to search for.
fn only_fault(source: &Source, failure: &Failure) -> Option<Localisation> {
    let (place, evidence) = match &failure.uninitialised {
        Some(variable) => (&variable.place, Evidence::Uninitialised(variable.name.clone())),
        None => (failure.crash.as_ref()?.place.as_ref()?, Evidence::WritesOutsideArray),
    };
    let location = Location::of_line(source, place, evidence)?;
    let faults =
        vec![RepairedFault { kind: FaultKind::Logic, lines: location.lines.clone(), alone: None }];
    Some(Localisation { faults, locations: vec![location], ..Localisation::default() })
}

fn blame_a_variable(executor: &Executor, failure: &mut Failure) -> Result<(), BoxError> {
    failure.uninitialised = variable_to_blame(executor, &failure.case)?.cloned();
    if failure.uninitialised.is_some() && failure.mistakes.is_empty() {
        // The other notes guess at a cause, which is now known.
        failure.notes.clear();
    }
    failure.notes.extend(failure.uninitialised.clone().map(Note::Uninitialised));
    Ok(())
}

/// An uninitialised variable whose starting value changes the result for `case`.
fn variable_to_blame<'a>(
    executor: &Executor<'a>,
    case: &TestCase,
) -> Result<Option<&'a Variable>, BoxError> {
    let variables = executor.runner.uninitialised();
    if variables.is_empty() {
        return Ok(None);
    }
    let Some(job) = executor.job(case, Start::Fresh)? else { return Ok(None) };
    let run = |zeros: Vec<bool>| run_probe(executor, &Probe::Zeros(zeros), &job);
    let all = |is_zero| vec![is_zero; variables.len()];
    let Some((zeros, garbage)) = run(all(true))?.zip(run(all(false))?) else { return Ok(None) };
    if zeros.agrees_with(&garbage) {
        return Ok(None);
    }
    for (is_zero, base) in [(true, zeros), (false, garbage)] {
        let is_as_before =
            |zeros| Ok::<_, BoxError>(run(zeros)?.is_some_and(|it| it.agrees_with(&base)));
        // Of a program that answers by chance, a difference would prove nothing.
        if !is_as_before(all(is_zero))? {
            break;
        }
        for (number, variable) in variables.iter().enumerate() {
            let mut zeros = all(is_zero);
            zeros[number] = !is_zero;
            if !is_as_before(zeros.clone())? && !is_as_before(zeros)? {
                return Ok(Some(variable));
            }
        }
    }
    Ok(None)
}

fn run_probe(
    executor: &Executor,
    probe: &Probe,
    job: &Job,
) -> Result<Option<TestResult>, BoxError> {
    let runner = executor.runner.probe(probe)?;
    runner.map(|runner| executor.of_other(&*runner).run_one(job.clone())).transpose()
}
