//! Chooses, from the test cases that a check runs, the few that an export holds.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use crate::check::{self, covering};
use crate::exercise::{
    BoxError, Exercise, Expected, FailsWith, Message, Models, Outcome, TestCase, WrongPrograms,
    random,
};
use crate::language::SourceFile;

/// The examples included, so that each test can be worth a whole point out of 100.
pub const MOST_TESTS: usize = 100;
/// The other examples become secret tests.
const MOST_SAMPLES: usize = 4;
/// This many answers are worked out a second time.
const CONFIRMED_TESTS: usize = 16;
/// Chances given to a model that no case is sure to catch.
const CHANCES: usize = 3;
/// Random cases, for the mistakes that nobody has thought of.
const RANDOM_CASES: usize = 10;

pub struct Selection {
    pub examples: Vec<Solved>,
    /// Smallest first, so that a judge's first failure is easy to read, except that the case that
    /// catches the most mistakes is last.
    pub secrets: Vec<Solved>,
    pub mistakes_caught: usize,
    /// Those of a teacher's wrong programs whose verdict on these tests is the same on any judge.
    pub wrong_solutions: Vec<(FailsWith, SourceFile)>,
}

/// A case and its right output.
#[derive(Clone)]
pub struct Solved {
    pub case: TestCase,
    pub expected: Expected,
}

/// With the examples, there are at most `most_tests`.
pub fn select(
    exercise: &dyn Exercise,
    seed: u64,
    most_tests: usize,
) -> Result<Selection, BoxError> {
    let mut pool = check::accepted_suite(exercise, seed, check::DEFAULT_CASES, &[])?;
    let edge_cases = exercise.inputs().edge_cases().into_iter();
    pool.extend(edge_cases.filter(|case| !pool.contains(case)).collect_vec());
    let shuffled = without_halves(exercise, solve(exercise, pool)?)?;
    let mut by_size = shuffled.clone();
    by_size.sort_by_cached_key(|test| exercise.inputs().size(&test.case));

    // In order of importance, since a full set takes no more.
    let mut set = TestSet { exercise, tests: Vec::new(), most: most_tests };
    let given = solve(exercise, exercise.inputs().examples())?;
    set.extend(given.iter().take(MOST_SAMPLES));
    let examples = set.tests.clone();
    set.extend(by_size.first());
    set.add_largest(&by_size);
    let edges = solve(exercise, covering(exercise, &cases_of(&by_size), MOST_TESTS))?;
    set.add_new_facts(&edges);
    if let Some(models) = exercise.models() {
        (0..models.mistakes().len()).for_each(|model| set.catch(models, model, &by_size));
    }
    if let Some(programs) = exercise.wrong_programs() {
        set.catch_programs(programs, &by_size)?;
    }
    set.extend(&given);
    set.extend(&without_halves(exercise, solve(exercise, exercise.inputs().key_cases())?)?);
    set.add_every_output_if_all_fit(&shuffled);
    set.extend(&edges);
    let random = random::draw(seed, RANDOM_CASES, |rng| exercise.inputs().random(rng));
    set.extend(&without_halves(exercise, solve(exercise, random)?)?);
    if edges.is_empty() {
        // Without steps, nothing tells which cases matter, so as many as fit are taken.
        set.extend(&shuffled);
    }

    let chosen = cases_of(&set.tests);
    exercise.answer_key().confirm(&chosen[..chosen.len().min(CONFIRMED_TESTS)])?;
    let caught: BTreeSet<_> = set.tests.iter().flat_map(|test| test.catches(exercise)).collect();
    let (programs_caught, wrong_solutions) = set.wrong_solutions(&chosen)?;
    let mut secrets = set.tests.split_off(examples.len());
    if secrets.is_empty() {
        // Only secret tests earn points.
        secrets.clone_from(&examples);
    }
    sort_secrets(exercise, &mut secrets);
    let mistakes_caught = caught.len() + programs_caught;
    Ok(Selection { examples, secrets, mistakes_caught, wrong_solutions })
}

/// Into the order of [`Selection::secrets`].
fn sort_secrets(exercise: &dyn Exercise, secrets: &mut [Solved]) {
    secrets.sort_by_cached_key(|test| exercise.inputs().size(&test.case));
    let mistakes_caught = |&at: &usize| secrets[at].catches(exercise).len();
    if let Some(strongest) = (0..secrets.len()).rev().max_by_key(mistakes_caught) {
        secrets[strongest..].rotate_left(1);
    }
}

