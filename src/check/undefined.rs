//! Undefined behaviour in C and C++. A write outside an array, and a result that depends on an
//! uninitialised variable, fail a program even where its output happened to be right. Any other
//! finding of the sanitizers is a warning.

use std::rc::Rc;
use std::slice;

use super::compare::Comparison;
use super::finding::{Evidence, Fault, FaultKind, Finding, Location};
use super::judge::Judge;
use super::report::{Failure, Report, Verdict};
use super::run::{Place, Start};
use super::runner::{Probe, Runner, Variable};
use super::sanitize::{self, SanitizerFinding};
use super::shrink::Shrinker;
use super::source::Source;
use super::test_result::{TestResult, TestResults};
use super::tester::{Job, Tester};
use crate::exercise::{BoxError, Exercise, TestCase};

/// A sanitized program is slow to start.
const SHRINK_RUNS: usize = 300;

const WRITE_NOTE: &str = "The program writes outside an array, so Turnwise stopped it there. In an \
    ordinary run nothing checks this: the program may seem to work, but it overwrites other data.";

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
    pub fn of(tester: &Tester, passed: &[TestCase]) -> Result<Self, BoxError> {
        let mut inspection = Self { finding: None, hidden: None };
        let variables = tester.runner.uninitialised().len();
        if passed.is_empty() || tester.sanitized()?.is_none() && variables == 0 {
            return Ok(inspection);
        }
        // The sanitized build starts its variables at zero, so one run looks for both faults.
        let sample = sanitize::sample(tester.exercise, passed);
        let results = sanitize::run(tester, &sample, 1)?;
        let cases = match results.iter().any(TestResult::failed) {
            true => passed,
            false if results.is_empty() => &sample,
            false => return Ok(inspection),
        };
        inspection.finding = results.into_iter().find_map(SanitizerFinding::of);
        // Any finding ends its run, and so may have come before a write.
        if inspection.finding.is_some() {
            let probe = Probe::Writes { finds_line: false };
            inspection.hidden = HiddenFault::find(tester, HiddenKind::Write, &probe, cases)?;
        }
        if inspection.hidden.is_none() && variables > 0 {
            let probe = Probe::Zeros(vec![true; variables]);
            let found = HiddenFault::find(tester, HiddenKind::FailsWithZeros, &probe, cases)?;
            // A program that answers by chance fails there too, whatever its variables hold.
            if let Some(fault) = found
                && variable_to_blame(tester, &fault.failed[0].case)?.is_some()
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

    /// For an edited copy: a case on which it fails after all, or has a finding that `original`
    /// does not have.
    pub fn case_against_repair(&self, original: &Tester) -> Result<Option<&TestCase>, BoxError> {
        Ok(match &self.finding {
            Some(finding) if !finding.is_shared_by(original)? => Some(&finding.case),
            _ => self.failed_case(),
        })
    }
}

impl HiddenFault {
    fn find(
        tester: &Tester,
        kind: HiddenKind,
        probe: &Probe,
        cases: &[TestCase],
    ) -> Result<Option<Self>, BoxError> {
        let Some(runner) = tester.runner.probe(probe)? else { return Ok(None) };
        let mut judge = Judge::new(tester.of_other(&*runner), Start::Fresh);
        let mut failed = judge.run_suite(&judge.jobs(cases)?, &|_| {})?;
        failed.retain(|result| kind.shows_in(result));
        failed.sort_by_cached_key(|result| tester.exercise.size(&result.case));
        Ok((!failed.is_empty()).then_some(Self { kind, runner, failed }))
    }

    /// The smallest case that shows it, and that the ordinary build passes.
    fn smallest(&self, judge: &Judge) -> Result<Rc<TestResult>, BoxError> {
        let mut probed = Judge::new(judge.tester.of_other(&*self.runner), Start::Fresh);
        probed.tester.allow_runs(SHRINK_RUNS);
        let mut shows = |case: &TestCase| match probed.shows(case, |it| self.kind.shows_in(it))? {
            Some(true) => Ok(Some(judge.is_fair(case) && judge.probe(case)?.is_none())),
            other => Ok(other),
        };
        let case =
            Shrinker::new(judge.exercise).descend(self.failed[0].case.clone(), &mut shows)?;
        Ok(probed.result_of(&case)?.unwrap_or_else(|| Rc::clone(&self.failed[0])))
    }

    fn failure(&self, tester: &Tester, result: &TestResult) -> Result<Failure, BoxError> {
        let mut failure = Failure { count: self.failed.len(), ..result.failure(tester.exercise) };
        match self.kind {
            HiddenKind::Write => {
                let probe = Probe::Writes { finds_line: true };
                let again = run_probe(tester, &probe, &Job::again(result, Start::Fresh))?;
                if let Some(finding) = again.and_then(SanitizerFinding::of) {
                    failure.crash = Some(finding.crash);
                }
                failure.notes.push(WRITE_NOTE.into());
            }
            HiddenKind::FailsWithZeros => blame_a_variable(tester, &mut failure)?,
        }
        Ok(failure)
    }
}

/// Adds what the special builds show to a `report`. `passed` are the cases that it counts as such.
pub fn add_to(
    report: &mut Report,
    judge: &Judge,
    source: &Source,
    passed: &[TestCase],
) -> Result<(), BoxError> {
    let tester = &judge.tester;
    for failure in &mut report.failures {
        blame_a_variable(tester, failure)?;
    }
    // The cases in the report come first, as their reader has them at hand. In the other failed
    // cases, a finding would mostly be a late effect of the fault that is shown.
    let shown = report.failures.iter().filter(|failure| !failure.verdict.is_limit());
    let shown: Vec<TestCase> = shown.map(|failure| failure.case.clone()).collect();
    let results = sanitize::run(tester, &shown, usize::MAX)?;
    let mut findings: Vec<_> = results.into_iter().filter_map(SanitizerFinding::of).collect();
    findings.retain(|finding| !finding.explains_a_crash(&mut report.failures));

    let Inspection { finding, hidden } = Inspection::of(tester, passed)?;
    findings.extend(finding);
    if let Some(fault) = hidden {
        let is_own_input = report.transcript.is_some();
        let result = if is_own_input { fault.failed[0].clone() } else { fault.smallest(judge)? };
        let failure = fault.failure(tester, &result)?;
        if report.failures.is_empty() {
            report.finding = only_fault(source, &failure);
        }
        let is_unchecked = |result: &&Rc<TestResult>| !judge.exercise.has_answer(&result.case);
        report.unchecked.failed += fault.failed.iter().filter(is_unchecked).count();
        report.cases.failed += failure.count;
        report.is_explained = false;
        report.failures.push(failure);
    }
    // A line on which the report shows a crash needs no warning too.
    let crashes = report.failures.iter().filter_map(|failure| failure.crash.as_ref());
    let places: Vec<&Place> = crashes.filter_map(|crash| crash.place.as_ref()).collect();
    findings.retain(|it| it.crash.place.as_ref().is_none_or(|place| !places.contains(&place)));
    let has_failed = !report.failures.is_empty();
    report.warnings.extend(findings.first().map(|it| it.warning(judge.exercise, has_failed)));
    Ok(())
}

/// Says what undefined behaviour a program has on `cases`, if it has any.
pub fn undefined_behaviour(
    exercise: &dyn Exercise,
    runner: &dyn Runner,
    cases: &[TestCase],
) -> Result<Option<String>, BoxError> {
    let tester = Tester::new(exercise, runner, Comparison::of(exercise));
    let inspection = Inspection::of(&tester, cases)?;
    if let Some(finding) = &inspection.finding {
        return Ok(Some(format!("A sanitizer {}.", finding.description(exercise))));
    }
    let Some(case) = inspection.failed_case() else { return Ok(None) };
    Ok(variable_to_blame(&tester, case)?.map(note_on))
}

/// For a program whose ordinary runs all passed, so that there is nothing to search for.
fn only_fault(source: &Source, failure: &Failure) -> Option<Finding> {
    let location = match &failure.uninitialised {
        Some(variable) => Location::of_uninitialised(source, variable)?,
        None => {
            let place = failure.crash.as_ref()?.place.as_ref()?;
            Location::of_line(source, place, Evidence::Crash, "This line writes outside an array.")?
        }
    };
    let faults = vec![Fault { kind: FaultKind::Logic, lines: location.lines.clone() }];
    Some(Finding { faults, locations: vec![location], ..Finding::default() })
}

fn blame_a_variable(tester: &Tester, failure: &mut Failure) -> Result<(), BoxError> {
    failure.uninitialised = variable_to_blame(tester, &failure.case)?.cloned();
    if failure.uninitialised.is_some() && failure.mistakes.is_empty() {
        // They guess at a cause, which is now known.
        failure.notes.clear();
    }
    failure.notes.extend(failure.uninitialised.as_ref().map(note_on));
    Ok(())
}

fn note_on(Variable { name, place }: &Variable) -> String {
    format!(
        "The result depends on what `{name}` ({place}) holds before the program gives it a value. \
         In C and C++, that can be anything."
    )
}

/// An uninitialised variable whose starting value changes the result for `case`.
fn variable_to_blame<'a>(
    tester: &Tester<'a>,
    case: &TestCase,
) -> Result<Option<&'a Variable>, BoxError> {
    let variables = tester.runner.uninitialised();
    if variables.is_empty() {
        return Ok(None);
    }
    let Some(job) = tester.jobs(slice::from_ref(case), Start::Fresh)?.pop() else {
        return Ok(None);
    };
    let run = |zeros: Vec<bool>| run_probe(tester, &Probe::Zeros(zeros), &job);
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

fn run_probe(tester: &Tester, probe: &Probe, job: &Job) -> Result<Option<TestResult>, BoxError> {
    let runner = tester.runner.probe(probe)?;
    runner.map(|runner| tester.of_other(&*runner).run_one(job.clone())).transpose()
}
