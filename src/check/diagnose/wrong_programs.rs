//! Names a mistake by a teacher's wrong program that does just what the student's does.

use std::collections::HashSet;
use std::rc::Rc;

use crate::check::judge::Judge;
use crate::check::report::{Basis, Verdict};
use crate::check::run::Ending;
use crate::check::test_result::{TestResult, nearly_all_fail};
use crate::exercise::{Mistake, TestCase, WrongPrograms};

/// Where only some of the tests could be compared, a likeness in fewer than this may be chance.
const ENOUGH_RESULTS: usize = 20;

/// The one mistake whose program agrees with every result, passed or failed.
pub fn only_match<'a>(judge: &Judge<'a>) -> Option<&'a Mistake> {
    let programs = judge.exercise.wrong_programs()?;
    let results = judge.results();
    let is_partial = judge.exercise.scope().is_some() || results.iter().any(|each| each.is_slow());
    let compared = results.iter().filter(|result| result.basis != Basis::NormalEnd).count();
    if is_partial && compared < ENOUGH_RESULTS || !are_telling(results) {
        return None;
    }
    // Most programs are ruled out by one run.
    let smallest = judge.failed().min_by_key(|result| judge.exercise.size(&result.case))?;
    let stages = [std::slice::from_ref(smallest), results];
    let mut matches = programs.mistakes().into_iter().enumerate().filter(|&(number, _)| {
        stages.iter().all(|results| agrees(judge, programs, number, results))
    });
    let (_, only) = matches.next()?;
    matches.next().is_none().then_some(only)
}

/// Whether they say more than that the program is broken. A typo, an empty file and a wrong loop
/// may all crash in every test, or always print the same.
fn are_telling(results: &[Rc<TestResult>]) -> bool {
    let is_wrong_answer = |result: &&Rc<TestResult>| result.verdict == Verdict::WrongAnswer;
    let wrong_outputs: HashSet<_> =
        results.iter().filter(is_wrong_answer).map(|result| &result.lines).collect();
    let failed = results.iter().filter(|result| result.failed()).count();
    let is_constant =
        results.iter().all(|it| it.ending == Ending::Exited && it.lines == results[0].lines);
    wrong_outputs.len() > 1 || !nearly_all_fail(failed, results.len()) && !is_constant
}

fn agrees(
    judge: &Judge,
    programs: &dyn WrongPrograms,
    number: usize,
    results: &[Rc<TestResult>],
) -> bool {
    let cases: Vec<TestCase> = results.iter().map(|result| result.case.clone()).collect();
    // A wrong program that cannot be run costs a name, and not the report. `verify` tells of it.
    let Ok(outcomes) = programs.outcomes(number, &cases) else { return false };
    results.iter().zip(outcomes).all(|(result, theirs)| {
        theirs.is_some_and(|theirs| judge.tester.comparison.agree(&theirs, &result.outcome()))
    })
}
