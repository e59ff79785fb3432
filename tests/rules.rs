//! The public rules, against the plainest statement of each that can be written.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use turnwise::rps::Sign;
use turnwise::typing::{Rate, Word};
use turnwise::{Finished, SetupError, memory, rps, typing};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_memory_board_agrees_with_a_plain_list(
        cards in prop::collection::vec("[ab]", 1..150),
        moves in prop::collection::vec((-1..105_i64, -1..105_i64), 0..200),
    ) {
        let mut game = memory::Game::new(cards.clone());
        let mut list = cards;
        for (number, (first, second)) in (1..).zip(moves) {
            // Mostly on the board, and sometimes just off either end.
            let length = list.len() as i64;
            let [first, second] = [first, second].map(|index| index % (length + 2));
            let event = game.play(first, second);
            let expected = if length == 0 {
                Err(Finished)
            } else if first == second || first.min(second) < 0 || first.max(second) >= length {
                let (penalty, at) = (format!("-{number}a"), list.len() / 2);
                list.splice(at..at, [penalty.clone(), penalty.clone()]);
                let is_same = first == second && (0..length).contains(&first);
                let cause = if is_same { memory::Cheat::SameIndex } else { memory::Cheat::OutOfRange };
                Ok(memory::Event::Cheat { cause, penalty, at })
            } else if list[first as usize] == list[second as usize] {
                list.remove(first.max(second) as usize);
                Ok(memory::Event::Match { element: list.remove(first.min(second) as usize) })
            } else {
                Ok(memory::Event::Miss)
            };
            prop_assert_eq!(event, expected);
            prop_assert!(game.cards().eq(&list));
            prop_assert_eq!(game.is_won(), list.is_empty());
        }
    }

    #[test]
    fn the_rate_is_the_largest_tenth_that_is_not_too_much(
        (hits, mistypes) in prop_oneof![(0..60_u64, 1..60_u64), (any::<u64>(), 1..u64::MAX)],
    ) {
        let rate = Rate::new(hits, mistypes);
        let (tenths, keys) = (u128::from(rate.tenths()), u128::from(hits) + u128::from(mistypes));
        prop_assert!((tenths * keys..(tenths + 1) * keys).contains(&(u128::from(hits) * 1000)));
        prop_assert_eq!(rate.to_string(), format!("{:.1}", tenths as f64 / 10.0));
    }
}

#[test]
fn all_265_716_games_of_rps_give_the_90_outcomes() {
    let beats = |one, other| matches!((one, other), (0, 2) | (2, 5) | (5, 0));
    let (mut games, mut outcomes) = (0, BTreeSet::new());
    for rounds in 1..=10 {
        for number in 0..3_usize.pow(rounds + 1) {
            let sign = |place: u32| Sign::ALL[number / 3_usize.pow(place) % 3];
            let mut game = rps::Game::new(sign(0), rounds).unwrap();
            let mut opponent = sign(0).fingers();
            for round in 1..=rounds {
                let player = sign(round).fingers();
                let played = game.play(sign(round)).unwrap();
                let expected = if beats(opponent, player) {
                    Some(rps::Outcome::OpponentWon)
                } else if beats(player, opponent) {
                    Some(rps::Outcome::PlayerWon)
                } else {
                    (round == rounds).then_some(rps::Outcome::Draw)
                };
                assert_eq!(
                    (played.number, played.opponent.fingers(), played.outcome),
                    (round, opponent, expected)
                );
                if let Some(outcome) = expected {
                    outcomes.insert((sign(0), round, outcome as u8));
                    break;
                }
                let is_repeat = round > 1 && sign(round - 1) == sign(round);
                opponent = [0, 2, 5]
                    .into_iter()
                    .find(|&next| if is_repeat { beats(next, player) } else { next == player })
                    .unwrap();
            }
            assert_eq!(game.play(Sign::Rock), Err(Finished));
            assert!(
                (1..=rounds).contains(&game.played())
                    && outcomes.contains(&(sign(0), game.played(), game.outcome().unwrap() as u8))
            );
            games += 1;
        }
    }
    assert_eq!((games, outcomes.len()), (265_716, 90));
}

