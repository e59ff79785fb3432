//! What the failing steps have in common that the right ones lack.

use std::collections::HashMap;
use std::rc::Rc;

use super::clue_source::ClueSource;
use crate::check::condition::Condition;
use crate::check::coverage::Facts;
use crate::check::harness::Harness;
use crate::check::test_result::TestResult;
use crate::exercise::{Exercise, Step, TestCase};

const LEAST_FAILURES: usize = 3;
const MOST_CONDITIONS: usize = 3;

/// The facts at a step in the low half, and those at any earlier step of its case in the high half.
type Conditions = u128;

/// The steps of the cases that were run, up to the first wrong line in each.
pub struct Steps<'a> {
    exercise: &'a dyn Exercise,
    facts: Facts,
    /// How many of the harness's results it holds.
    added: usize,
    /// Otherwise nobody can tell at which step a program died.
    is_output_flushed: bool,
    /// How many right steps there were under each set of conditions.
    right: HashMap<Conditions, usize>,
    /// The steps of each case that passed.
    passed: Vec<Vec<Conditions>>,
    /// For each failed case, the steps at one of which it went wrong.
    suspects: HashMap<String, Vec<Conditions>>,
}

/// Conditions that hold together at a suspect step of each of some failed cases.
#[derive(Clone)]
pub struct StepClue {
    /// Single bits, the most telling first.
    conditions: Vec<Conditions>,
    /// At how many right steps they hold too.
    right: usize,
}

impl PartialEq for StepClue {
    fn eq(&self, other: &Self) -> bool {
        self.all() == other.all()
    }
}

impl StepClue {
    fn all(&self) -> Conditions {
        self.conditions.iter().fold(0, |all, condition| all | condition)
    }
}

/// Whether all `conditions` hold at one of `steps`.
fn hold_in(conditions: Conditions, steps: &[Conditions]) -> bool {
    steps.iter().any(|step| step & conditions == conditions)
}

impl<'a> Steps<'a> {
    pub fn of(harness: &Harness<'a>) -> Self {
        let (exercise, is_output_flushed) = (harness.exercise, harness.is_output_flushed());
        let (facts, right, passed, suspects) = Default::default();
        let mut steps =
            Self { exercise, facts, added: 0, is_output_flushed, right, passed, suspects };
        steps.add(harness.results());
        steps
    }

    fn add(&mut self, all: &[Rc<TestResult>]) {
        for result in &all[std::mem::replace(&mut self.added, all.len())..] {
            let steps = self.exercise.narrate(&result.case).steps;
            let mut conditions = self.conditions(&steps);
            if result.failed() {
                let Some(mut suspects) = result.steps_of_wrong_line(&steps) else { continue };
                if result.may_have_lost_output() && !self.is_output_flushed {
                    suspects = 0..=steps.len() - 1;
                }
                let input = result.case.input().to_owned();
                self.suspects.insert(input, conditions[suspects.clone()].to_vec());
                conditions.truncate(*suspects.start());
            } else {
                self.passed.push(conditions.clone());
            }
            for right in conditions {
                *self.right.entry(right).or_default() += 1;
            }
        }
    }

    /// What holds at each of a case's steps.
    fn conditions(&mut self, steps: &[Step]) -> Vec<Conditions> {
        let mut so_far: Conditions = 0;
        let with_earlier = |step| {
            let (now, earlier) = (Conditions::from(self.facts.bits(step)), so_far);
            so_far |= now;
            now | earlier << Facts::MOST
        };
        steps.iter().map(with_earlier).collect()
    }

    /// Whether one clue points at both sets of failures about as sharply as each one's own does.
    pub fn share_a_clue(&self, one: &[Rc<TestResult>], other: &[Rc<TestResult>]) -> bool {
        let apart: usize =
            [one, other].iter().filter_map(|failed| self.clue(failed)).map(|clue| clue.right).sum();
        let wrong = one.len() + other.len();
        self.clue(&[one, other].concat())
            .is_some_and(|clue| clue.right < wrong && clue.right <= 2 * apart + wrong / 20)
    }

    /// The fewest conditions that hold in all of `failed` and at the fewest right steps.
    fn clue(&self, failed: &[Rc<TestResult>]) -> Option<StepClue> {
        let suspects: Vec<_> =
            failed.iter().filter_map(|result| self.suspects.get(result.case.input())).collect();
        // "Earlier" means nothing unless it is known which step went wrong.
        let is_located = suspects.iter().all(|steps| steps.len() == 1);
        let bits = if is_located { 2 * Facts::MOST } else { Facts::MOST };
        let mut clue = StepClue { conditions: Vec::new(), right: self.right_under(0) };
        while clue.conditions.len() < MOST_CONDITIONS && clue.right > 0 {
            let chosen = clue.all();
            let (right, condition) = (0..bits)
                .map(|bit| 1 << bit)
                .filter(|condition| suspects.iter().all(|steps| hold_in(chosen | condition, steps)))
                .map(|condition| (self.right_under(chosen | condition), condition))
                .min()?;
            // A condition that rules out little is chance, and would mislead.
            if right * 2 > clue.right {
                break;
            }
            clue.conditions.push(condition);
            clue.right = right;
        }
        (failed.len() >= LEAST_FAILURES && !clue.conditions.is_empty()).then_some(clue)
    }

    /// Whether the clue tells cases apart. "It is round 1", say, holds in every case.
    fn is_telling(&self, clue: &StepClue) -> bool {
        let spared = self.passed.iter().filter(|steps| !hold_in(clue.all(), steps)).count();
        spared >= LEAST_FAILURES && 4 * spared >= self.passed.len()
    }

    fn right_under(&self, conditions: Conditions) -> usize {
        let holding = self.right.iter().filter(|&(step, _)| step & conditions == conditions);
        holding.map(|(_, count)| count).sum()
    }
}

impl ClueSource for Steps<'_> {
    type Clue = StepClue;
    const SEARCHED_CASES: usize = 16;

    fn best(&mut self, failed: &[Rc<TestResult>], all: &[Rc<TestResult>]) -> Option<StepClue> {
        self.add(all);
        self.clue(failed).filter(|clue| self.is_telling(clue))
    }

    fn parts(clue: &StepClue) -> usize {
        clue.conditions.len()
    }

    fn is_near_miss(&mut self, clue: &StepClue, part: usize, case: &TestCase) -> bool {
        let steps = self.conditions(&self.exercise.narrate(case).steps);
        !hold_in(clue.all(), &steps) && hold_in(clue.all() & !clue.conditions[part], &steps)
    }

    fn condition(&self, clue: &StepClue) -> Condition {
        let bits = clue.conditions.iter().map(|condition| condition.trailing_zeros() as usize);
        let (now, earlier): (Vec<_>, Vec<_>) = bits.partition(|&bit| bit < Facts::MOST);
        let texts =
            |bits: &[_]| bits.iter().map(|bit| self.facts.text(bit % Facts::MOST)).collect();
        Condition::Steps { now: texts(&now), earlier: texts(&earlier) }
    }
}
