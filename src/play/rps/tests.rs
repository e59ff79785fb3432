//! The rock-paper-scissors screen, and the adaptive opponent against simple players.

use insta::assert_snapshot;

use super::throw::{Throw, random_sign};
use super::*;
use crate::exercise::random::seeded;
use crate::games::rps::rules::Opponent;
use crate::play::GameScreen;
use crate::play::testing::Harness;

const ROUNDS: u32 = 1000;
const SEEDS: u64 = 10;

/// The adaptive opponent's wins and losses in each of several long matches against `player`, who
/// sees the rounds so far and has dice of her own.
fn measure(name: &str, player: impl Fn(&[Throw], &mut Rng) -> Sign) -> Vec<Score> {
    let scores: Vec<_> = (0..SEEDS)
        .map(|seed| {
            let mut bout =
                Bout::deal(Settings::Match { wins: ROUNDS, style: Style::Adaptive }, seeded(seed));
            let mut dice = seeded(SEEDS + seed);
            (0..ROUNDS).for_each(|_| bout.throw(player(bout.throws(), &mut dice)));
            let Score { won, lost, tied } = Score::of(bout.throws());
            Score { won: lost, lost: won, tied }
        })
        .collect();
    let share = |rounds: fn(&Score) -> u32| {
        100.0 * f64::from(scores.iter().map(rounds).sum::<u32>()) / f64::from(ROUNDS) / SEEDS as f64
    };
    let worst = scores.iter().map(|score| score.won).min().unwrap();
    println!(
        "{name}: won {:.1}%, lost {:.1}%, fewest wins {worst}",
        share(|score| score.won),
        share(|score| score.lost)
    );
    scores
}

fn assert_routed(name: &str, player: impl Fn(&[Throw]) -> Sign) {
    let scores = measure(name, |past, _| player(past));
    assert!(scores.iter().all(|score| score.won >= ROUNDS * 9 / 10), "{name}: {scores:?}");
}

fn opponents_last(past: &[Throw]) -> Sign {
    past.last().map_or(Sign::Rock, |throw| throw.opponent)
}

#[test]
fn the_adaptive_opponent_routs_predictable_players() {
    assert_routed("constant", |_| Sign::Rock);
    assert_routed("cyclic", |past| Sign::ALL[past.len() % 3]);
    assert_routed("cycle of five", |past| Sign::ALL[[0, 0, 2, 1, 2][past.len() % 5]]);
    assert_routed("copying", opponents_last);
    assert_routed("beating the last throw", |past| opponents_last(past).beaten_by());
    assert_routed("the exercise's rule", |past| {
        let mut rule = Opponent::new(Sign::Rock);
        past[past.len().saturating_sub(2)..].iter().for_each(|throw| rule.observe(throw.opponent));
        rule.sign()
    });
}

#[test]
fn the_adaptive_opponent_breaks_even_with_a_random_player() {
    let scores = measure("random", |_, dice| random_sign(dice));
    let lead: i64 = scores.iter().map(|score| i64::from(score.won) - i64::from(score.lost)).sum();
    // Three standard deviations of the lead over 10,000 fair rounds.
    assert!(lead.abs() < 245, "{lead}");
}

#[test]
fn the_adaptive_opponent_does_not_see_the_current_throw() {
    for rounds in 0..30 {
        let answers = Sign::ALL.map(|last| {
            let mut bout =
                Bout::deal(Settings::Match { wins: 99, style: Style::Adaptive }, seeded(1));
            (0..rounds).for_each(|round| bout.throw(Sign::ALL[round / 2 % 3]));
            bout.throw(last);
            bout.throws()[rounds].opponent
        });
        assert_eq!(answers, [answers[0]; 3]);
    }
}

#[test]
fn ten_ties_are_a_draw_and_the_rule_can_be_revealed() {
    let mut harness = Harness::new(GameScreen::<Rps>::new(Settings::Exercise, 1));
    harness.type_text("rrppssrrpp", 1000);
    harness.find("9 of 10");
    harness.wait(1000);
    assert_snapshot!("draw", harness.shown());
    harness.assert_fits_any_size("A draw in round 10");
    harness.type_text("?", 0);
    harness.find("copies your last sign");
}

#[test]
fn a_match_goes_to_its_number_of_wins() {
    let settings = Settings::Match { wins: 3, style: Style::Rule };
    let mut harness = Harness::new(GameScreen::<Rps>::new(settings, 1));
    harness.type_text("xPs", 1000);
    harness.wait(1000);
    assert_snapshot!("match", harness.shown());
    harness.assert_fits_any_size("Scissors cut paper");
    harness.type_text("rrrr", 1000);
    harness.find("You win the match, 3–0 in 3 rounds");
    assert_eq!(harness.entries().len(), 1);
}
