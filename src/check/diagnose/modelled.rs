//! Faults that a hypothesis explains. Their smallest cases are searched for on the hypothesis,
//! which is far quicker than the program, and then confirmed on the program.

use std::rc::Rc;

use itertools::Itertools;

use super::confirmation::{still_holds, tested_hypothesis};
use super::diagnosis::Diagnosis;
use super::hypothesis::{Hypothesis, first_to_show};
use crate::check::harness::{Harness, Interruption};
use crate::check::report::Failure;
use crate::check::test_result::TestResult;
use crate::exercise::{BoxError, TestCase};

/// How many hypotheses are tried. The cases that a search runs can refute one.
const ATTEMPTS: usize = 3;
/// Failed cases that a search starts from, since one alone can end in a local minimum.
const STARTS: usize = 4;
/// Runs for cases that the hypothesis is unsure of.
const RUNS: usize = 500;

/// `failed` is sorted by size.
pub fn diagnose(
    harness: &mut Harness,
    failed: &[Rc<TestResult>],
) -> Result<Option<Diagnosis>, Interruption> {
    for _ in 0..ATTEMPTS {
        let Some(hypothesis) = tested_hypothesis(harness)? else { break };
        let known = harness.results().len();
        let diagnosis = Search { hypothesis: &hypothesis, failed }.diagnose(harness)?;
        if still_holds(&hypothesis, harness, known) {
            return Ok(Some(diagnosis).filter(|diagnosis| !diagnosis.failures.is_empty()));
        }
    }
    Ok(None)
}

struct Search<'a> {
    hypothesis: &'a Hypothesis<'a>,
    failed: &'a [Rc<TestResult>],
}

impl Search<'_> {
    fn diagnose(&self, harness: &mut Harness) -> Result<Diagnosis, Interruption> {
        let parts = self.hypothesis.parts();
        let firsts = self.failed.iter().map(|result| first_to_show(&parts, result)).collect_vec();
        let (mut failures, mut shown) = (Vec::new(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            harness.executor.allow_runs(RUNS);
            // There are two parts at most.
            let mut smallest = self.smallest(harness, part, parts.get(1 - index))?;
            if smallest.is_none() {
                // The other mistake shows before this one in every case.
                smallest = self.smallest(harness, part, None)?;
            }
            let Some(result) = smallest else { continue };
            let result = harness.confirm(result)?;
            if !result.failed() {
                continue;
            }
            let started = firsts.iter().positions(|first| first.contains(&index));
            let mut counted = started.map(|place| Rc::clone(&self.failed[place])).collect_vec();
            let is_hidden = counted.is_empty();
            if is_hidden {
                counted = self.failed.to_vec();
                counted.retain(|result| part.first_doubtful_line(&result.case).is_some());
            }
            shown.push(index);
            let failure = self.hypothesis.failure(harness.exercise, &result, part);
            failures.push(Failure { is_hidden, ..failure.standing_for(&counted) });
        }
        let is_shown = |first: &&Vec<usize>| first.iter().any(|part| shown.contains(part));
        let other_failures = self.failed.len() - firsts.iter().filter(is_shown).count();
        let is_named = |failure: &Failure| !failure.mistakes.is_empty();
        let is_explained =
            other_failures == 0 && failures.len() == parts.len() && failures.iter().all(is_named);
        Ok(Diagnosis { failures, other_failures, is_explained })
    }

    /// The result of the smallest case in which `part` shows before the `other` part does.
    fn smallest(
        &self,
        harness: &mut Harness,
        part: &Hypothesis,
        other: Option<&Hypothesis>,
    ) -> Result<Option<Rc<TestResult>>, BoxError> {
        let (exercise, shrinker) = (harness.exercise, Rc::clone(&harness.shrinker));
        let mut shows = |case: &TestCase| {
            if !shows_first(part, other, case) || !harness.may_judge(case) {
                return Ok(Some(false));
            }
            match self.hypothesis.passes(case) {
                Some(passes) => Ok(Some(!passes)),
                None => harness.shows(case, TestResult::failed),
            }
        };
        let starts = self.failed.iter().filter(|result| shows_first(part, other, &result.case));
        let ends =
            starts.take(STARTS).map(|start| shrinker.descend(start.case.clone(), &mut shows));
        let ends: Vec<TestCase> = ends.try_collect()?;
        let Some(best) = ends.into_iter().min_by_key(|case| exercise.size(case)) else {
            return Ok(None);
        };
        let best = shrinker.scan(best, &mut shows)?;
        let best = shrinker.descend(best, &mut shows)?;
        harness.result_of(&best)
    }
}

fn shows_first(part: &Hypothesis, other: Option<&Hypothesis>, case: &TestCase) -> bool {
    let Some(line) = part.first_doubtful_line(case) else { return false };
    match other.and_then(|other| other.first_doubtful_line(case)) {
        // Unless this part is sure to fail, the failure could be the other's.
        Some(other_line) => line < other_line && part.passes(case) == Some(false),
        None => true,
    }
}
