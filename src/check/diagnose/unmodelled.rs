//! Faults that no theory explains. Failures are grouped by how they look, and each group is shrunk
//! on the program itself.

use std::rc::Rc;
use std::slice;

use super::clues::Steps;
use super::diagnosis::Diagnosis;
use super::symptom::{self, Symptom};
use super::{input, only_when, prompts, unchanging};
use crate::check::judge::{Interruption, Judge, Tried};
use crate::check::report::Failure;
use crate::check::run::Ending;
use crate::check::shrink::Shrinker;
use crate::check::suite::spread;
use crate::check::test_result::{TestResult, TestResults, nearly_all_fail};
use crate::exercise::{BoxError, Exercise};

/// More faults than this are no help to a reader. The rest show once these are mended.
const MOST_FAULTS: usize = 3;
/// Runs for each fault: to shrink it, and to look among the tiny cases for a smaller one still.
const SHRINK_RUNS: usize = 1500;
const SCAN_RUNS: usize = 40;
/// The scan comes first where failures are slow, as it runs only one failing case.
const SLOW_SCAN_RUNS: usize = 300;
/// Cases with one symptom that are stopped early, to see if they have a known fault.
const SAMPLES: usize = 3;

/// One cause that all of a program's failures are known to share.
#[derive(Clone, Copy)]
pub enum CommonCause {
    /// It passes when its input is laid out as this says.
    Layout(&'static str),
    /// Its output never changes, as this sentence says.
    Unchanging(&'static str),
    /// It passes once its questions are left out.
    Questions,
}

impl CommonCause {
    pub fn find(judge: &Judge) -> Result<Option<Self>, BoxError> {
        // With models, a theory has accounted for any questions.
        if judge.exercise.models().is_none() && prompts::is_right_but_for_questions(judge)? {
            return Ok(Some(Self::Questions));
        }
        let layout = input::expected_layout(judge)?.map(Self::Layout);
        Ok(layout.or_else(|| unchanging::note(judge).map(Self::Unchanging)))
    }
}

/// The failures that are put down to one fault.
struct Group {
    /// That of `smallest` comes first.
    symptoms: Vec<Symptom>,
    smallest: Rc<TestResult>,
    failed: TestResults,
}

/// A fault that a new symptom may belong to, with its index among all.
type Candidate<'a> = (usize, &'a Group);

/// `failed` are those of `run` cases, sorted by size.
pub fn diagnose(
    judge: &mut Judge,
    failed: &[Rc<TestResult>],
    run: usize,
    shrinker: &Shrinker,
) -> Result<Diagnosis, Interruption> {
    let common = CommonCause::find(judge)?;
    let mut steps = Steps::new(judge.exercise, is_output_flushed(judge));
    let known = judge.results().len();
    steps.add(judge.results());
    let mut failures = failures(judge, failed, run, common, &steps, shrinker)?;
    // The sentence is about the whole program, so it has no place under one of several faults.
    if let ([only], None) = (&mut failures[..], common) {
        steps.add(&judge.results()[known..]);
        only.notes.extend(only_when::note(judge, &mut steps, shrinker)?);
    }
    let shown: usize = failures.iter().map(|failure| failure.count).sum();
    let other_failures = failed.len() - shown;
    // With either put right, the program has been seen to pass.
    let is_proved = matches!(common, Some(CommonCause::Layout(_) | CommonCause::Questions));
    Ok(Diagnosis { failures, other_failures, is_explained: is_proved && other_failures == 0 })
}

/// The same where `failed` are only those that a named mistake leaves over.
pub fn diagnose_part(
    judge: &mut Judge,
    failed: &[Rc<TestResult>],
    run: usize,
    shrinker: &Shrinker,
) -> Result<Vec<Failure>, Interruption> {
    let mut steps = Steps::new(judge.exercise, is_output_flushed(judge));
    steps.add(judge.results());
    failures(judge, failed, run, None, &steps, shrinker)
}

fn failures(
    judge: &mut Judge,
    failed: &[Rc<TestResult>],
    run: usize,
    common: Option<CommonCause>,
    steps: &Steps,
    shrinker: &Shrinker,
) -> Result<Vec<Failure>, Interruption> {
    let nearly_all_fail = nearly_all_fail(failed.len(), run);
    let mut faults: Vec<Group> = Vec::new();
    for (symptom, group) in symptom::group(judge.exercise, failed) {
        // A hang is never put down to a wrong line: mending the line would leave it there.
        let is_as_slow = |fault: &Group| fault.failed[0].is_slow() == group[0].is_slow();
        let mut candidates: Vec<Candidate> = faults.iter().enumerate().collect();
        candidates.retain(|(_, fault)| common.is_some() || is_as_slow(fault));
        let is_same = |fault: &Group| {
            common.is_some() || nearly_all_fail || steps.share_a_clue(&fault.failed, &group)
        };
        let mut cause =
            candidates.iter().find(|(_, fault)| is_same(fault)).map(|&(index, _)| index);
        if cause.is_none() && !candidates.is_empty() {
            cause = cause_of_beginnings(judge, &candidates, &group)?;
        }
        if cause.is_none() && faults.len() < MOST_FAULTS {
            let smallest = shrink(judge, &group[0], &symptom, shrinker)?;
            if !candidates.is_empty() {
                cause = cause_of_neighbours(judge, &candidates, &smallest)?;
            }
            if cause.is_none() {
                cause = Some(faults.len());
                faults.push(Group { symptoms: Vec::new(), smallest, failed: Vec::new() });
            }
        }
        if let Some(cause) = cause {
            faults[cause].symptoms.push(symptom);
            faults[cause].failed.extend(group);
        }
    }

    let mut failures = Vec::new();
    for fault in &faults {
        let result = judge.confirm(Rc::clone(&fault.smallest))?;
        let mut failure = Failure {
            count: fault.failed.len(),
            has_mixed_verdicts: fault.failed.iter().any(|other| other.verdict != result.verdict),
            ..failure(judge, &result, common)
        };
        if common.is_none() {
            failure.notes.extend(fault.note(judge.exercise, nearly_all_fail));
        }
        failures.push(failure);
    }
    Ok(failures)
}

impl Group {
    /// What is to be said of its cases as a whole.
    fn note(&self, exercise: &dyn Exercise, nearly_all_fail: bool) -> Option<String> {
        let prints_more = |result: &Rc<TestResult>| {
            result.ending == Ending::Exited && prompts::extra_text(result).is_some()
        };
        // Without known messages, `-5` for `5` or `not prime` for `prime` looks the same.
        let can_tell =
            nearly_all_fail && self.failed.len() >= SAMPLES || !exercise.templates().is_empty();
        let note = "All that is expected is there, but the program prints more besides.";
        (can_tell && self.failed.iter().all(prints_more)).then(|| note.into())
    }
}

/// A failed case that no model explains.
pub fn failure(judge: &Judge, result: &TestResult, common: Option<CommonCause>) -> Failure {
    let mut failure = result.failure(judge.exercise);
    failure.step.take_if(|_| result.may_have_lost_output() && !is_output_flushed(judge));
    let (mistake, note) = match common {
        Some(CommonCause::Layout(layout)) => input::wrong_layout(layout),
        Some(CommonCause::Unchanging(note)) => (None, note.to_owned()),
        Some(CommonCause::Questions) => {
            (Some(&prompts::INPUT_PROMPT), "Without its questions, it passes.".to_owned())
        }
        None if result.stalled => input::stall(judge, result),
        None => return failure,
    };
    failure.mistakes.extend(mistake.cloned());
    failure.notes.push(note);
    failure
}

/// Whether the program's output is known to arrive even when it dies.
fn is_output_flushed(judge: &Judge) -> bool {
    judge
        .results()
        .iter()
        .any(|result| result.ending != Ending::Exited && !result.output.is_empty())
}

/// The known fault that most of `group` show if they are stopped early. One mistake has many
/// symptoms: a board that goes wrong unseen, say, spoils whichever move comes next.
fn cause_of_beginnings(
    judge: &mut Judge,
    faults: &[Candidate],
    group: &[Rc<TestResult>],
) -> Result<Option<usize>, BoxError> {
    let samples = spread(group, SAMPLES);
    let mut causes = Vec::new();
    for sample in &samples {
        let wrong_line = sample.difference.as_ref().map_or(0, |difference| difference.line);
        let so_far = sample.expected.get(..=wrong_line);
        judge.tester.allow_runs(SCAN_RUNS);
        for case in judge.exercise.beginnings(&sample.case).iter().rev() {
            let Some(Some(expected)) = judge.exercise.expected(slice::from_ref(case))?.pop() else {
                continue;
            };
            // One that gets as far as the wrong line can only show the same again.
            if so_far.is_some_and(|so_far| expected.starts_with(so_far)) {
                continue;
            }
            let Tried::Done(result) = judge.try_case(case)? else { break };
            let cause = fault_with(faults, &Symptom::of(judge.exercise, &result));
            causes.extend(cause);
            // If all was well up to here, what a shorter case shows is another matter.
            if cause.is_some() || !result.failed() {
                break;
            }
        }
    }
    Ok(causes.first().copied().filter(|_| 2 * causes.len() > samples.len()))
}

/// The known fault that a case just smaller than `smallest` shows, with a symptom like its own.
fn cause_of_neighbours(
    judge: &mut Judge,
    faults: &[Candidate],
    smallest: &TestResult,
) -> Result<Option<usize>, BoxError> {
    let exercise = judge.exercise;
    let (size, own) = (exercise.size(&smallest.case), Symptom::of(exercise, smallest));
    judge.tester.allow_runs(SCAN_RUNS);
    for case in
        exercise.simpler(&smallest.case).iter().rev().filter(|case| exercise.size(case) < size)
    {
        let Tried::Done(result) = judge.try_case(case)? else { continue };
        let symptom = Symptom::of(exercise, &result);
        if let Some(cause) = fault_with(faults, &symptom).filter(|_| symptom.resembles(&own)) {
            return Ok(Some(cause));
        }
    }
    Ok(None)
}

fn fault_with(faults: &[Candidate], symptom: &Symptom) -> Option<usize> {
    faults.iter().find(|(_, fault)| fault.symptoms.contains(symptom)).map(|&(index, _)| index)
}

fn shrink(
    judge: &mut Judge,
    start: &Rc<TestResult>,
    symptom: &Symptom,
    shrinker: &Shrinker,
) -> Result<Rc<TestResult>, BoxError> {
    let exercise = judge.exercise;
    let has_symptom = |result: &TestResult| Symptom::of(exercise, result) == *symptom;
    let mut best = start.case.clone();
    if start.is_slow() {
        judge.tester.allow_runs(SLOW_SCAN_RUNS);
        best = shrinker.scan(best, &mut |case| judge.shows(case, has_symptom))?;
    }
    judge.tester.allow_runs(SHRINK_RUNS);
    best = shrinker.descend(best, &mut |case| judge.shows(case, has_symptom))?;
    judge.tester.allow_runs(SCAN_RUNS);
    let scanned = shrinker.scan(best.clone(), &mut |case| judge.shows(case, has_symptom))?;
    if scanned != best {
        judge.tester.allow_runs(SHRINK_RUNS);
        best = shrinker.descend(scanned, &mut |case| judge.shows(case, has_symptom))?;
    }
    Ok(judge.result_of(&best)?.unwrap_or_else(|| Rc::clone(start)))
}
