//! The facts that hold at games' steps, as bits, and a few games that between them show the most.

use crate::games::{Exercise, Step};

/// Numbers facts as they are met.
#[derive(Default)]
pub struct Facts(Vec<&'static str>);

impl Facts {
    pub const MOST: usize = u64::BITS as usize;

    pub fn bits(&mut self, step: &Step) -> u64 {
        step.facts.iter().fold(0, |bits, &fact| {
            let known = self.0.iter().position(|&known| known == fact);
            let number = known.unwrap_or_else(|| {
                self.0.push(fact);
                self.0.len() - 1
            });
            bits | 1 << number
        })
    }

    pub fn text(&self, number: usize) -> &'static str {
        self.0[number]
    }
}

/// For each fact, the facts that held at the same step.
type Pairs = [u64; Facts::MOST];

/// At most `most` of `games`: first those that show every fact, then those that add the most pairs
/// of facts at one step. Of equally good games the earlier is taken.
pub fn covering<G: Exercise>(games: &[G::Record], most: usize) -> Vec<&G::Record> {
    let mut facts = Facts::default();
    let mut pairs_of = |game| {
        let mut pairs: Pairs = [0; _];
        for bits in G::narrate(game).steps.iter().map(|step| facts.bits(step)) {
            pairs
                .iter_mut()
                .enumerate()
                .filter(|(fact, _)| bits >> fact & 1 == 1)
                .for_each(|(_, with)| *with |= bits);
        }
        pairs
    };
    let candidates: Vec<_> = games.iter().map(|game| (game, pairs_of(game))).collect();
    let mut covered: Pairs = [0; _];
    let mut chosen = Vec::new();
    while chosen.len() < most {
        let gain = |pairs: &Pairs| {
            pairs.iter().zip(&covered).fold((0, 0), |(facts, pairs), (&with, &had)| {
                (facts + u32::from(with != 0 && had == 0), pairs + (with & !had).count_ones())
            })
        };
        let best = candidates.iter().rev().max_by_key(|(_, pairs)| gain(pairs));
        let Some((game, pairs)) = best.filter(|(_, pairs)| gain(pairs) != (0, 0)) else { break };
        covered.iter_mut().zip(pairs).for_each(|(had, with)| *had |= with);
        chosen.push(*game);
    }
    chosen
}
