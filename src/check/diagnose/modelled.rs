//! Faults that a theory explains. Their smallest cases are searched for on the theory, which is
//! far quicker than the program, and then confirmed on the program.

use std::rc::Rc;

use super::diagnosis::Diagnosis;
use super::evidence::{still_holds, tested_theory};
use super::theory::{Theory, first_to_show};
use crate::check::judge::{Interruption, Judge};
use crate::check::report::Failure;
use crate::check::shrink::Shrinker;
use crate::check::test_result::TestResult;
use crate::exercise::{BoxError, TestCase};

/// Theories that may be tried, each after the search for the last one's cases has refuted it.
const ATTEMPTS: usize = 3;
/// Failed cases that a search starts from, since one alone can end in a local minimum.
const STARTS: usize = 4;
/// Runs for cases that the theory is unsure of.
const RUNS: usize = 500;

/// `failed` is sorted by size.
pub fn diagnose(
    judge: &mut Judge,
    failed: &[Rc<TestResult>],
    shrinker: &Shrinker,
) -> Result<Option<Diagnosis>, Interruption> {
    for _ in 0..ATTEMPTS {
        let Some(theory) = tested_theory(judge, shrinker)? else { break };
        let known = judge.results().len();
        let diagnosis = Search { theory: &theory, failed, shrinker }.diagnose(judge)?;
        if still_holds(&theory, judge, known) {
            return Ok(Some(diagnosis).filter(|diagnosis| !diagnosis.failures.is_empty()));
        }
    }
    Ok(None)
}

struct Search<'a> {
    theory: &'a Theory<'a>,
    failed: &'a [Rc<TestResult>],
    shrinker: &'a Shrinker<'a>,
}

impl Search<'_> {
    fn diagnose(&self, judge: &mut Judge) -> Result<Diagnosis, Interruption> {
        let parts = self.theory.parts();
        let firsts: Vec<_> =
            self.failed.iter().map(|result| first_to_show(&parts, result)).collect();
        let (mut failures, mut shown) = (Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            judge.tester.allow_runs(RUNS);
            // There are two parts at most.
            let mut smallest = self.smallest(judge, part, parts.get(1 - index))?;
            if smallest.is_none() {
                // The other mistake shows before this one in every case.
                smallest = self.smallest(judge, part, None)?;
            }
            let Some(result) = smallest else { continue };
            let result = judge.confirm(result)?;
            if !result.failed() {
                continue;
            }
            let started =
                self.failed.iter().zip(&firsts).filter(|(_, first)| first.contains(&index));
            let mut counted: Vec<_> = started.map(|(result, _)| result).collect();
            let is_hidden = counted.is_empty();
            if is_hidden {
                let may_show =
                    |result: &&Rc<TestResult>| part.first_doubtful_line(&result.case).is_some();
                counted = self.failed.iter().filter(may_show).collect();
            }
            shown.push(index);
            failures.push(Failure {
                count: counted.len(),
                is_hidden,
                has_mixed_verdicts: counted.iter().any(|other| other.verdict != result.verdict),
                ..self.theory.failure(judge.exercise, &result, part)
            });
        }
        let is_shown = |first: &&Vec<usize>| first.iter().any(|part| shown.contains(part));
        let other_failures = self.failed.len() - firsts.iter().filter(is_shown).count();
        let is_named = |failure: &Failure| !failure.mistakes.is_empty();
        let is_explained =
            other_failures == 0 && failures.len() == parts.len() && failures.iter().all(is_named);
        Ok(Diagnosis { failures, other_failures, is_explained })
    }

    /// For the smallest case in which `part` of the theory shows before the `other` part does.
    fn smallest(
        &self,
        judge: &mut Judge,
        part: &Theory,
        other: Option<&Theory>,
    ) -> Result<Option<Rc<TestResult>>, BoxError> {
        let exercise = judge.exercise;
        let mut shows = |case: &TestCase| {
            if !shows_first(part, other, case) || !judge.is_fair(case) {
                return Ok(Some(false));
            }
            match self.theory.passes(case) {
                Some(passes) => Ok(Some(!passes)),
                None => judge.shows(case, TestResult::failed),
            }
        };
        let mut ends = Vec::new();
        let starts = self.failed.iter().filter(|result| shows_first(part, other, &result.case));
        for start in starts.take(STARTS) {
            ends.push(self.shrinker.descend(start.case.clone(), &mut shows)?);
        }
        let Some(best) = ends.into_iter().min_by_key(|case| exercise.size(case)) else {
            return Ok(None);
        };
        let best = self.shrinker.scan(best, &mut shows)?;
        let best = self.shrinker.descend(best, &mut shows)?;
        judge.result_of(&best)
    }
}

fn shows_first(part: &Theory, other: Option<&Theory>, case: &TestCase) -> bool {
    let Some(line) = part.first_doubtful_line(case) else { return false };
    match other.and_then(|other| other.first_doubtful_line(case)) {
        // Unless this part is sure to fail, the failure could be the other's.
        Some(other_line) => line < other_line && part.passes(case) == Some(false),
        None => true,
    }
}
