//! An opponent who learns, after the idea of Dan Egnor's Iocaine Powder.
//!
//! Predictors guess both sides' next signs, from their frequency or from what followed the same
//! history before. Each guess is second-guessed: the player may see it coming, or see that coming.
//! The opponent follows whichever of these strategies has lately done best, and throws at random
//! while none is doing well.

use std::collections::HashMap;

use super::throw::{Throw, random_sign};
use crate::exercise::random::Rng;
use crate::games::rps::rules::Sign;
use crate::play::entry::GameResult;

/// The rounds that the frequency predictors count over.
const WINDOWS: [usize; 3] = [5, 20, 100];
/// The rounds that the history predictors must find again.
const DEPTHS: [usize; 4] = [1, 2, 3, 6];
/// A prediction is of two signs, and each has three answers.
const STRATEGIES_A_PREDICTOR: usize = 6;
/// What is left of a strategy's merit after each round.
const MEMORY: f64 = 0.9;
/// A single lucky guess is not enough to leave random play for.
const LEAST_MERIT: f64 = 1.5;

/// Whose signs a history predictor looks at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Lens {
    Player,
    Opponent,
    Both,
}

/// The latest rounds, as one history predictor sees them.
type Context = Vec<(Option<Sign>, Option<Sign>)>;

pub struct Adaptive {
    rng: Rng,
    past: Vec<Throw>,
    /// The round that last followed each context.
    followers: HashMap<Context, Throw>,
    /// What each strategy would throw now, and how well it has done.
    proposals: Vec<Option<Sign>>,
    merits: Vec<f64>,
    next: Sign,
}

impl Adaptive {
    pub fn new(mut rng: Rng) -> Self {
        let next = random_sign(&mut rng);
        let (past, followers, proposals, merits) = Default::default();
        Self { rng, past, followers, proposals, merits, next }
    }

    /// The throw for the coming round, which was fixed when the last one ended.
    pub fn sign(&self) -> Sign {
        self.next
    }

    pub fn observe(&mut self, player: Sign) {
        self.merits.resize(self.proposals.len(), 0.0);
        for (merit, proposal) in self.merits.iter_mut().zip(&self.proposals) {
            *merit *= MEMORY;
            match proposal.map(|opponent| Throw { player, opponent }.outcome()) {
                Some(GameResult::Lost) => *merit += 1.0,
                Some(GameResult::Won) => *merit -= 1.0,
                Some(GameResult::Drew) | None => {}
            }
        }
        let throw = Throw { player, opponent: self.next };
        self.followers.extend(contexts(&self.past).flatten().map(|context| (context, throw)));
        self.past.push(throw);
        self.proposals = self.predictions().flat_map(strategies).collect();

        let rated = self.proposals.iter().zip(&self.merits);
        let ready = rated.filter_map(|(sign, &merit)| Some(((*sign)?, merit)));
        let good = ready.filter(|&(_, merit)| merit >= LEAST_MERIT);
        let best = good.max_by(|one, other| one.1.total_cmp(&other.1));
        self.next = best.map_or_else(|| random_sign(&mut self.rng), |(sign, _)| sign);
    }

    fn predictions(&self) -> impl Iterator<Item = Option<Throw>> {
        let by_frequency = WINDOWS.into_iter().map(|window| {
            let recent = &self.past[self.past.len().saturating_sub(window)..];
            let commonest = |side: fn(&Throw) -> Sign| {
                let times =
                    |&sign: &Sign| recent.iter().filter(|throw| side(throw) == sign).count();
                Sign::ALL.into_iter().max_by_key(times)
            };
            Some(Throw {
                player: commonest(|throw| throw.player)?,
                opponent: commonest(|throw| throw.opponent)?,
            })
        });
        by_frequency
            .chain(contexts(&self.past).map(|context| self.followers.get(&context?).copied()))
    }
}

/// The context of each history predictor, once there have been enough rounds.
fn contexts(past: &[Throw]) -> impl Iterator<Item = Option<Context>> {
    [Lens::Player, Lens::Opponent, Lens::Both].into_iter().flat_map(move |lens| {
        DEPTHS.into_iter().map(move |depth| {
            let seen = |throw: &Throw| {
                (
                    (lens != Lens::Opponent).then_some(throw.player),
                    (lens != Lens::Player).then_some(throw.opponent),
                )
            };
            Some(past[past.len().checked_sub(depth)?..].iter().map(seen).collect())
        })
    })
}

/// Beat the player's predicted sign, or the sign with which she would beat ours; and for each,
/// suppose that she is one or two steps ahead.
fn strategies(prediction: Option<Throw>) -> [Option<Sign>; STRATEGIES_A_PREDICTOR] {
    std::array::from_fn(|strategy| {
        let Throw { player, opponent } = prediction?;
        let expected = if strategy < 3 { player } else { opponent.beaten_by() };
        Some((0..=strategy % 3).fold(expected, |sign, _| sign.beaten_by()))
    })
}
