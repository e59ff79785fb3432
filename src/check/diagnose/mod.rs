//! From failed cases to distinct faults, each with its smallest case and, where certain, its name.

mod clues;
mod diagnosis;
mod evidence;
mod fitting;
mod input;
mod modelled;
mod nearby;
mod only_when;
mod prompts;
mod symptom;
mod theory;
mod unchanging;
mod uncovered;
mod unmodelled;
mod wording;
mod wrong_programs;

use std::rc::Rc;

pub use diagnosis::Diagnosis;
pub use uncovered::uncovered;

use super::judge::{Interruption, Judge};
use super::shrink::Shrinker;
use super::test_result::{TestResult, TestResults};

/// Failed cases that are run again before a program without a model is taken to be steady.
const REPEATS: usize = 12;

/// The faults behind the failures among a suite's `results`.
pub fn faults(judge: &mut Judge, results: &[Rc<TestResult>]) -> Result<Diagnosis, Interruption> {
    let exercise = judge.exercise;
    let mut failed: TestResults =
        results.iter().filter(|result| result.failed()).cloned().collect();
    failed.sort_by_cached_key(|result| exercise.size(&result.case));
    let shrinker = Shrinker::new(exercise);
    let mut diagnosis = match modelled::diagnose(judge, &failed, &shrinker)? {
        Some(diagnosis) => diagnosis,
        None => {
            judge.repeat(failed.iter().filter(|result| !result.is_slow()).take(REPEATS))?;
            unmodelled::diagnose(judge, &failed, results.len(), &shrinker)?
        }
    };
    diagnosis.failures.sort_by_cached_key(|failure| exercise.size(&failure.case));
    if let Some(mistake) = wrong_programs::only_match(judge) {
        // One mistake is behind all the failures, however they look.
        diagnosis.failures.truncate(1);
        diagnosis.other_failures = 0;
        diagnosis.is_explained = true;
        for only in &mut diagnosis.failures {
            only.count = failed.len();
            only.has_mixed_verdicts = failed.iter().any(|other| other.verdict != only.verdict);
            only.mistakes = vec![mistake.clone()];
        }
    }
    if let Some(last) = diagnosis.failures.last_mut().filter(|_| judge.tester.is_out_of_time()) {
        let input = exercise.nouns().input;
        last.notes.push(format!("The search ran out of time, so a smaller {input} may fail too."));
    }
    Ok(diagnosis)
}

/// A failed case as it is, with the name of the mistake that shows first in it.
pub fn one_case(judge: &mut Judge, result: &TestResult) -> Result<Diagnosis, Interruption> {
    let alone =
        |failure| Diagnosis { failures: vec![failure], other_failures: 0, is_explained: false };
    if let Some(theory) = evidence::tested_theory(judge, &Shrinker::new(judge.exercise))?
        && let Some(failure) = theory.first_failure(judge.exercise, result)
    {
        return Ok(alone(failure));
    }
    let common = unmodelled::CommonCause::find(judge)?;
    let mut failure = unmodelled::failure(judge, result, common);
    if let Some(mistake) = wrong_programs::only_match(judge) {
        failure.mistakes = vec![mistake.clone()];
    }
    Ok(alone(failure))
}