fn cases_of(tests: &[Solved]) -> Vec<TestCase> {
    tests.iter().map(|test| test.case.clone()).collect()
}

/// Without the cases that the exercise refuses, or has no answer for.
fn solve(exercise: &dyn Exercise, mut cases: Vec<TestCase>) -> Result<Vec<Solved>, BoxError> {
    cases.retain(|case| exercise.answer_key().has_answer(case));
    let both = exercise.expected(&cases)?.into_iter().zip(cases);
    Ok(both.filter_map(|(expected, case)| Some(Solved { case, expected: expected? })).collect())
}

/// Another judge knows one answer for a test, and would fail a language that rounds the other way.
fn without_halves(exercise: &dyn Exercise, tests: Vec<Solved>) -> Result<Vec<Solved>, BoxError> {
    let mut kept = Vec::new();
    for test in tests {
        kept.extend(exercise.answer_key().roundings(&test.case)?.is_empty().then_some(test));
    }
    Ok(kept)
}

impl Solved {
    /// `None` where that depends on the program's language or its details.
    fn is_passed_by(&self, models: &dyn Models, model: usize) -> Option<bool> {
        models.predict(&[model], &self.case).is_right(&self.expected)
    }

    /// The ids of the mistakes that are sure to show.
    fn catches<'a>(&self, exercise: &'a dyn Exercise) -> BTreeSet<&'a str> {
        let Some(models) = exercise.models() else { return BTreeSet::new() };
        let mistakes = models.mistakes().into_iter().enumerate();
        let caught = mistakes.filter(|&(model, _)| self.is_passed_by(models, model) == Some(false));
        caught.map(|(_, mistake)| &*mistake.id).collect()
    }

    fn facts(&self, exercise: &dyn Exercise) -> Vec<&'static str> {
        exercise.narrate(&self.case).steps.into_iter().flat_map(|step| step.facts).collect()
    }
}

/// Different cases, at most `most`.
struct TestSet<'a> {
    exercise: &'a dyn Exercise,
    tests: Vec<Solved>,
    most: usize,
}

