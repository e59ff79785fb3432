//! The games of rock-paper-scissors that a check plays. A blind game of ten rounds is a draw once in
//! 59,049, so games are built from the ties that lead to each outcome.

use itertools::iproduct;
use rand::RngExt;

use super::protocol::{MAX_ROUNDS, Record};
use super::rules::{Opponent, Sign};
use crate::exercise::random::{Rng, pick};

const LONGEST: usize = MAX_ROUNDS as usize;

/// The one game of `rounds` ties that opens with `first`, followed by `rest`.
pub fn after_ties(first: Sign, rounds: usize, rest: impl IntoIterator<Item = Sign>) -> Record {
    let mut opponent = Opponent::new(first);
    let ties = std::iter::repeat_with(|| {
        let sign = opponent.sign();
        opponent.observe(sign);
        sign
    });
    Record { first, signs: ties.take(rounds).chain(rest).collect() }
}

/// Every game of up to `rounds` rounds.
fn every_game(rounds: u32) -> impl Iterator<Item = Record> {
    (1..=rounds).flat_map(|length| {
        (0..3_usize.pow(length + 1)).map(move |number| {
            let digit = |place| Sign::ALL[number / 3_usize.pow(place) % 3];
            Record { first: digit(length), signs: (0..length).rev().map(digit).collect() }
        })
    })
}

/// All 90 outcomes, with each of the `tails` that fits after the deciding round.
fn every_outcome(tails: impl Fn(usize) -> Vec<Vec<Sign>>) -> Vec<Record> {
    let mut games = Vec::new();
    for (first, ties, sign) in iproduct!(Sign::ALL, 0..LONGEST, Sign::ALL) {
        let game = after_ties(first, ties, [sign]);
        if game != after_ties(first, ties + 1, []) {
            for tail in tails(games.len()) {
                let signs = game.signs.iter().copied().chain(tail).take(LONGEST).collect();
                games.push(Record { first, signs });
            }
        }
        games.push(game);
    }
    games
}

pub fn edge_cases() -> Vec<Record> {
    let tails = |turn: usize| {
        let mixed = Sign::ALL.into_iter().cycle().skip(turn / 5).take(LONGEST).collect();
        vec![vec![Sign::Rock], vec![Sign::Scissors], vec![Sign::Paper], mixed]
    };
    every_game(3).chain(every_outcome(tails)).collect()
}

pub fn small() -> Vec<Record> {
    every_game(4).collect()
}

pub fn random(rng: &mut Rng) -> Record {
    let rounds = rng.random_range(1..=LONGEST);
    let ties = rng.random_range(0..=rounds);
    let first = pick(rng, &Sign::ALL);
    after_ties(first, ties, (ties..rounds).map(|_| pick(rng, &Sign::ALL)))
}
