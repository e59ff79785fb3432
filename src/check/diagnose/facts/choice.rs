//! Picks the fact, or the two, that best tell the failing tests from the others.

use itertools::Itertools;

use super::candidates::USUAL;
use super::reading::Reading;
use crate::check::condition::{About, Clue, Fact, Pick, Term, Test};

/// A clue must rule out at least this many tests.
pub const LEAST_SPARED: usize = 3;
/// The worst score that is worth saying. A plain fact then rules out over a third of the other tests.
const WORST_SCORE: f64 = 0.65;
/// Added to each share, so that a fact that is simple beats one that is only a little sharper.
const SLACK: f64 = 0.02;
/// How much more two facts weigh together than apart.
const OF_TWO: f64 = 1.2;
/// How likely it may be that as many random tests all have one fact, and two.
const CHANCE: [f64; 2] = [1e-4, 1e-7];
/// With this many other tests, two facts may be joined, and one that none of those tests has counts
/// even for a single failure.
const ENOUGH_OTHERS: usize = 20;
/// Facts that are tried as the first of two.
const MOST_FIRSTS: usize = 24;

pub struct Sample<'r> {
    /// All that are known, the shortest first.
    pub failed: Vec<&'r Reading>,
    pub others: Vec<&'r Reading>,
    /// How many failures the suite has, which `others` are from.
    pub failures: usize,
    /// Whether similar inputs can be tried. If not, any one test has some odd fact that no other has.
    pub can_vary: bool,
}

/// A fact, and in which of the other tests it holds.
struct Rated<'f> {
    fact: &'f Fact,
    weight: f64,
    holds: Vec<bool>,
    left: usize,
}

impl Sample<'_> {
    pub fn best(&self, candidates: &[(Fact, f64)]) -> Option<Clue> {
        let mut shared = self.holding_in(&self.failed, candidates);
        let alone =
            |it: &Rated| Some((self.score(it.left, &[it])?, Clue::All(vec![it.fact.clone()])));
        let mut scored = shared.iter().filter_map(alone).collect_vec();
        // Two facts cannot beat one that is nearly exact.
        let has_exact_one = scored.iter().any(|(score, _)| *score <= 2.0 * OF_TWO * SLACK);
        if !has_exact_one && self.others.len() >= ENOUGH_OTHERS {
            shared.retain(|it| it.left < self.others.len());
            shared.sort_by(|one, other| one.rank().total_cmp(&other.rank()));
            scored.extend(self.conjunctions(&shared));
            scored.extend(self.disjunctions(candidates));
        }
        scored.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, clue)| clue)
    }

    fn holding_in<'f>(&self, tests: &[&Reading], candidates: &'f [(Fact, f64)]) -> Vec<Rated<'f>> {
        let shared = candidates.iter().filter(|(fact, _)| tests.iter().all(|it| it.has(fact)));
        shared.map(|it| self.rated(it)).collect()
    }

    fn rated<'f>(&self, (fact, weight): &'f (Fact, f64)) -> Rated<'f> {
        let holds = self.others.iter().map(|it| it.has(fact)).collect_vec();
        Rated { fact, weight: *weight, left: holds.iter().filter(|&&it| it).count(), holds }
    }

    fn conjunctions(&self, shared: &[Rated]) -> Vec<(f64, Clue)> {
        let mut scored = Vec::new();
        for (at, one) in shared.iter().enumerate().take(MOST_FIRSTS) {
            for other in &shared[at + 1..] {
                let left = one.holds.iter().zip(&other.holds).filter(|(a, b)| **a && **b).count();
                let clue = || Clue::All(vec![one.fact.clone(), other.fact.clone()]);
                scored.extend(self.score(left, &[one, other]).map(|score| (score, clue())));
            }
        }
        scored
    }

    /// For two faults, or one that shows at both ends. Most tests with either fact must fail, or
    /// the second would be whatever a few leftover failures happen to share.
    fn disjunctions(&self, candidates: &[(Fact, f64)]) -> Vec<(f64, Clue)> {
        let Some(&smallest) = self.failed.first() else { return Vec::new() };
        let most_left =
            |weight: f64| self.others.len() as f64 * WORST_SCORE / OF_TWO / (weight + 1.0);
        let is_sharp = |(fact, weight): &&(Fact, f64)| {
            let mut holding = self.others.iter().filter(|it| it.has(fact));
            smallest.has(fact) && holding.nth(most_left(*weight) as usize).is_none()
        };
        let lacking = |fact| self.failed.iter().copied().filter(|it| !it.has(fact)).collect_vec();
        let firsts = candidates.iter().filter(is_sharp).map(|it| (self.rated(it), lacking(&it.0)));
        let firsts = firsts
            .filter(|(it, rest)| !rest.is_empty() && 2 * it.left < self.failed.len() - rest.len())
            .sorted_by(|one, other| one.0.rank().total_cmp(&other.0.rank()));
        let mut scored = Vec::new();
        for (one, rest) in firsts.unique_by(|(it, rest)| (it.left, rest.len())).take(MOST_FIRSTS) {
            for other in self.holding_in(&rest, candidates) {
                let left = one.holds.iter().zip(&other.holds).filter(|(a, b)| **a || **b).count();
                let is_one_value = matches!(
                    other.fact.about,
                    About::Value(Term { pick: Pick::Only | Pick::Count, .. }, Test::Equals(_))
                );
                let is_sharp =
                    2 * other.left < rest.len() && (rest.len() >= LEAST_SPARED || is_one_value);
                let score = self.score(left, &[&one, &other]).filter(|_| is_sharp);
                let clue = || Clue::Either([one.fact.clone(), other.fact.clone()]);
                scored.extend(score.map(|score| (score, clue())));
            }
        }
        scored
    }

    /// For facts that also hold in `left` of the other tests. The lowest is the best, and there is
    /// none if they say too little, or may hold by chance.
    fn score(&self, left: usize, facts: &[&Rated]) -> Option<f64> {
        let (others, is_one) = (self.others.len(), facts.len() == 1);
        let weight =
            facts.iter().map(|it| it.weight).sum::<f64>() * if is_one { 1.0 } else { OF_TWO };
        let score = (left as f64 / others as f64 + SLACK) * weight;
        let chance = || {
            let steps = (1..=self.failures).map(|it| (left + it) as f64 / (others + it) as f64);
            steps.product::<f64>()
        };
        let is_exact =
            is_one && left == 0 && others >= ENOUGH_OTHERS && (self.can_vary || weight <= USUAL);
        let is_telling = score <= WORST_SCORE && others - left >= LEAST_SPARED;
        (is_telling && (is_exact || chance() <= CHANCE[facts.len() - 1])).then_some(score)
    }
}

impl Rated<'_> {
    fn rank(&self) -> f64 {
        (self.left as f64 / self.holds.len() as f64 + SLACK) * self.weight
    }
}
