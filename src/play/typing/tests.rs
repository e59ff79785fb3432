//! The typing screen, its arithmetic and its word lists.

use std::collections::HashSet;

use insta::assert_snapshot;

use super::keys::Tally;
use super::*;
use crate::exercise::random::seeded;
use crate::games::typing::rules::{Game, Word};
use crate::play::entry::Unranked;
use crate::play::input::KeyCode;
use crate::play::testing::Harness;
use crate::play::{GameScreen, Replay};
use crate::text::{Mode, Reader};

const SEED: u64 = 11;

/// Keys at an even pace, the first long after the screen opened.
fn attempt(words: &[&str], allowance: u32, keys: &str, pace: u64) -> Attempt {
    let words = words.iter().map(|&word| Word::new(word, allowance).unwrap());
    let mut attempt = Attempt::start(Game::new(words, 3).unwrap(), None, String::new());
    for (index, key) in (0..).zip(keys.chars()) {
        attempt.type_key(key, Moment::from_millis(60_000 + index * pace));
    }
    attempt
}

fn read_words(bytes: &[u8]) -> (Vec<String>, Option<String>) {
    let list = words::read(&mut Reader::new(bytes, Mode::default(), drop)).unwrap();
    (list.words, list.left_out)
}

/// The menu's mode of this name, and its words.
fn preset(name: &str) -> (Harness, Vec<String>) {
    let mut presets = Settings::presets(&[]).into_iter();
    let settings = presets.find(|settings| settings.to_string() == name).unwrap();
    let game = settings.deal(&mut seeded(SEED));
    let words = game.words().iter().map(|word| word.text().to_owned()).collect();
    (Harness::new(GameScreen::<Typing>::new(settings, SEED)), words)
}

#[test]
fn a_game_from_a_mistype_to_its_result() {
    let (mut harness, words) = preset("normal, 25 words");
    harness.type_text(&format!("{} {}qqqq {}q", words[0], &words[1][..1], &words[2][..2]), 200);
    assert_snapshot!("mistype", harness.shown());
    harness.assert_fits_any_size("__");

    harness.type_text(&words[2][2..], 200);
    for (pace, word) in [130, 170, 110, 210, 150].into_iter().cycle().zip(&words[3..]) {
        harness.type_text(word, pace);
    }
    // An Enter typed out of habit must not skip the result.
    harness.press(KeyCode::Enter);
    harness.wait(1000);
    assert_snapshot!("result", harness.shown());
    assert_snapshot!("result_without_room_for_the_chart", harness.shown_in(44, 13));
    harness.assert_fits_any_size("net wpm");
}

#[test]
fn the_clock_starts_at_the_first_key_and_a_word_end_is_a_character() {
    // 11 keys and one step between words in 6 seconds, and one of the keys is a mistype.
    let score = Score::of(&attempt(&["hello", "World"], 1, "hexllowORLD", 600));
    assert_eq!((score.seconds, score.raw_wpm, score.net_wpm), (6.0, Some(24.0), Some(22.0)));
}

#[test]
fn a_failed_word_adds_nothing_to_the_net_speed() {
    let score = Score::of(&attempt(&["abcd", "ef"], 0, "abcx ef", 1000));
    assert_eq!((score.raw_wpm, score.net_wpm), (Some(14.0), Some(4.0)));
    assert_eq!((score.words_typed, score.words_failed), (1, 1));
}

#[test]
fn an_even_pace_is_more_consistent_than_a_stall() {
    let word = "a".repeat(60);
    let even = attempt(&[&word], 0, &word, 100);
    let mut stalled = attempt(&[&word], 0, &word[1..], 100);
    stalled.press('a', Moment::from_secs(70));
    assert!(
        Score::of(&even).consistency > Some(95.0) && Score::of(&stalled).consistency < Some(40.0)
    );
}

#[test]
fn only_the_first_mistype_of_a_run_is_charged_to_the_expected_key() {
    let score = Score::of(&attempt(&["Aba", "c"], 9, "bxabxxac", 200));
    assert_eq!(score.keys.weakest()[0], ('a', Tally { hits: 2, mistypes: 2 }));
    assert_eq!(score.mistypes, 4, "the exercise counts every one");
}

#[test]
fn a_skipped_letter_costs_one_heart_at_any_pace() {
    for pace in [40, 200, 700] {
        let attempt = attempt(&["elephant", "window"], 1, "elphant window", pace);
        assert_eq!(attempt.game().health(), 2, "{pace} ms");
        assert_eq!(attempt.record().unwrap().keys.into_iter().collect::<String>(), "elphwindow");
        assert_eq!(Score::of(&attempt).keys.weakest(), [('e', Tally { hits: 1, mistypes: 1 })]);
    }
}

#[test]
fn after_a_failed_word_a_pause_does_as_well_as_space() {
    let (mut harness, words) = preset("hard, 25 words");
    harness.type_text(&"ж".repeat(12), 200);
    harness.find("♥ ♥ ♡");
    harness.find("press Space");
    harness.wait(500);
    harness.find("next word");
    harness.type_text(&words[1], 200);
    harness.find("words 2/25");
}

