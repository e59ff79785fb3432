//! The facts that hold at the steps of test cases, as bits, and a few cases that show the most.

use crate::exercise::{Exercise, Step, TestCase};

/// Numbers facts as they are met.
#[derive(Default)]
pub struct Facts(Vec<&'static str>);

impl Facts {
    /// Any more are left out, which can only cost a clue.
    pub const MOST: usize = u64::BITS as usize;

    pub fn bits(&mut self, step: &Step) -> u64 {
        let mut bits = 0;
        for fact in &step.facts {
            let number = self.0.iter().position(|known| known == fact).unwrap_or(self.0.len());
            if number == self.0.len() {
                self.0.push(fact);
            }
            bits |= 1_u64.checked_shl(number as u32).unwrap_or(0);
        }
        bits
    }

    pub fn text(&self, number: usize) -> &'static str {
        self.0[number]
    }
}

/// For each fact, the facts that held at the same step.
type Pairs = [u64; Facts::MOST];

/// At most `most` of `cases`: first those that show every fact, then those that add the most pairs
/// of facts at one step. Of equally good cases the earlier is taken.
pub fn covering(exercise: &dyn Exercise, cases: &[TestCase], most: usize) -> Vec<TestCase> {
    let mut facts = Facts::default();
    let pairs_of = |case| (case, pairs(&exercise.narrate(case).steps, &mut facts));
    let candidates: Vec<(&TestCase, Pairs)> = cases.iter().map(pairs_of).collect();
    let mut covered: Pairs = [0; _];
    let mut chosen = Vec::new();
    while chosen.len() < most
        && let Some((case, pairs)) = candidates.iter().rev().max_by_key(|it| gain(&it.1, &covered))
        && gain(pairs, &covered) != (0, 0)
    {
        covered.iter_mut().zip(pairs).for_each(|(had, with)| *had |= with);
        chosen.push((*case).clone());
    }
    chosen
}

fn pairs(steps: &[Step], facts: &mut Facts) -> Pairs {
    let mut pairs: Pairs = [0; _];
    for bits in steps.iter().map(|step| facts.bits(step)) {
        for fact in (0..Facts::MOST).filter(|fact| bits >> fact & 1 == 1) {
            pairs[fact] |= bits;
        }
    }
    pairs
}

/// How many new facts, and how many new pairs, there are in `pairs`.
fn gain(pairs: &Pairs, covered: &Pairs) -> (usize, u32) {
    let both = || pairs.iter().zip(covered);
    let new_facts = both().filter(|&(&with, &had)| with != 0 && had == 0).count();
    (new_facts, both().map(|(with, had)| (with & !had).count_ones()).sum())
}
