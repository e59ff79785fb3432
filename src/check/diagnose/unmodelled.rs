//! Faults that no hypothesis explains. Failures are grouped by how they look, and each group is
//! shrunk on the program itself.

use std::rc::Rc;

use super::clues::Steps;
use super::diagnosis::Diagnosis;
use super::symptom::{self, Symptom};
use super::{calls, input, prompts};
use crate::check::findings::Note;
use crate::check::harness::{Harness, Interruption};
use crate::check::report::Failure;
use crate::check::run::Start;
use crate::check::suite::spread;
use crate::check::test_result::{TestResult, TestResults, nearly_all_fail};
use crate::exercise::general_mistakes::{INPUT_LAYOUT, INPUT_PROMPT};
use crate::exercise::{BoxError, Exercise};

/// More faults than this are no help to a reader. The rest show once these are fixed.
const MOST_FAULTS: usize = 3;
/// Runs for each fault: to shrink it, and to look among the tiny cases for a smaller one still.
const SHRINK_RUNS: usize = 1500;
const SCAN_RUNS: usize = 40;
/// The scan comes first where failures are slow, as it runs only one failing case.
const SLOW_SCAN_RUNS: usize = 300;
/// Cases with one symptom that are stopped early, to see if they have a known fault.
const SAMPLES: usize = 3;

/// One cause that all of a program's failures are known to share.
pub enum CommonCause {
    /// It passes when its input is laid out as this says.
    Layout(&'static str),
    /// Its output never changes.
    Unchanging(Note),
    /// It passes once its prompts are left out.
    Prompts,
}

impl CommonCause {
    pub fn find(harness: &Harness) -> Result<Option<Self>, BoxError> {
        if harness.exercise.interface().calls.is_some() {
            return Ok(None);
        }
        // With models, a hypothesis has accounted for any prompts.
        if harness.exercise.models().is_none() && prompts::is_right_but_for_prompts(harness)? {
            return Ok(Some(Self::Prompts));
        }
        let layout = input::expected_layout(harness)?.map(Self::Layout);
        Ok(layout.or_else(|| input::ignored(harness).map(Self::Unchanging)))
    }
}

/// The failures that are put down to one fault.
struct Group {
    /// The symptom of `smallest` comes first.
    symptoms: Vec<Symptom>,
    smallest: Rc<TestResult>,
    failed: TestResults,
}

/// A fault that a new symptom may belong to, with its index among all.
type Candidate<'a> = (usize, &'a Group);

/// `failed` are those of `run` cases, sorted by size.
pub fn diagnose(
    harness: &mut Harness,
    failed: &[Rc<TestResult>],
    run: usize,
    common: Option<&CommonCause>,
) -> Result<Diagnosis, Interruption> {
    let steps = Steps::of(harness);
    let failures = failures(harness, failed, run, common, &steps)?;
    let shown: usize = failures.iter().map(|failure| failure.count).sum();
    let other_failures = failed.len() - shown;
    // With either one fixed, the program has been seen to pass.
    let is_proved = matches!(common, Some(CommonCause::Layout(_) | CommonCause::Prompts));
    Ok(Diagnosis { failures, other_failures, is_explained: is_proved && other_failures == 0 })
}

