//! Finds the simplest hypothesis that reproduces every case that was run, passed or failed.

use std::iter;

use itertools::Itertools;

use super::hypothesis::{Hypothesis, Printing};
use super::prompts::Prompts;
use super::rewording::Rewording;
use crate::check::harness::Harness;
use crate::check::test_result::TestResults;
use crate::exercise::{BoxError, Models, TestCase, random};

/// With fewer results than this, as when a check stops early, a fit proves too little.
const ENOUGH_RESULTS: usize = 200;
/// Cases that may be run to tell two hypotheses apart, and random ones searched for such a case.
const MOST_TIE_BREAKS: usize = 12;
const SEARCHED_CASES: usize = 500;

pub fn best_hypothesis<'a>(harness: &mut Harness<'a>) -> Result<Option<Hypothesis<'a>>, BoxError> {
    let Some(models) = harness.exercise.models() else { return Ok(None) };
    if harness.results().len() < ENOUGH_RESULTS {
        return Ok(None);
    }
    let mut hypotheses = simplest_fits(harness, models)?;
    for _ in 0..MOST_TIE_BREAKS {
        if harness.executor.is_out_of_time() {
            break;
        }
        let Some(case) = tie_break(&hypotheses, harness) else { break };
        let Some(result) = harness.result_of(&case)? else { break };
        hypotheses.retain(|hypothesis| hypothesis.reproduces(&result, harness.executor.comparison));
    }
    let mut hypotheses = hypotheses.into_iter();
    let Some(mut best) = hypotheses.next() else { return Ok(None) };
    for rival in hypotheses.map(|hypothesis| hypothesis.mistakes()) {
        let disputed = best.mistakes().into_iter().filter(|mistake| !rival.contains(mistake));
        best.in_doubt.extend(disputed);
    }
    Ok(Some(best))
}

/// The hypotheses that fit, of the simplest kind that has any. The kinds are: one model, only a
/// way of printing, two models, and one model with a way of printing.
fn simplest_fits<'a>(
    harness: &Harness,
    models: &'a dyn Models,
) -> Result<Vec<Hypothesis<'a>>, BoxError> {
    let mut results = harness.results().to_vec();
    results.sort_by_key(|result| (!result.failed(), result.expected.len()));
    let mut fitter = Fitter { harness, models, results };
    let mistakes = models.mistakes();
    let singles: Vec<Vec<usize>> = (0..mistakes.len()).map(|model| vec![model]).collect();
    let fits = fitter.plain_fits(&singles);
    if !fits.is_empty() {
        return Ok(fits);
    }
    let prompts = Prompts::learn(harness)?;
    let mut fits = fitter.fits_with_printing(&[Vec::new()], prompts.as_ref());
    if fits.is_empty() {
        let pairs = (0..mistakes.len()).flat_map(|last| (0..last).map(move |it| vec![it, last]));
        let pairs = pairs.filter(|pair| mistakes[pair[0]].id != mistakes[pair[1]].id);
        fits = fitter.plain_fits(&pairs.collect_vec());
    }
    if fits.is_empty() {
        fits = fitter.fits_with_printing(&singles, prompts.as_ref());
    }
    Ok(fits)
}

struct Fitter<'j, 'a> {
    harness: &'j Harness<'j>,
    models: &'a dyn Models,
    /// Those that have refuted a hypothesis come first, as they tend to refute the next.
    results: TestResults,
}

impl<'a> Fitter<'_, 'a> {
    fn fits(&mut self, hypothesis: &Hypothesis) -> bool {
        let comparison = self.harness.executor.comparison;
        let refuting = self.results.iter().position(|it| !hypothesis.reproduces(it, comparison));
        if let Some(place) = refuting {
            self.results[..=place].rotate_right(1);
        }
        refuting.is_none()
    }

    fn plain_fits(&mut self, choices: &[Vec<usize>]) -> Vec<Hypothesis<'a>> {
        let models = self.models;
        let plain = |chosen| Hypothesis::new(models, chosen, Printing::Plain);
        choices.iter().cloned().map(plain).filter(|hypothesis| self.fits(hypothesis)).collect()
    }

    fn fits_with_printing(
        &mut self,
        choices: &[Vec<usize>],
        prompts: Option<&Prompts>,
    ) -> Vec<Hypothesis<'a>> {
        let mut fits = Vec::new();
        for chosen in choices {
            let mut hypothesis = Hypothesis::new(self.models, chosen.clone(), Printing::Plain);
            let prompted = prompts.cloned().map(Printing::Prompted);
            let reworded = self.wording_under(&hypothesis).map(Printing::Reworded);
            for printing in [prompted, reworded].into_iter().flatten() {
                hypothesis.printing = printing;
                if self.fits(&hypothesis) {
                    fits.push(hypothesis);
                    break;
                }
            }
        }
        fits
    }

    /// How the program words its messages, if its logic is as `hypothesis` says.
    fn wording_under(&self, hypothesis: &Hypothesis) -> Option<Rewording> {
        let lines = self.results.iter().flat_map(|result| {
            let printed = result.lines.iter().map(String::as_str);
            hypothesis.predict(&result.case).lines.into_iter().zip(printed)
        });
        Rewording::learn(lines, self.harness.exercise.templates())
    }
}

/// A new case on which the first hypothesis and one that names other mistakes predict different
/// things.
fn tie_break(hypotheses: &[Hypothesis], harness: &Harness) -> Option<TestCase> {
    let (first, others) = hypotheses.split_first()?;
    let rivals = others.iter().filter(|other| other.mistakes() != first.mistakes()).collect_vec();
    if rivals.is_empty() {
        return None;
    }
    let mut rng = random::seeded(0);
    let random = iter::from_fn(|| harness.exercise.inputs().random(&mut rng)).take(SEARCHED_CASES);
    harness.shrinker.small_cases().chain(random).find(|case| {
        let prediction = first.predict(case);
        let is_disputed = rivals.iter().any(|rival| rival.predict(case).contradicts(&prediction));
        is_disputed && !harness.has_run(case) && harness.may_judge(case)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Start;
    use crate::check::compare::Comparison;
    use crate::check::executor::Executor;
    use crate::check::tests::Fake;
    use crate::games::GameId;

    #[test]
    fn a_new_case_tells_two_mistakes_apart() {
        let (memory, mute) = (GameId::Memory.exercise(), Fake::printing(|_| String::new()));
        let models = memory.models().unwrap();
        let mut harness =
            Harness::new(Executor::new(memory, &mute, Comparison::Exact), Start::Fresh);
        let hypothesis = |id| {
            let model = models.mistakes().iter().position(|mistake| mistake.id == id).unwrap();
            Hypothesis::new(models, vec![model], Printing::Plain)
        };
        for _ in 0..2 {
            let rivals = ["index-equals-length", "no-upper-bound"].map(hypothesis);
            let case = tie_break(&rivals, &harness).unwrap();
            // Only an index beyond the board's length tells these two apart.
            assert!(case.input().contains('3') && !harness.has_run(&case), "{case:?}");
            harness.result_of(&case).unwrap();
        }
        assert_eq!(tie_break(&["no-upper-bound"; 2].map(hypothesis), &harness), None);
    }
}
