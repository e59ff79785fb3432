//! Names mistakes that a second fault masks, by checking mutants in which that fault is fixed.

use std::rc::Rc;
use std::time::Duration;

use itertools::Itertools;

use super::clues::Steps;
use super::{modelled, unmodelled, wrong_programs};
use crate::check::harness::{Harness, Interruption};
use crate::check::report::{Failure, Report};
use crate::check::test_result::{TestResult, TestResults, failures_by_size};
use crate::exercise::BoxError;

/// Only a very slow program or machine gets this far.
const LONGEST: Duration = Duration::from_secs(15);

/// Gives the mistake of each of `copies` a failure of its own in `report`, which has no name yet.
/// `own` judges the program as it was written, and `counted` are the results that the report
/// counts.
pub fn name_masked_mistakes(
    own: &mut Harness,
    copies: &mut [Harness],
    counted: &[Rc<TestResult>],
    report: &mut Report,
) -> Result<(), Interruption> {
    let exercise = own.exercise;
    let mut unexplained = failures_by_size(exercise, counted);
    let mut named: Vec<Failure> = Vec::new();
    for copy in copies {
        copy.executor.set_deadline(copy.executor.elapsed() + LONGEST);
        let is_new = |left: &Failure| named.iter().all(|known| known.mistakes != left.mistakes);
        if let Some(left) = only_mistake(copy)?.filter(is_new) {
            named.extend(as_written(own, copy, left, &mut unexplained)?);
        }
    }
    if named.iter().all(|failure| failure.is_hidden) {
        report.failures.extend(named);
        return Ok(());
    }

    // The other faults are worked out anew, from the cases that no name accounts for.
    own.executor.set_deadline(own.executor.elapsed() + LONGEST);
    let steps = Steps::of(own);
    let mut failures = unmodelled::failures(own, &unexplained, counted.len(), None, &steps)?;
    failures.retain(|failure| named.iter().all(|other| other.case != failure.case));
    report.other_failures = unexplained.len() - failures.iter().map(|it| it.count).sum::<usize>();
    failures.extend(named);
    failures.sort_by_cached_key(|failure| (failure.is_hidden, exercise.size(&failure.case)));
    report.verdict = failures[0].verdict;
    report.failures = failures;
    Ok(())
}

/// The failure of a program that has one named mistake, and no other fault.
fn only_mistake(harness: &mut Harness) -> Result<Option<Failure>, Interruption> {
    let exercise = harness.exercise;
    let failed = failures_by_size(exercise, harness.results());
    let Some(smallest) = failed.first() else { return Ok(None) };
    if let Some(mistake) = wrong_programs::only_match(harness) {
        let mistakes = vec![mistake.clone()];
        return Ok(Some(Failure { mistakes, is_smallest: false, ..smallest.failure(exercise) }));
    }
    let diagnosis = modelled::diagnose(harness, &failed)?;
    let only = diagnosis.and_then(|it| it.failures.into_iter().exactly_one().ok());
    Ok(only.filter(|only| !only.mistakes.is_empty()))
}

/// How the program as it was written shows the mistake that is `left` in the copy. The cases that
/// start with it are taken out of `unexplained`.
fn as_written(
    own: &mut Harness,
    copy: &mut Harness,
    left: Failure,
    unexplained: &mut TestResults,
) -> Result<Option<Failure>, Interruption> {
    let exercise = own.exercise;
    let Some(on_smallest) = own.result_of(&left.case)? else { return Ok(None) };
    let mut showing = Vec::new();
    for result in std::mem::take(unexplained) {
        if fails_alike(&result, copy)? { showing.push(result) } else { unexplained.push(result) }
    }
    let Some(first) = showing.first() else {
        // The other fault comes first in every case. But the wrong line may be there further on.
        let is_there = match &left.difference.actual {
            Some(wrong) => on_smallest.lines.iter().any(|line| line.ends_with(wrong.as_str())),
            None => on_smallest.verdict == left.verdict,
        };
        let fails_in_copy = |it: &&Rc<TestResult>| copy.failed().any(|other| other.case == it.case);
        let count = unexplained.iter().filter(fails_in_copy).count();
        if !is_there || !on_smallest.failed() || count == 0 {
            return Ok(None);
        }
        let failure = own.confirm(on_smallest)?.failure_at(exercise, left.difference);
        return Ok(Some(Failure { is_hidden: true, count, mistakes: left.mistakes, ..failure }));
    };
    let is_smallest = left.is_smallest && fails_alike(&on_smallest, copy)?;
    let shown = own.confirm(if is_smallest { on_smallest } else { Rc::clone(first) })?;
    let failure = shown.failure(exercise).standing_for(&showing);
    Ok(Some(Failure { is_smallest, mistakes: left.mistakes, ..failure }))
}

/// Whether `result` is a failure, and the copy goes wrong at the same point and in the same way.
fn fails_alike(result: &TestResult, copy: &mut Harness) -> Result<bool, BoxError> {
    let is_alike =
        |it: Rc<TestResult>| it.verdict == result.verdict && it.difference == result.difference;
    Ok(result.failed() && copy.result_of(&result.case)?.is_some_and(is_alike))
}
