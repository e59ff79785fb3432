//! Finds the simplest theory that reproduces every case that was run, passed or failed.

use std::iter;

use super::prompts::Questions;
use super::theory::{Printing, Theory};
use super::wording::Wording;
use crate::check::judge::Judge;
use crate::check::shrink::Shrinker;
use crate::check::test_result::TestResults;
use crate::exercise::{BoxError, Models, TestCase, random};

/// With fewer results than this, as when a check stops early, a fit proves too little.
const ENOUGH_RESULTS: usize = 200;
/// Cases that may be run to tell two theories apart, and random ones searched for such a case.
const MOST_TIE_BREAKS: usize = 12;
const SEARCHED_CASES: usize = 500;

pub fn best_theory<'a>(
    judge: &mut Judge<'a>,
    shrinker: &Shrinker,
) -> Result<Option<Theory<'a>>, BoxError> {
    let Some(models) = judge.exercise.models() else { return Ok(None) };
    if judge.results().len() < ENOUGH_RESULTS {
        return Ok(None);
    }
    let mut theories = simplest_fits(judge, models)?;
    for _ in 0..MOST_TIE_BREAKS {
        if judge.tester.is_out_of_time() {
            break;
        }
        let Some(case) = tie_break(&theories, judge, shrinker) else { break };
        let Some(result) = judge.result_of(&case)? else { break };
        theories.retain(|theory| theory.reproduces(&result, judge.tester.comparison));
    }
    let mut theories = theories.into_iter();
    let Some(mut best) = theories.next() else { return Ok(None) };
    for rival in theories.map(|theory| theory.mistakes()) {
        let disputed = best.mistakes().into_iter().filter(|mistake| !rival.contains(mistake));
        best.in_doubt.extend(disputed);
    }
    Ok(Some(best))
}

/// All that fit among the simplest kind of theory of which any does: one model, or only a way of
/// printing, or two models, or one model and a way of printing.
fn simplest_fits<'a>(judge: &Judge, models: &'a dyn Models) -> Result<Vec<Theory<'a>>, BoxError> {
    let mut fitter = Fitter::new(judge, models);
    let mistakes = models.mistakes();
    let singles: Vec<Vec<usize>> = (0..mistakes.len()).map(|model| vec![model]).collect();
    let fits = fitter.plain_fits(&singles);
    if !fits.is_empty() {
        return Ok(fits);
    }
    let questions = Questions::learn(judge)?;
    let fits = fitter.fits_with_printing(&[Vec::new()], questions.as_ref());
    if !fits.is_empty() {
        return Ok(fits);
    }
    let mut pairs = Vec::new();
    for second in 0..mistakes.len() {
        let firsts = (0..second).filter(|&first| mistakes[first].id != mistakes[second].id);
        pairs.extend(firsts.map(|first| vec![first, second]));
    }
    let fits = fitter.plain_fits(&pairs);
    if !fits.is_empty() {
        return Ok(fits);
    }
    Ok(fitter.fits_with_printing(&singles, questions.as_ref()))
}

struct Fitter<'j, 'a> {
    judge: &'j Judge<'j>,
    models: &'a dyn Models,
    /// Those that have refuted a theory come first, as they tend to refute the next.
    results: TestResults,
}

impl<'j, 'a> Fitter<'j, 'a> {
    fn new(judge: &'j Judge<'j>, models: &'a dyn Models) -> Self {
        let mut results = judge.results().to_vec();
        results.sort_by_key(|result| (!result.failed(), result.expected.len()));
        Self { judge, models, results }
    }

    fn fits(&mut self, theory: &Theory) -> bool {
        let comparison = self.judge.tester.comparison;
        let refuting =
            self.results.iter().position(|result| !theory.reproduces(result, comparison));
        if let Some(place) = refuting {
            self.results[..=place].rotate_right(1);
        }
        refuting.is_none()
    }

    fn plain_fits(&mut self, choices: &[Vec<usize>]) -> Vec<Theory<'a>> {
        let models = self.models;
        let theories =
            choices.iter().map(|chosen| Theory::new(models, chosen.clone(), Printing::Plain));
        theories.filter(|theory| self.fits(theory)).collect()
    }

    fn fits_with_printing(
        &mut self,
        choices: &[Vec<usize>],
        questions: Option<&Questions>,
    ) -> Vec<Theory<'a>> {
        let mut fits = Vec::new();
        for chosen in choices {
            let mut theory = Theory::new(self.models, chosen.clone(), Printing::Plain);
            let prompted = questions.cloned().map(Printing::Prompted);
            let reworded = self.wording_under(&theory).map(Printing::Reworded);
            for printing in [prompted, reworded].into_iter().flatten() {
                theory.printing = printing;
                if self.fits(&theory) {
                    fits.push(theory);
                    break;
                }
            }
        }
        fits
    }

    /// How the program words its messages, if its logic is as `theory` says.
    fn wording_under(&self, theory: &Theory) -> Option<Wording> {
        let lines = self.results.iter().flat_map(|result| {
            let printed = result.lines.iter().map(String::as_str);
            theory.predict(&result.case).lines.into_iter().zip(printed)
        });
        Wording::learn(lines, self.judge.exercise.templates())
    }
}

/// A new case on which the first theory and one that names other mistakes predict different things.
fn tie_break(theories: &[Theory], judge: &Judge, shrinker: &Shrinker) -> Option<TestCase> {
    let (first, others) = theories.split_first()?;
    let rivals: Vec<_> =
        others.iter().filter(|other| other.mistakes() != first.mistakes()).collect();
    if rivals.is_empty() {
        return None;
    }
    let mut rng = random::seeded(0);
    let random = iter::from_fn(|| judge.exercise.random(&mut rng)).take(SEARCHED_CASES);
    shrinker.small_cases().chain(random).find(|case| {
        let prediction = first.predict(case);
        let is_disputed = rivals.iter().any(|rival| rival.predict(case).contradicts(&prediction));
        is_disputed && !judge.has_run(case) && judge.is_fair(case)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Start;
    use crate::check::compare::Comparison;
    use crate::check::tester::Tester;
    use crate::check::tests::Fake;
    use crate::games::GameId;

    #[test]
    fn a_new_case_tells_two_mistakes_apart() {
        let (memory, mute) = (GameId::Memory.exercise(), Fake::printing(|_| String::new()));
        let (models, shrinker) = (memory.models().unwrap(), Shrinker::new(memory));
        let mut judge = Judge::new(Tester::new(memory, &mute, Comparison::Exact), Start::Fresh);
        let theory = |id| {
            let model = models.mistakes().iter().position(|mistake| mistake.id == id).unwrap();
            Theory::new(models, vec![model], Printing::Plain)
        };
        for _ in 0..2 {
            let rivals = ["index-equals-length", "no-upper-bound"].map(theory);
            let case = tie_break(&rivals, &judge, &shrinker).unwrap();
            // Only an index beyond the board's length tells these two apart.
            assert!(case.input().contains('3') && !judge.has_run(&case), "{case:?}");
            judge.result_of(&case).unwrap();
        }
        assert_eq!(tie_break(&["no-upper-bound"; 2].map(theory), &judge, &shrinker), None);
    }
}