/// One for each fault behind `failed`, which may be only some of the program's failures.
pub fn failures(
    harness: &mut Harness,
    failed: &[Rc<TestResult>],
    run: usize,
    common: Option<&CommonCause>,
    steps: &Steps,
) -> Result<Vec<Failure>, Interruption> {
    // If the examples pass, it may be a bad guess that fails nearly all, and that must hide nothing.
    let are_guesses = failed.iter().all(|it| harness.exercise.is_guess(&it.case));
    let nearly_all_fail = nearly_all_fail(failed.len(), run) && !are_guesses;
    let mut faults: Vec<Group> = Vec::new();
    for (symptom, group) in symptom::group(harness.exercise, failed) {
        // A hang is never put down to a wrong line: fixing the line would leave it there.
        let is_as_slow = |fault: &Group| fault.failed[0].is_slow() == group[0].is_slow();
        // Nor is a guess put down to an example, or to a guess of another reach.
        let reach = |result: &TestResult| harness.exercise.inputs().reach(&result.case);
        let is_as_sure = |fault: &Group| reach(&fault.failed[0]) == reach(&group[0]);
        let mut candidates: Vec<Candidate> = faults.iter().enumerate().collect();
        candidates.retain(|(_, fault)| common.is_some() || is_as_slow(fault) && is_as_sure(fault));
        let is_same = |fault: &Group| {
            common.is_some()
                || nearly_all_fail && fault.failed[0].calls.mistake == group[0].calls.mistake
                || steps.share_a_clue(&fault.failed, &group)
        };
        let mut cause = candidates.iter().find(|(_, it)| is_same(it)).map(|&(index, _)| index);
        // However it was reached, a crash or a hang that is shown already has nothing to add.
        let repeats = |it: &Group| group.iter().all(|own| symptom::end_alike(&it.smallest, own));
        cause = cause.or_else(|| faults.iter().position(repeats));
        if cause.is_none() && !candidates.is_empty() {
            cause = cause_of_beginnings(harness, &candidates, &group)?;
        }
        if cause.is_none() && faults.len() < MOST_FAULTS {
            let smallest = shrink(harness, &group[0], &symptom)?;
            if !candidates.is_empty() {
                cause = cause_of_neighbours(harness, &candidates, &smallest)?;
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
        let result = harness.confirm(Rc::clone(&fault.smallest))?;
        let mut failure = failure(harness, &result, common).standing_for(&fault.failed);
        if harness.exercise.interface().calls.is_some() {
            calls::name(&mut failure, &result, fault.failed.iter().map(|it| &**it));
        } else if common.is_none() {
            let note = fault.note(harness.exercise, nearly_all_fail);
            let may_be_a_prompt = note.is_some() && harness.exercise.interface().ignores_prompts;
            failure
                .notes
                .extend(note.into_iter().chain(may_be_a_prompt.then_some(Note::UnknownPrompt)));
        }
        failures.push(failure);
    }
    Ok(failures)
}

impl Group {
    /// What is true of all its cases.
    fn note(&self, exercise: &dyn Exercise, nearly_all_fail: bool) -> Option<Note> {
        let prints_more = self.failed.iter().all(|result| prompts::prints_more(result));
        // Without known messages, `-5` for `5` or `not prime` for `prime` looks the same.
        let can_tell =
            nearly_all_fail && self.failed.len() >= SAMPLES || !exercise.templates().is_empty();
        (can_tell && prints_more).then_some(Note::PrintsMore)
    }
}

/// A failed case that no model explains.
pub fn failure(harness: &Harness, result: &TestResult, common: Option<&CommonCause>) -> Failure {
    let mut failure = result.failure(harness.exercise);
    failure.step.take_if(|_| result.may_have_lost_output() && !harness.is_output_flushed());
    let (mistake, note) = match common {
        Some(CommonCause::Layout(layout)) => (Some(&INPUT_LAYOUT), Note::PassesInLayout(layout)),
        Some(CommonCause::Unchanging(note)) => (None, note.clone()),
        Some(CommonCause::Prompts) => (Some(&INPUT_PROMPT), Note::PassesWithoutPrompts),
        None if result.stalled => {
            let (mistake, stall) = input::stall(harness, result);
            (mistake, Note::Stalled(stall))
        }
        None => return failure,
    };
    failure.mistakes.extend(mistake.cloned());
    failure.notes.push(note);
    failure
}

/// The known fault that most of `group` show if they are stopped early. One mistake has many
/// symptoms: a board that goes wrong unseen, say, spoils whichever move comes next.
fn cause_of_beginnings(
    harness: &mut Harness,
    faults: &[Candidate],
    group: &[Rc<TestResult>],
) -> Result<Option<usize>, BoxError> {
    let samples = spread(group, SAMPLES);
    let mut causes = Vec::new();
    for sample in &samples {
        let wrong_line = sample.difference.as_ref().map_or(0, |difference| difference.line);
        let so_far = sample.expected.get(..=wrong_line);
        harness.executor.allow_runs(SCAN_RUNS);
        let beginnings = harness.exercise.game().map(|game| game.beginnings(&sample.case));
        for case in beginnings.unwrap_or_default().iter().rev() {
            let Some(job) = harness.executor.job(case, Start::Warm)? else { continue };
            // One that gets as far as the wrong line can only show the same again.
            if so_far.is_some_and(|so_far| job.expected.starts_with(so_far)) {
                continue;
            }
            let Some(result) = harness.try_case(case)? else { break };
            let cause = fault_with(faults, &Symptom::of(harness.exercise, &result));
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
    harness: &mut Harness,
    faults: &[Candidate],
    smallest: &TestResult,
) -> Result<Option<usize>, BoxError> {
    let exercise = harness.exercise;
    let (size, own) = (exercise.size(&smallest.case), Symptom::of(exercise, smallest));
    harness.executor.allow_runs(SCAN_RUNS);
    let candidates = exercise.inputs().shrink_candidates(&smallest.case);
    for case in candidates.iter().rev().filter(|case| exercise.size(case) < size) {
        let Some(result) = harness.try_case(case)? else { continue };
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
    harness: &mut Harness,
    start: &Rc<TestResult>,
    symptom: &Symptom,
) -> Result<Rc<TestResult>, BoxError> {
    let (exercise, shrinker) = (harness.exercise, Rc::clone(&harness.shrinker));
    let has_symptom = |result: &TestResult| Symptom::of(exercise, result) == *symptom;
    if harness.executor.is_hurried() && start.is_over_limit() {
        // `Slowness` has spent what can be spent on it.
        let alike = harness.failed().filter(|it| has_symptom(it));
        return Ok(Rc::clone(alike.min_by_key(|it| exercise.size(&it.case)).unwrap_or(start)));
    }
    let mut best = start.case.clone();
    if start.is_slow() {
        harness.executor.allow_runs(SLOW_SCAN_RUNS);
        best = shrinker.scan(best, &mut |case| harness.shows(case, has_symptom))?;
    }
    harness.executor.allow_runs(SHRINK_RUNS);
    best = shrinker.descend(best, &mut |case| harness.shows(case, has_symptom))?;
    harness.executor.allow_runs(SCAN_RUNS);
    let scanned = shrinker.scan(best.clone(), &mut |case| harness.shows(case, has_symptom))?;
    if scanned != best {
        harness.executor.allow_runs(SHRINK_RUNS);
        best = shrinker.descend(scanned, &mut |case| harness.shows(case, has_symptom))?;
    }
    Ok(harness.result_of(&best)?.unwrap_or_else(|| Rc::clone(start)))
}
