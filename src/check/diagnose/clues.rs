//! What the failing steps have in common that the right ones lack.

use std::collections::HashMap;
use std::fmt;
use std::rc::Rc;

use crate::check::coverage::Facts;
use crate::check::trial::Trial;
use crate::games::Checkable;

const LEAST_FAILURES: usize = 3;
const MOST_CONDITIONS: usize = 3;

/// The facts at a step in the low half, and those at any earlier step of its game in the high half.
type Conditions = u128;

/// The steps of a suite, up to the first wrong one in each game.
pub struct Steps<G: Checkable> {
    facts: Facts,
    /// How many right steps there were under each set of conditions.
    right: HashMap<Conditions, usize>,
    wrong: HashMap<G::Record, Conditions>,
    unit: &'static str,
}

impl<G: Checkable> Steps<G> {
    /// Unless `is_output_flushed`, nobody can tell at which step a program died. Then each whole
    /// game counts as one step.
    pub fn of(played: &[Rc<Trial<G>>], is_output_flushed: bool) -> Self {
        let by_game = !is_output_flushed && played.iter().any(|trial| trial.may_have_lost_output());
        let unit = if by_game { "game" } else { "step" };
        let mut all =
            Self { facts: Facts::default(), right: HashMap::new(), wrong: HashMap::new(), unit };
        for trial in played {
            let steps = G::narrate(&trial.record).steps;
            let mut bits =
                Vec::from_iter(steps.iter().map(|step| Conditions::from(all.facts.bits(step))));
            if by_game {
                bits = vec![bits.iter().fold(0, |all, bits| all | bits)];
            } else if trial.failed() {
                bits.truncate(trial.first_wrong_step(&steps) + 1);
            }
            let mut earlier = 0;
            for bits in &mut bits {
                (*bits, earlier) = (*bits | earlier << Facts::MOST, earlier | *bits);
            }
            if let Some(wrong) = bits.pop_if(|_| trial.failed()) {
                all.wrong.insert(trial.record.clone(), wrong);
            }
            bits.into_iter().for_each(|right| *all.right.entry(right).or_default() += 1);
        }
        all
    }

    /// Whether one clue points at both sets of failures about as sharply as each one's own does.
    pub fn share_a_clue(&self, one: &[Rc<Trial<G>>], other: &[Rc<Trial<G>>]) -> bool {
        let apart: usize =
            [one, other].iter().filter_map(|failed| self.clue(failed)).map(|clue| clue.right).sum();
        self.clue(&[one, other].concat()).is_some_and(|clue| {
            clue.right < clue.wrong && clue.right <= 2 * apart + clue.wrong / 20
        })
    }

    /// The fewest conditions that hold at every wrong step of `failed` and at the fewest right ones.
    pub fn clue(&self, failed: &[Rc<Trial<G>>]) -> Option<Clue> {
        let shared = failed
            .iter()
            .filter_map(|trial| self.wrong.get(&trial.record))
            .fold(!0, |all, bits| all & bits);
        let options = || (0..Conditions::BITS as usize).filter(|bit| shared >> bit & 1 == 1);
        let right_under = |chosen: &[usize]| -> usize {
            let holds = |bits: Conditions| chosen.iter().all(|bit| bits >> bit & 1 == 1);
            self.right.iter().filter(|&(&bits, _)| holds(bits)).map(|(_, count)| count).sum()
        };
        let all_right = right_under(&[]);
        let (mut chosen, mut right) = (Vec::new(), all_right);
        while chosen.len() < MOST_CONDITIONS && right > 0 {
            let (fewer, bit) =
                options().map(|bit| (right_under(&[&chosen[..], &[bit]].concat()), bit)).min()?;
            // A condition that rules out little is chance, and would mislead.
            if fewer * 2 > right {
                break;
            }
            chosen.push(bit);
            right = fewer;
        }
        let conditions =
            Vec::from_iter(chosen.iter().map(|&bit| match bit.checked_sub(Facts::MOST) {
                None => self.facts.text(bit).to_owned(),
                Some(fact) => format!("at an earlier step {}", self.facts.text(fact)),
            }));
        let clue = Clue { conditions, wrong: failed.len(), right, all_right, unit: self.unit };
        (failed.len() >= LEAST_FAILURES && !chosen.is_empty()).then_some(clue)
    }
}

pub struct Clue {
    conditions: Vec<String>,
    wrong: usize,
    right: usize,
    all_right: usize,
    unit: &'static str,
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wrong, right, all_right, unit, .. } = self;
        let conditions = self.conditions.join(", and ");
        write!(
            f,
            "It fails only when {conditions}: {wrong} of {wrong} failing {unit}s, and {right} of {all_right} right ones."
        )
    }
}
