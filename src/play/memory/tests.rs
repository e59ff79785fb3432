//! The memory screen, its places and its par.

use insta::assert_snapshot;
use proptest::prelude::*;

use super::*;
use crate::exercise::random::seeded;
use crate::games::memory::rules::{Event, Game};
use crate::play::input::KeyCode;
use crate::play::testing::Harness;
use crate::play::{GameScreen, Replay};

const SEED: u64 = 11;

/// A game, and the indexes of its two hearts.
fn game(pairs: u8) -> (Harness, [usize; 2]) {
    let cards = deck::deal(pairs.into(), &mut seeded(SEED));
    let hearts: Vec<_> = (0..cards.len()).filter(|&index| cards[index] == "heart").collect();
    (Harness::new(GameScreen::<Memory>::new(Settings { pairs }, SEED)), [hearts[0], hearts[1]])
}

#[test]
fn a_miss_stays_up_until_the_next_card_is_turned() {
    let (mut harness, _) = game(8);
    for key in [KeyCode::Enter, KeyCode::Right, KeyCode::Char(' '), KeyCode::Down] {
        harness.press(key);
    }
    harness.wait(60_000);
    assert_snapshot!("miss", harness.shown());
    harness.press(KeyCode::Enter);
    assert!(!harness.shown().contains('✗'));
}

#[test]
fn cards_keep_their_place_when_a_pair_leaves() {
    let (mut harness, [one, other]) = game(8);
    let last_card = harness.find(" 15 ");
    harness.type_text(&format!("{one} {other} "), 100);
    harness.find("♥ ♥ ♥");
    harness.wait(1000);
    assert_eq!(harness.find(" 13 ─"), last_card);
    assert_snapshot!("pair_gone", harness.shown());
}

#[test]
fn a_typed_cheat_brings_a_pair_into_the_middle() {
    for cheat in ["3 3 ", "-1 0 ", "0 16 "] {
        let (mut harness, _) = game(8);
        harness.type_text(cheat, 100);
        harness.find("cards left 18");
        assert_eq!(harness.find("-1a").y, harness.find(" 8 ━").y + 1);
        harness.assert_fits_any_size("-1a");
    }
}

#[test]
fn pointing_never_cheats() {
    let (mut harness, _) = game(8);
    for pause in [50, 50, 2000] {
        harness.click(" 5 ");
        harness.wait(pause);
    }
    harness.press(KeyCode::Enter);
    harness.find("moves 0");

    // The second half of a double click must not start the next move either.
    harness.click(" 6 ");
    harness.click(" 6 ");
    harness.find("No match");

    harness.type_text("99 ", 1000);
    harness.click(" 7 ");
    harness.find("moves 1   par 13   cards left 16");
}

#[test]
fn the_largest_game_fits_and_a_small_screen_follows_the_cursor() {
    let (mut harness, _) = game(deck::FACES.len() as u8);
    assert!(harness.shown().contains("┏ 0 ") && harness.shown().contains("╭ 59 "));
    harness.type_text("59 ", 100);
    harness.assert_fits_any_size("59 ");
}

#[test]
fn the_result_sets_the_moves_against_par() {
    let (mut harness, [one, other]) = game(2);
    harness.type_text(&format!("0 0 2 3 {one} {other} 0 1 "), 500);
    harness.wait(1000);
    assert_snapshot!("result", harness.shown());
    harness.assert_fits_any_size("You won in 4 moves");
}

#[test]
fn pasted_lines_are_moves_whatever_their_line_ends() {
    let (mut harness, _) = game(8);
    harness.paste("\r\n0  1\r\n2 3\r\nEND\r\n4 5");
    assert!(harness.entries()[0].input.as_ref().unwrap().ends_with("\n0 1\n2 3\nend\n"));
}

#[test]
fn a_replay_escapes_its_cards() {
    let cards = vec!["\u{202e}".to_owned(); 2];
    let mut harness = Harness::new(Replay::<Memory>::new(Record { cards, moves: vec![[1, 0]] }));
    harness.press(KeyCode::Right);
    let shown = harness.shown();
    assert!(shown.contains(r"\u{202e}") && !shown.contains('\u{202e}'), "{shown}");
    harness.assert_fits_any_size("finished");
}

#[test]
fn par_uses_all_it_has_seen_and_nothing_else() {
    for (cards, moves) in [("aa", 1), ("aabb", 2), ("abab", 3), ("abcabc", 5), ("abba", 3)] {
        assert_eq!(par::par(Game::new(cards.chars().map(String::from))), moves, "{cards}");
    }
}

#[test]
fn par_for_eight_pairs_averages_what_theory_says() {
    const DEALS: u64 = 10_000;
    let par = |seed| par::par(Game::new(deck::deal(8, &mut seeded(seed))));
    let mean = (0..DEALS).map(par).sum::<u64>() as f64 / DEALS as f64;
    println!("mean par for 8 pairs over {DEALS} deals: {mean:.3}");
    assert!((12.35..12.45).contains(&mean));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(SEED),
        ..ProptestConfig::default()
    })]

    #[test]
    fn places_stay_in_step_with_the_board(moves in prop::collection::vec([-1..8_i64, 0..8_i64], 0..40)) {
        let mut spread = Spread::lay_out(Game::new(["a", "b", "a", "a", "b", "a"]));
        for indexes in moves {
            spread.play(indexes);
            let shown = (0..spread.size()).filter_map(|place| spread.index_at(place));
            prop_assert!(shown.eq(0..spread.game().size()));
            let last = spread.last().unwrap();
            match &last.event {
                Event::Cheat { at, .. } => {
                    prop_assert_eq!(last.places.map(|place| spread.index_at(place)), [Some(*at), Some(at + 1)]);
                }
                _ => {
                    let before = last.places.map(|place| spread.index_before_leaving(place));
                    prop_assert_eq!(before, last.indexes.map(|index| Some(index as usize)));
                }
            }
        }
    }
}