fn typing_game(words: &[(&str, u32)], health: u32) -> typing::Game {
    let words = words.iter().map(|&(text, allowance)| Word::new(text, allowance).unwrap());
    typing::Game::new(words, health).unwrap()
}

#[test]
fn a_word_fails_on_one_mistype_too_many_and_the_next_starts_clean() {
    use typing::Event::{Hit, Mistype, WordFailed, WordTyped};
    let mut game = typing_game(&[("Ab", 1), ("Éz", 1)], 2);
    assert_eq!(
        "axx".chars().map(|key| game.press(key).unwrap()).collect::<Vec<_>>(),
        [Hit, Mistype, WordFailed]
    );
    assert_eq!((game.health(), game.word_index(), game.word_mistypes()), (1, 1, 0));
    assert_eq!(
        "xé".chars().map(|key| game.press(key).unwrap()).collect::<Vec<_>>(),
        [Mistype, Hit]
    );
    assert_eq!((game.typed(), game.remaining(), game.masked_word().as_str()), ("É", "z", "_z"));
    assert_eq!(game.press('Z'), Ok(WordTyped));
    assert_eq!(
        (game.outcome(), game.hits(), game.mistypes()),
        (Some(typing::Outcome::Clear), 3, 3)
    );
    assert_eq!(game.press('a'), Err(Finished));
}

#[test]
fn losing_the_last_health_ends_the_game_on_any_word() {
    for words in [&[("a", 0)][..], &[("a", 0), ("b", 0)]] {
        let mut game = typing_game(words, 1);
        game.press('z').unwrap();
        assert_eq!((game.outcome(), game.word()), (Some(typing::Outcome::Over), None));
    }
}

#[test]
fn impossible_set_ups_are_refused() {
    assert_eq!(Word::new("", 0), Err(SetupError::EmptyWord));
    assert_eq!(typing::Game::new([], 1).unwrap_err(), SetupError::NoWords);
    assert_eq!(typing::Game::new(Word::new("a", 0), 0).unwrap_err(), SetupError::NoHealth);
    assert_eq!(rps::Game::new(Sign::Rock, 0).unwrap_err(), SetupError::NoRounds);
}

#[test]
fn a_typing_game_tells_its_state() {
    let mut game = typing_game(&[("Ab", 2), ("c", 0)], 3);
    let words: Vec<_> = game.words().iter().map(|word| (word.text(), word.allowance())).collect();
    assert_eq!(words, [("Ab", 2), ("c", 0)]);
    // After each key: the word's index, its mistypes, health, and all hits and mistypes.
    for (key, state) in [
        ('z', (0, 1, 3, 0, 1)),
        ('z', (0, 2, 3, 0, 2)),
        ('a', (0, 2, 3, 1, 2)),
        ('z', (1, 0, 2, 1, 3)),
        ('c', (2, 0, 2, 2, 3)),
    ] {
        game.press(key).unwrap();
        let (index, mistypes) = (game.word_index(), game.word_mistypes());
        assert_eq!((index, mistypes, game.health(), game.hits(), game.mistypes()), state);
    }
}

#[test]
fn a_memory_game_counts_every_move_and_takes_none_after_the_win() {
    let mut game = memory::Game::new(["a", "b", "b", "a"]);
    for (number, (first, second)) in (1..).zip([(0, 1), (1, 2), (1, 0)]) {
        assert!(!game.is_won());
        game.play(first, second).unwrap();
        assert_eq!(game.moves(), number);
    }
    assert!(game.is_won());
    assert_eq!((game.play(0, 1), game.moves()), (Err(Finished), 3));
}

#[test]
fn an_rps_game_counts_its_rounds_and_signs_are_their_fingers() {
    let signs = [0, 1, 2, 5].map(Sign::from_fingers);
    assert_eq!(signs, [Some(Sign::Rock), None, Some(Sign::Scissors), Some(Sign::Paper)]);
    let mut game = rps::Game::new(Sign::Rock, 3).unwrap();
    for played in 0..3 {
        assert_eq!(game.played(), played);
        game.play(Sign::Rock).unwrap();
    }
}