#[test]
fn a_timed_game_ends_by_the_clock_alone_and_has_its_own_best() {
    let (mut harness, words) = preset("normal, 30 seconds");
    harness.wait(60_000);
    harness.find("seconds left 30");
    // More failed words than the level has hearts.
    harness.type_text(&"жжжж ".repeat(6), 100);
    let text = words[6..16].join(" ") + " ";
    harness.type_text(&text, 100);
    harness.assert_fits_any_size("▲");
    assert!(harness.entries().is_empty());

    harness.wait(30_000);
    harness.type_text(&words[16], 100);
    harness.find("Time is up");
    harness.find("words 10/16");
    harness.find("Your first record");
    let [entry] = harness.entries() else { panic!("one game was played") };
    let score = entry.typed::<Score>().unwrap().score;
    assert_eq!((score.seconds, score.net_wpm), (30.0, Some(text.len() as f64 / 5.0 * 2.0)));
    assert_eq!((entry.mode.as_str(), &entry.input), ("normal, 30 seconds", &None));
}

#[test]
fn case_is_ignored_as_each_language_does_it() {
    for (word, keys, mistypes) in [
        ("Işık", "ışık", 0),
        ("ışık", "IŞIK", 0),
        ("İzmir", "izmir", 0),
        ("izmir", "İZMİR", 0),
        ("ΟΔΟΣ", "οδος", 0),
        ("οδος", "ΟΔΟΣ", 0),
        ("STRAẞE", "straße", 0),
        ("It", "iT", 0),
        ("ılı", "iılı", 1),
        ("il", "ıil", 1),
        ("İl", "Iil", 1),
        ("é", "eé", 1),
        // One key that a word spells as a letter and a dot.
        ("ज\u{93c}", "\u{95b}", 0),
    ] {
        let attempt = attempt(&[word], 3, keys, 200);
        let played = (attempt.game().outcome(), attempt.game().mistypes());
        assert_eq!(played, (Some(rules::Outcome::Clear), mistypes), "{word}");

        let record = attempt.record().unwrap();
        let mut replayed = record.start();
        for key in record.keys {
            replayed.press(key).unwrap();
        }
        assert_eq!((replayed.outcome(), replayed.mistypes()), played, "{word}");
    }
}

#[test]
fn a_letter_and_its_marks_are_drawn_whole_until_all_are_typed() {
    let words = vec![Word::new("அம்மா", 0).unwrap()];
    let keys = "அம்மா".chars().collect();
    let mut harness = Harness::new(Replay::<Typing>::new(Record { words, health: 1, keys }));
    harness.press(KeyCode::Home);
    harness.press(KeyCode::Right);
    for (word, note) in [("_ம்மா", "▲"), ("_ம்மா", "▲ ◌்"), ("__மா", "▲"), ("__மா", "▲ ◌ா")]
    {
        harness.press(KeyCode::Right);
        harness.find(&format!("│   {word} "));
        harness.find(note);
    }
}

#[test]
fn only_a_fresh_deal_typed_by_hand_sets_a_record() {
    let (mut harness, words) = preset("normal, 25 words");
    let text = words.join(" ");
    let play_again = |harness: &mut Harness, verdict| {
        harness.wait(1000);
        harness.find(verdict);
        harness.type_text("=", 0);
    };
    harness.type_text(&text, 200);
    play_again(&mut harness, "Your first record");
    harness.type_text(&text, 100);
    play_again(&mut harness, "A repeated game sets no record");
    harness.type_text(&text[..text.len() - 2], 100);
    harness.paste(&text[text.len() - 2..]);
    play_again(&mut harness, "Pasted text sets no record");
    // A paste that the terminal does not announce.
    harness.type_text(&text[..40], 100);
    harness.type_text(&text[40..], 1);
    play_again(&mut harness, "Pasted text sets no record");

    let unranked = harness.entries().iter().map(|entry| entry.unranked);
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
    let mut harness = Harness::new(Replay::<Typing>::new(Record { words, health: 99, keys }));
    harness.press(KeyCode::End);
    harness.press(KeyCode::Left);
    harness.assert_fits_any_size("_z");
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
        assert_eq!(read_words(bytes), (["one", "Two", "три"].map(String::from).into(), None));
    }
}

#[test]
fn only_words_that_the_game_has_no_keys_for_are_left_out() {
    let text = "don't mp3 \u{301}x 7 x\u{301} cafe\u{301} می\u{200c}روم नमस्ते।";
    let (words, left_out) = read_words(text.as_bytes());
    assert_eq!(words, ["x\u{301}", "café", "می\u{200c}روم", "नमस्ते"]);
    assert!(left_out.unwrap().ends_with("`don't`, `mp3`, `\u{301}x` and 1 more word."));
}
