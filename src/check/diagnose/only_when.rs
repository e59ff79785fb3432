//! Says what a program's failures share, once a search for a counter-example has found none.

use std::rc::Rc;

use itertools::Itertools;

use super::clue_source::ClueSource;
use super::clues::Steps;
use super::facts::{InputClues, Readings};
use super::nearest_pass::Relatives;
use super::symptom::Symptom;
use super::{messages, nearby};
use crate::check::condition::{Clue, OnlyWhen, Way};
use crate::check::findings::Note;
use crate::check::harness::Harness;
use crate::check::report::Failure;
use crate::check::test_result::{TestResult, TestResults};
use crate::check::verdict::Verdict;
use crate::exercise::{BoxError, Exercise};

/// Clues that may be tried, each after a counter-example to the last.
const ATTEMPTS: usize = 4;

/// Adds to `failures` what they share, and an input near each that passes. The first `suite` of the
/// harness's results are a fair sample.
pub fn add_to(
    harness: &mut Harness,
    failures: &mut [Failure],
    suite: usize,
) -> Result<(), BoxError> {
    if harness.exercise.game().is_some() {
        // The note is about the whole program, so it has no place under one of several faults.
        let [only] = failures else { return Ok(()) };
        let Some(shown) = harness.known(&only.case).cloned() else { return Ok(()) };
        let (relatives, mut steps) = (relatives(harness, &shown)?, Steps::of(harness));
        let clue = tested_clue(harness, &mut steps, Way::Any, &shown)?;
        only.nearest_pass =
            relatives.nearest(&shown, |it| is_telling(&mut steps, clue.as_ref(), it));
        only.notes.extend(clue.map(|clue| note(&steps, Way::Any, &clue)));
        return Ok(());
    }
    let known = harness.results().len();
    let suite = harness.results()[..suite].to_vec();
    add_facts(harness, failures, &suite)?;
    // The search for the faulty line goes by the share of failures, and these cases were aimed.
    harness.forget_after(known);
    Ok(())
}

fn add_facts(
    harness: &mut Harness,
    failures: &mut [Failure],
    suite: &[Rc<TestResult>],
) -> Result<(), BoxError> {
    let (exercise, is_alone) = (harness.exercise, failures.len() == 1);
    let messages = messages::of_exercise(exercise, suite);
    let mut readings = Readings::new(exercise, suite, &messages);
    let mut claims: Vec<(usize, Way, Rc<TestResult>, Clue, Note)> = Vec::new();
    let mut shown_results = Vec::new();
    for (index, failure) in failures.iter_mut().enumerate() {
        let Some(shown) = harness.known(&failure.case).cloned() else { continue };
        shown_results.push((index, Rc::clone(&shown)));
        // A counter-example would then cost a whole time limit.
        if harness.failed().any(|it| it.is_slow()) {
            continue;
        }
        let mut relatives = Some(relatives(harness, &shown)?);
        for way in ways(exercise, failure, suite, is_alone) {
            if claims.iter().any(|(_, way, of, ..)| way.covers(exercise, of, &shown)) {
                break;
            }
            let is_covered = |it: &&Rc<TestResult>| way.covers(exercise, &shown, it);
            let count = suite.iter().filter(is_covered).count().max(1);
            // A test that crashes does not show whether its answer would have been right.
            let is_other =
                |it: &&Rc<TestResult>| !it.failed() || way == Way::Crash && !is_covered(it);
            let others = suite.iter().filter(is_other).cloned().collect();
            let mut source = InputClues::new(&mut readings, &shown, others, count);
            let Some(clue) = tested_clue(harness, &mut source, way, &shown)? else { continue };
            let fit = |it: &TestResult| is_telling(&mut source, Some(&clue), it);
            failure.nearest_pass = relatives.take().and_then(|it| it.nearest(&shown, fit));
            let note = note(&source, way, &clue);
            claims.push((index, way, Rc::clone(&shown), clue, note));
        }
        if let Some(relatives) = relatives {
            failure.nearest_pass = relatives.nearest(&shown, |_| true);
        }
    }
    // The search for a later claim may have run into a counter-example to an earlier one.
    for (index, way, shown, clue, note) in claims {
        let mut failed = harness.failed().filter(|it| way.covers(exercise, &shown, it));
        if failed.all(|it| readings.meets(&clue, it)) {
            failures[index].notes.push(note);
        }
    }
    let never_printed = |(index, shown): &(usize, Rc<TestResult>)| {
        Some((*index, messages::never_printed(exercise, &messages, shown, harness.results())?))
    };
    if let Some((index, note)) = shown_results.iter().find_map(never_printed) {
        failures[index].notes.push(note);
    }
    Ok(())
}

