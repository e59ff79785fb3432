//! Says what a program's failures share, and shows an input near each that passes.

use std::rc::Rc;

use itertools::Itertools;

use super::clue_source::{ClueSource, tested_clue};
use super::clues::Steps;
use super::facts::{InputClues, Readings};
use super::nearest_pass::Relatives;
use super::symptom::Symptom;
use super::{messages, wrong_answers};
use crate::check::condition::{Clue, OnlyWhen, Way};
use crate::check::findings::Note;
use crate::check::harness::Harness;
use crate::check::report::Failure;
use crate::check::test_result::{TestResult, nearly_all_fail};
use crate::check::verdict::Verdict;
use crate::exercise::{BoxError, Exercise};

/// The first `suite` of the harness's results are a fair sample.
pub fn add_to(
    harness: &mut Harness,
    failures: &mut [Failure],
    suite: usize,
) -> Result<(), BoxError> {
    let (exercise, known) = (harness.exercise, harness.results().len());
    let suite = harness.results()[..suite].to_vec();
    if exercise.game().is_some() {
        // A game's clue is about the whole program, so it has no place under one of several faults.
        // And a brief run may not get far enough to refute it.
        let is_hurried = harness.executor.is_hurried();
        return if let ([only], false) = (failures, is_hurried) {
            of_game(harness, only, &suite)
        } else {
            Ok(())
        };
    }
    let messages = messages::of_exercise(exercise, &suite);
    // With a slow failure, each counter-example would cost a whole time limit.
    if !harness.failed().any(|it| it.is_slow()) {
        of_inputs(harness, failures, &suite, &messages)?;
    }
    of_outputs(harness, failures, &messages);
    // The search for the faulty line goes by the share of failures, and these cases were aimed.
    harness.forget_after(known);
    Ok(())
}

fn of_game(
    harness: &mut Harness,
    failure: &mut Failure,
    suite: &[Rc<TestResult>],
) -> Result<(), BoxError> {
    let Some(shown) = harness.known(&failure.case).cloned() else { return Ok(()) };
    let (relatives, mut steps) = (Relatives::run(harness, &shown)?, Steps::of(harness));
    match tested_clue(harness, &mut steps, TestResult::failed)? {
        Some(clue) => claim(failure, &mut steps, Way::Any, &clue, &relatives),
        None => show_a_pass(failure, &relatives, suite),
    }
    Ok(())
}

/// Failures of one kind: those that fail in the same `way` as the one that is `shown`.
struct Kind {
    way: Way,
    shown: Rc<TestResult>,
}

impl Kind {
    fn covers(&self, exercise: &dyn Exercise, result: &TestResult) -> bool {
        let crash_place = |it: &TestResult| it.ending.crash().map(|crash| crash.place.clone());
        match self.way {
            Way::Any => result.failed(),
            Way::WrongAnswer => result.verdict == Verdict::WrongAnswer,
            Way::Crash => crash_place(result) == crash_place(&self.shown),
            Way::Mistake => Symptom::of(exercise, result) == Symptom::of(exercise, &self.shown),
        }
    }
}

fn of_inputs(
    harness: &mut Harness,
    failures: &mut [Failure],
    suite: &[Rc<TestResult>],
    messages: &[String],
) -> Result<(), BoxError> {
    let (exercise, is_alone) = (harness.exercise, failures.len() == 1);
    let mut readings = Readings::new(exercise, suite, messages);
    let mut claims: Vec<(&mut Failure, Kind, Clue)> = Vec::new();
    for failure in failures {
        let Some(shown) = harness.known(&failure.case).cloned() else { continue };
        let relatives = Relatives::run(harness, &shown)?;
        show_a_pass(failure, &relatives, suite);
        if claims.iter().any(|(_, kind, _)| kind.covers(exercise, &shown)) {
            continue;
        }
        for way in ways(exercise, failure, suite, is_alone) {
            let kind = Kind { way, shown: Rc::clone(&shown) };
            let (own, mut others): (Vec<_>, Vec<_>) =
                suite.iter().cloned().partition(|it| kind.covers(exercise, it));
            // The claim would be about only a few of the tests that the failure stands for.
            if 2 * own.len() < failure.count {
                continue;
            }
            // A test that fails in another way does not show whether its answer would be right.
            others.retain(|it| way == Way::Crash || !it.failed());
            let mut source = InputClues::new(&mut readings, &shown, others, own.len());
            if let Some(clue) = tested_clue(harness, &mut source, |it| kind.covers(exercise, it))? {
                claim(failure, &mut source, way, &clue, &relatives);
                claims.push((failure, kind, clue));
                break;
            }
        }
    }
    // The runs for a later failure may have included a counter-example to an earlier claim.
    for (failure, kind, clue) in claims {
        let mut failed = harness.failed().filter(|it| kind.covers(exercise, it));
        if !failed.all(|it| readings.meets(&clue, it)) {
            failure.notes.retain(|note| !note.is_only_when());
        }
    }
    Ok(())
}

/// The claims to try for a failure, in order.
fn ways(
    exercise: &dyn Exercise,
    failure: &Failure,
    suite: &[Rc<TestResult>],
    is_alone: bool,
) -> Vec<Way> {
    let own = match failure.verdict {
        Verdict::RuntimeError => Way::Crash,
        _ if !failure.mistakes.is_empty() => Way::Mistake,
        _ => Way::WrongAnswer,
    };
    // Where no answer is known, a test that ends normally may still be wrong.
    if !suite.iter().all(|it| exercise.has_answer(&it.case)) {
        return if own == Way::Crash { vec![own] } else { Vec::new() };
    }
    let is_one_verdict = suite.iter().filter(|it| it.failed()).map(|it| it.verdict).all_equal();
    match own {
        Way::WrongAnswer if is_one_verdict && is_alone => vec![Way::Any],
        _ if is_alone => vec![Way::Any, own],
        _ => vec![own],
    }
}

fn claim<S: ClueSource>(
    failure: &mut Failure,
    source: &mut S,
    way: Way,
    clue: &S::Clue,
    relatives: &Relatives,
) {
    failure.notes.push(Note::OnlyWhen(OnlyWhen { way, condition: source.condition(clue) }));
    // An input that passes in spite of the clue would only confuse.
    failure.nearest_pass = relatives.nearest(|it| source.lacks(clue, it));
}

/// Where nearly all tests fail, the few that pass do so by luck.
fn show_a_pass(failure: &mut Failure, relatives: &Relatives, suite: &[Rc<TestResult>]) {
    if !nearly_all_fail(suite.iter().filter(|it| it.failed()).count(), suite.len()) {
        failure.nearest_pass = relatives.nearest(|_| true);
    }
}

/// One note on the wrong answers: a message that is never printed, or else how they are alike.
fn of_outputs(harness: &Harness, failures: &mut [Failure], messages: &[String]) {
    let (exercise, results) = (harness.exercise, harness.results());
    let mut wrong = failures.iter_mut().filter(|it| it.verdict == Verdict::WrongAnswer);
    let Some(first) = wrong.next().filter(|it| it.mistakes.is_empty()) else { return };
    let Some(shown) = harness.known(&first.case) else { return };
    let likeness = || first.notes.is_empty().then(|| wrong_answers::likeness(exercise, results))?;
    let note = messages::never_printed(exercise, messages, shown, results)
        .or_else(|| likeness().map(Note::WrongAnswersAlike));
    first.notes.extend(note);
}