impl TestSet<'_> {
    fn extend<'t>(&mut self, tests: impl IntoIterator<Item = &'t Solved>) {
        for new in tests {
            if self.tests.len() < self.most && self.tests.iter().all(|test| test.case != new.case) {
                self.tests.push(new.clone());
            }
        }
    }

    /// Adds the first of `candidates` that is the largest, by each of the exercise's measures.
    fn add_largest(&mut self, candidates: &[Solved]) {
        let exercise = self.exercise;
        let measures = |test: &Solved| exercise.inputs().measures(&test.case);
        for way in 0..candidates.first().map_or(0, |test| measures(test).len()) {
            self.extend(candidates.iter().rev().max_by_key(|test| measures(test)[way]));
        }
    }

    fn add_new_facts(&mut self, candidates: &[Solved]) {
        let mut shown: HashSet<_> =
            self.tests.iter().flat_map(|test| test.facts(self.exercise)).collect();
        for test in candidates {
            let before = shown.len();
            shown.extend(test.facts(self.exercise));
            if shown.len() > before {
                self.extend([test]);
            }
        }
    }

    /// Adds the first of `candidates` that is sure to fail `model`, unless the set has such a case.
    fn catch(&mut self, models: &dyn Models, model: usize, candidates: &[Solved]) {
        if self.tests.iter().any(|test| test.is_passed_by(models, model) == Some(false)) {
            return;
        }
        let mut chances = Vec::new();
        for test in candidates {
            match test.is_passed_by(models, model) {
                Some(false) => return self.extend([test]),
                None => chances.push(test),
                Some(true) => {}
            }
        }
        // Spread over the sizes, since the smallest cases are much alike.
        let stride = chances.len().div_ceil(CHANCES).max(1);
        self.extend(chances.into_iter().step_by(stride));
    }

    /// Adds the first of `candidates` that each program fails.
    fn catch_programs(
        &mut self,
        programs: &dyn WrongPrograms,
        candidates: &[Solved],
    ) -> Result<(), BoxError> {
        let cases = cases_of(candidates);
        for number in 0..programs.mistakes().len() {
            let outcomes = programs.outcomes(number, &cases)?;
            let first = outcomes.iter().position(|it| !matches!(it, None | Some(Outcome::Passes)));
            self.extend(first.map(|at| &candidates[at]));
        }
        Ok(())
    }

    /// How many of a teacher's wrong programs fail a test, and those with a sure verdict.
    fn wrong_solutions(
        &self,
        cases: &[TestCase],
    ) -> Result<(usize, Vec<(FailsWith, SourceFile)>), BoxError> {
        let (mut caught, mut solutions) = (0, Vec::new());
        let Some(programs) = self.exercise.wrong_programs() else { return Ok((caught, solutions)) };
        for number in 0..programs.mistakes().len() {
            let mut verdicts = Vec::new();
            for (test, outcome) in self.tests.iter().zip(programs.outcomes(number, cases)?) {
                let answer = Message::lines(&test.expected);
                verdicts.push(match outcome {
                    Some(Outcome::Passes) => continue,
                    Some(Outcome::Crashes) => Some(FailsWith::Crash),
                    // Another judge may overlook spaces, and has other limits.
                    Some(Outcome::Prints(text))
                        if !text.split_whitespace().eq(answer.split_whitespace()) =>
                    {
                        Some(FailsWith::WrongAnswer)
                    }
                    _ => None,
                });
            }
            verdicts.dedup();
            caught += usize::from(!verdicts.is_empty());
            if let ([Some(verdict)], Some(file)) = (&verdicts[..], programs.source(number)) {
                solutions.push((*verdict, file.clone()));
            }
        }
        Ok((caught, solutions))
    }

    /// An exercise with few enough different outputs is tested on each of them.
    fn add_every_output_if_all_fit(&mut self, candidates: &[Solved]) {
        let text = |test: &Solved| Message::lines(&test.expected);
        let mut seen: HashSet<String> = self.tests.iter().map(text).collect();
        let missing = candidates.iter().filter(|test| seen.insert(text(test))).collect_vec();
        if self.tests.len() + missing.len() <= self.most {
            self.extend(missing);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameId;

    fn is_as_strong_as_a_check(game: &dyn Exercise, seed: u64, most_tests: usize) {
        let Selection { examples, secrets, .. } = select(game, seed, most_tests).unwrap();
        let tests = [examples, secrets].concat();
        let checked =
            solve(game, check::suite(game, seed, check::DEFAULT_CASES, Vec::new())).unwrap();
        assert!(tests.len() <= most_tests);
        assert_eq!(
            tests.iter().map(|test| test.case.input()).collect::<HashSet<_>>().len(),
            tests.len()
        );
        for Solved { case, expected } in &tests {
            assert_eq!(&game.parse(case.input()).unwrap(), case);
            // The interactor relies on one line for each reply, and one more.
            assert!(game.replies(case).is_none_or(|replies| expected.len() == replies + 1));
        }
        for way in 0..game.inputs().measures(&tests[0].case).len() {
            let largest = |tests: &[Solved]| {
                tests.iter().map(|test| game.inputs().measures(&test.case)[way]).max()
            };
            assert!(largest(&tests) >= largest(&checked));
        }
        let shown: HashSet<_> = tests.iter().flat_map(|test| test.facts(game)).collect();
        for fact in checked.iter().flat_map(|test| test.facts(game)) {
            assert!(shown.contains(fact), "no test shows: {fact}");
        }
        let models = game.models().unwrap();
        for (model, mistake) in models.mistakes().into_iter().enumerate() {
            let gives = |tests: &[Solved], verdict| {
                tests.iter().any(|test| test.is_passed_by(models, model) == verdict)
            };
            if !gives(&tests, Some(false)) {
                assert!(!gives(&checked, Some(false)), "only a check catches {}", mistake.id);
                assert!(gives(&tests, None), "no test can catch {}", mistake.id);
            }
        }
    }

    #[test]
    fn an_export_catches_what_a_check_catches() {
        for game in GameId::ALL.map(GameId::exercise) {
            for seed in [0, u64::MAX] {
                is_as_strong_as_a_check(game, seed, MOST_TESTS);
            }
        }
        // What ZeroJudge has time for.
        is_as_strong_as_a_check(GameId::Memory.exercise(), 0, 40);
        is_as_strong_as_a_check(GameId::Rps.exercise(), 0, 40);
    }
}