fn relatives(harness: &mut Harness, shown: &TestResult) -> Result<Relatives, BoxError> {
    let is_affordable = !shown.is_slow() && harness.results().iter().any(|it| !it.failed());
    if is_affordable { Relatives::run(harness, &shown.case) } else { Ok(Relatives::default()) }
}

/// Beside a clue, an input that passes in spite of it would only confuse.
fn is_telling<S: ClueSource>(source: &mut S, clue: Option<&S::Clue>, pass: &TestResult) -> bool {
    clue.is_none_or(|clue| source.lacks(clue, pass))
}

fn note<S: ClueSource>(source: &S, way: Way, clue: &S::Clue) -> Note {
    Note::OnlyWhen(OnlyWhen { way, condition: source.condition(clue) })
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
        Way::WrongAnswer if is_one_verdict => vec![Way::Any],
        _ if is_alone => vec![Way::Any, own],
        _ => vec![own],
    }
}

impl Way {
    /// Whether `result` fails in this way, given the failure that is `shown`.
    fn covers(self, exercise: &dyn Exercise, shown: &TestResult, result: &TestResult) -> bool {
        let error = |it: &TestResult| it.ending.crash().map(|it| it.place.clone());
        match self {
            Self::Any => result.failed(),
            Self::WrongAnswer => result.verdict == Verdict::WrongAnswer,
            Self::Crash => error(result) == error(shown),
            Self::Mistake => Symptom::of(exercise, result) == Symptom::of(exercise, shown),
        }
    }
}

/// The best clue for which a search finds no counter-example.
fn tested_clue<S: ClueSource>(
    harness: &mut Harness,
    source: &mut S,
    way: Way,
    shown: &TestResult,
) -> Result<Option<S::Clue>, BoxError> {
    let (exercise, mut searched) = (harness.exercise, None);
    for attempt in 0..=ATTEMPTS {
        let failed = harness.failed().filter(|it| way.covers(exercise, shown, it));
        let failed: TestResults = failed.cloned().collect();
        let clue = source.best(&failed, harness.results());
        let Some(clue) = clue.filter(|_| !harness.executor.is_out_of_time()) else { break };
        if searched.as_ref() == Some(&clue) {
            return Ok(searched);
        }
        if attempt < ATTEMPTS {
            search(harness, source, &clue, &failed)?;
            searched = Some(clue);
        }
    }
    Ok(None)
}

/// Runs near misses: cases that meet all of the clue but one part.
fn search<S: ClueSource>(
    harness: &mut Harness,
    source: &mut S,
    clue: &S::Clue,
    failed: &[Rc<TestResult>],
) -> Result<(), BoxError> {
    let neighbours = nearby::neighbours_of(harness.exercise, failed.iter());
    let others = nearby::others(harness)?;
    for (part, cases) in (0..S::parts(clue)).cartesian_product([&neighbours, &others]) {
        let near_misses = cases.iter().filter(|case| source.is_near_miss(clue, part, case));
        harness.run_new(near_misses.cloned(), S::SEARCHED_CASES)?;
    }
    Ok(())
}
