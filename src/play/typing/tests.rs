//! The typing screen, its arithmetic and its word lists.

use std::collections::HashSet;

use insta::assert_snapshot;

use super::keys::Tally;
use super::*;
use crate::exercise::random::seeded;
use crate::games::typing::rules::{Game, Word};
use crate::play::history::Unranked;
use crate::play::input::KeyCode;
use crate::play::testing::Bench;
use crate::play::{Replay, Round};
use crate::text::{Mode, Notice, Reader};

const SEED: u64 = 11;

/// The usual game, and its words.
fn usual_game() -> (Bench, Vec<String>) {
    let settings = Settings::presets(&[]).remove(0);
    let game = settings.deal(&mut seeded(SEED));
    let words = game.words().iter().map(|word| word.text().to_owned()).collect();
    (Bench::new(Round::<Typing>::new(settings, SEED)), words)
}

/// Keys at an even pace, the first long after the screen opened.
fn attempt(words: &[&str], allowance: u32, keys: &str, pace: u64) -> Attempt {
    let words = words.iter().map(|&word| Word::new(word, allowance).unwrap());
    let mut attempt = Attempt::start(Game::new(words, 3).unwrap(), String::new());
    for (index, key) in (0..).zip(keys.chars()) {
        attempt.press(key, Moment::from_millis(60_000 + index * pace));
    }
    attempt
}

fn read_words(bytes: &[u8]) -> (Result<Vec<String>, String>, Vec<String>) {
    let mut warnings = Vec::new();
    let notify = |notice| {
        if let Notice::Warning(warning) = notice {
            warnings.push(warning);
        }
    };
    let words = words::read(&mut Reader::new(bytes, Mode::default(), notify));
    (words.map_err(|error| error.to_string()), warnings)
}

#[test]
fn a_game_from_a_mistype_to_its_result() {
    let (mut bench, words) = usual_game();
    bench.type_text(&format!("{} {}qqqq{}q", words[0], &words[1][..1], &words[2][..2]), 200);
    assert_snapshot!("mistype", bench.shown());
    bench.assert_fits_any_size("__");

    bench.type_text(&words[2][2..], 200);
    for (pace, word) in [130, 170, 110, 210, 150].into_iter().cycle().zip(&words[3..]) {
        bench.type_text(word, pace);
    }
    // An Enter typed out of habit must not skip the result.
    bench.press(KeyCode::Enter);
    bench.wait(1000);
    assert_snapshot!("result", bench.shown());
    assert_snapshot!("result_without_room_for_the_chart", bench.shown_in(44, 13));
    bench.assert_fits_any_size("net wpm");
}

#[test]
fn the_clock_starts_at_the_first_key_and_a_word_end_is_a_character() {
    // 11 keys and one step between words in 6 seconds, and one of the keys is a mistype.
    let score = Score::of(&attempt(&["hello", "World"], 1, "hexllowORLD", 600));
    assert_eq!((score.seconds, score.raw_wpm, score.net_wpm), (6.0, Some(24.0), Some(22.0)));
}

#[test]
fn a_failed_word_adds_nothing_to_the_net_speed() {
    let score = Score::of(&attempt(&["abcd", "ef"], 0, "abcxef", 1200));
    assert_eq!((score.raw_wpm, score.net_wpm), (Some(14.0), Some(4.0)));
    assert_eq!((score.words_typed, score.words_failed), (1, 1));
}

#[test]
fn an_even_pace_is_more_consistent_than_a_stall() {
    let word = "a".repeat(60);
    let even = attempt(&[&word], 0, &word, 100);
    let mut stalled = attempt(&[&word], 0, &word[1..], 100);
    stalled.press('a', Moment::from_secs(70));
    assert!(even.consistency() > Some(95.0) && stalled.consistency() < Some(40.0));
}

#[test]
fn a_mistype_is_charged_to_the_expected_key() {
    let score = Score::of(&attempt(&["Ab"], 2, "bxab", 200));
    assert_eq!(score.keys.weakest(), [('a', Tally { hits: 1, mistypes: 2 })]);
}

#[test]
fn only_a_fresh_deal_typed_by_hand_sets_a_record() {
    let (mut bench, words) = usual_game();
    let text = words.join(" ");
    let play_again = |bench: &mut Bench, verdict| {
        bench.wait(1000);
        bench.find(verdict);
        bench.type_text("=", 0);
    };
    bench.type_text(&text, 200);
    play_again(&mut bench, "Your first record");
    bench.type_text(&text, 100);
    play_again(&mut bench, "A repeated deal sets no record");
    bench.type_text(&text[..text.len() - 2], 100);
    bench.paste(&text[text.len() - 2..]);
    play_again(&mut bench, "Pasted text sets no record");
    // A paste that the terminal does not announce.
    bench.type_text(&text[..40], 100);
    bench.type_text(&text[40..], 1);
    play_again(&mut bench, "Pasted text sets no record");

    let unranked = bench.entries().iter().map(|entry| entry.unranked);
    assert!(unranked.eq([
        None,
        Some(Unranked::Repeated),
        Some(Unranked::Pasted),
        Some(Unranked::Pasted)
    ]));
}

#[test]
fn a_replay_keeps_the_cursor_in_view_on_a_word_longer_than_the_screen() {
    let words = vec![Word::new("猜".repeat(99) + "z", u32::MAX).unwrap()];
    let keys = "猜".repeat(99).chars().chain(['x', 'z']).collect();
    let mut bench = Bench::new(Replay::<Typing>::new(Record { words, health: 99, keys }));
    bench.press(KeyCode::End);
    bench.press(KeyCode::Left);
    bench.assert_fits_any_size("_z");
}

#[test]
fn the_common_words_are_distinct_and_fit_the_exercise() {
    let words: Vec<_> = words::common().collect();
    assert!(words.len() >= 1000 && words.is_sorted_by(|one, next| one < next));
    let fits = |word: &&str| word.len() <= 15 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    assert!(words.iter().all(fits));
}

#[test]
fn a_short_list_is_used_up_before_it_repeats() {
    let list = ["a", "b", "c"].map(String::from);
    let picked = words::pick(&list, &[], 300, &mut seeded(SEED));
    assert_eq!(picked.len(), 300);
    assert!(picked.chunks(3).all(|round| HashSet::<_>::from_iter(round).len() == 3));
    assert!(picked.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_drill_gives_each_weak_key_its_turn() {
    let list: Vec<_> = words::common().map(String::from).collect();
    let picked = words::pick(&list, &['z', 'e'], 40, &mut seeded(SEED));
    assert!(picked.chunks(2).all(|pair| pair[0].contains('z') && pair[1].contains('e')));
}

#[test]
fn word_files_are_read_however_they_were_saved() {
    let utf16: Vec<_> =
        "\u{feff}one\r\nTwo\r\nтри".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        "one\nTwo\nтри\n".as_bytes(),
        "\u{feff}one,Two;\tтри\r\r".as_bytes(),
        "[\"one\", \"Two\", \"три\"]".as_bytes(),
        "“one” — Two\u{a0}(три).".as_bytes(),
        &utf16,
    ] {
        assert_eq!(read_words(bytes), (Ok(["one", "Two", "три"].map(String::from).into()), vec![]));
    }
}

#[test]
fn words_that_the_game_has_no_keys_for_are_left_out_with_a_warning() {
    let (words, warnings) = read_words("don't mp3 x\u{301} cafe\u{301}".as_bytes());
    assert_eq!(words.unwrap(), ["café"]);
    assert!(warnings[0].contains("`don't`") && warnings[0].contains("3 "), "{warnings:?}");
}
