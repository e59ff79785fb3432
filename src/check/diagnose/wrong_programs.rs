//! Names a mistake by a teacher's wrong program that does just what the student's does.

use std::rc::Rc;

use crate::check::judge::Judge;
use crate::check::report::Basis;
use crate::check::test_result::TestResult;
use crate::exercise::{Mistake, TestCase, WrongPrograms};

/// Where only some of the tests could be compared, a likeness in fewer than this may be chance.
const ENOUGH_RESULTS: usize = 20;

/// The one mistake whose program agrees with every result, passed or failed.
pub fn only_match<'a>(judge: &Judge<'a>) -> Option<&'a Mistake> {
    let programs = judge.exercise.wrong_programs()?;
    let results = judge.results();
    let is_partial = judge.exercise.scope().is_some() || results.iter().any(|each| each.is_slow());
    let compared = results.iter().filter(|result| result.basis != Basis::NormalEnd).count();
    if is_partial && compared < ENOUGH_RESULTS {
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
