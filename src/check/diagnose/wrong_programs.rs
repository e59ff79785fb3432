//! Names a mistake by a teacher's wrong program that does just what the student's does.

use std::rc::Rc;

use itertools::Itertools;

use crate::check::harness::Harness;
use crate::check::report::OracleKind;
use crate::check::run::Ending;
use crate::check::test_result::{TestResult, nearly_all_fail};
use crate::check::verdict::Verdict;
use crate::exercise::{Mistake, TestCase, WrongPrograms};

/// Where only some of the tests could be compared, a likeness in fewer than this may be chance.
const ENOUGH_RESULTS: usize = 20;

/// The one mistake whose program agrees with every result, passed or failed.
pub fn only_match<'a>(harness: &Harness<'a>) -> Option<&'a Mistake> {
    let programs = harness.exercise.wrong_programs()?;
    let results = harness.results();
    let is_partial = harness.exercise.answer_key().scope().is_some()
        || results.iter().any(|each| each.is_slow());
    let compared = results.iter().filter(|result| result.oracle != OracleKind::NormalEnd).count();
    if is_partial && compared < ENOUGH_RESULTS || !are_telling(results) {
        return None;
    }
    // Most programs are ruled out by one run.
    let smallest = harness.smallest_failed()?;
    let stages = [std::slice::from_ref(smallest), results];
    let matches = programs.mistakes().into_iter().enumerate().filter(|&(number, _)| {
        stages.iter().all(|results| agrees(harness, programs, number, results))
    });
    matches.map(|(_, mistake)| mistake).exactly_one().ok()
}

/// Whether they say more than that the program is broken. A typo, an empty file and a wrong loop
/// may all crash in every test, or always print the same.
fn are_telling(results: &[Rc<TestResult>]) -> bool {
    let wrong_answers = results.iter().filter(|result| result.verdict == Verdict::WrongAnswer);
    let outputs_differ = !wrong_answers.map(|result| &result.lines).all_equal();
    let failed = results.iter().filter(|result| result.failed()).count();
    let is_constant =
        results.iter().all(|it| it.ending == Ending::Exited && it.lines == results[0].lines);
    outputs_differ || !nearly_all_fail(failed, results.len()) && !is_constant
}

fn agrees(
    harness: &Harness,
    programs: &dyn WrongPrograms,
    number: usize,
    results: &[Rc<TestResult>],
) -> bool {
    let cases: Vec<TestCase> = results.iter().map(|result| result.case.clone()).collect();
    // A wrong program that cannot be run costs a name, and not the report. `verify` tells of it.
    let Ok(outcomes) = programs.outcomes(number, &cases) else { return false };
    results.iter().zip(outcomes).all(|(result, theirs)| {
        theirs.is_some_and(|theirs| harness.executor.comparison.agree(&theirs, &result.outcome()))
    })
}
