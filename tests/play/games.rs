//! Each game played to its end, and its saved input checked with `run`.

use insta::assert_snapshot;

use crate::pty::{DOWN, ESC, Home};

/// The words in the typing game's box.
fn words_on(screen: &str) -> Vec<String> {
    let boxed = screen.lines().filter(|line| line.contains('│'));
    let words = boxed.flat_map(|line| line.split(|letter: char| !letter.is_alphabetic()));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn last_line_of_run(home: &Home, game: &str) -> String {
    let run = home.turnwise(&format!("run {game} game.in --strict"));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
    run.stdout.lines().last().unwrap().to_owned()
}

#[test]
fn typing_is_cleared_at_the_rate_that_run_gives() {
    let home = Home::new();
    let mut pty = home.play("typing --seed 11 --count 5 --save game.in");
    let screen = pty.wait_for("clock");
    assert_snapshot!("typing", screen);
    let words = words_on(&screen);

    pty.send("vQ").wait_for("▲ not Q");
    // Spaces, digits and backspaces are no keys of the exercise.
    pty.send(&words.join(" 1\x7f")[1..].to_uppercase()).wait_for("Game Clear 95.8");
    assert!(pty.quit().contains("Saved to game.in"));
    assert_eq!(last_line_of_run(&home, "typing"), "! Game Clear 95.8");
    assert_eq!(home.history()[0]["input"], home.read("game.in"));
}

#[test]
fn typing_is_lost_when_health_runs_out() {
    let home = Home::new();
    home.write("words.txt", "Cat");
    let mut pty = home.play("typing --level hard --words words.txt --count 4 --save game.in");
    assert_eq!(words_on(&pty.wait_for("♥ ♥ ♥")), ["Cat"; 4]);
    pty.send("xx").wait_for("♥ ♥ ♡");
    pty.send(" xx xx").wait_for("Game Over");
    pty.quit();
    assert_eq!(last_line_of_run(&home, "typing"), "! Game Over");
}

#[test]
fn a_timed_game_ends_without_another_key() {
    let home = Home::new();
    let mut pty = home.play("typing --time 1");
    pty.wait_for("seconds left 1");
    pty.send("q").wait_for("Time is up");
    assert_eq!(home.history()[0]["mode"], "normal, 1 second");
}

#[test]
fn words_in_any_alphabet_are_played_saved_and_run() {
    let lists = [
        include_str!("words/hindi.txt"),
        include_str!("words/tamil.txt"),
        include_str!("words/turkish.txt"),
    ];
    for word in lists.iter().flat_map(|list| list.split_whitespace()) {
        let home = Home::new();
        home.write("words.txt", word);
        let mut pty = home.play("typing --words words.txt --count 1 --save game.in");
        pty.send(&word.replace('I', "ı")).wait_for("Game Clear 100.0");
        pty.quit();
        assert!(home.turnwise("run typing game.in").stdout.ends_with("! Game Clear 100.0\n"));
    }
}

#[test]
fn words_that_are_left_out_are_named_before_the_game() {
    let home = Home::new();
    home.write("words.txt", "I don't know");
    home.play("typing --words words.txt").wait_for("takes only letters: `don't`.");
}

#[test]
fn pasted_text_sets_no_record() {
    let home = Home::new();
    home.write("words.txt", "a");
    let mut pty = home.play("typing --words words.txt --count 1");
    pty.send("\x1b[200~a\r=\t\x1b[201~").wait_for("Pasted text sets no record");
    assert_eq!(home.history()[0]["unranked"], "pasted");
}

#[test]
fn a_drill_picks_words_for_the_weak_keys() {
    let home = Home::new();
    home.play("typing --drill").wait_for("No weak keys");
    home.write("data/history.jsonl", include_str!("../stats/history-format-1.jsonl"));
    let words =
        words_on(&home.play("typing --drill --seed 1 --count 12").wait_for("A drill for p b o"));
    assert_eq!(words.len(), 12);
    assert!(words[0].contains('p') && words[1].contains('b'), "{words:?}");
}

#[test]
fn memory_is_won_with_keys_mouse_and_indexes() {
    let home = Home::new();
    let mut pty = home.play("memory --seed 11 --pairs 2 --save game.in");
    assert_ne!(pty.frame.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert_snapshot!("memory", pty.send(&format!("\r{DOWN} ")).wait_for("No match"));
    assert_snapshot!("memory_cheat", pty.send("1 1\r").wait_for("Cheat!"));
    pty.send("2 3\r").wait_for("A pair: -2a");
    pty.wait_until(|screen| !screen.contains("─ ✓ ─"));
    pty.click(" 0 ").click(" 0 ").click(" 1 ").wait_for("cards left 2");
    pty.send("0 1\r").wait_for("You won in 5 moves");
    pty.quit();
    assert_eq!(last_line_of_run(&home, "memory"), "You have won in 5 turns!");
}

#[test]
fn memory_is_lost_at_end() {
    let home = Home::new();
    let mut pty = home.play("memory --seed 11 --pairs 1 --save game.in");
    pty.send("end\r").wait_for("You gave up with 2 cards left");
    pty.quit();
    assert_eq!(last_line_of_run(&home, "memory"), "heart heart");
    assert_eq!(home.history()[0]["outcome"], "lost");
}

#[test]
fn rps_says_who_won_and_saves_what_run_says() {
    let home = Home::new();
    let mut pty = home.play("rps --seed 1 --save game.in");
    assert_snapshot!("rps", pty.send("rrs").wait_for("You win in round 3"));
    pty.quit();
    assert_eq!(last_line_of_run(&home, "rps"), "0 0 5 : Lost at round 3");
}

#[test]
fn the_adaptive_opponent_wins_a_match_against_a_habit() {
    let home = Home::new();
    let mut pty = home.play("rps --seed 1 --match 8 --opponent adaptive");
    pty.send(&"r".repeat(30)).wait_for("The opponent wins the match");
    pty.send("?").wait_for("predicts you");
}

#[test]
fn one_key_plays_the_same_deal_again_and_another_a_new_one() {
    let home = Home::new();
    let mut pty = home.play("typing --count 3");
    let first = pty.wait_for("clock");
    let text = words_on(&first).concat();
    pty.send(&text).wait_for("Game Clear");
    assert_eq!(pty.send("=").wait_for("clock"), first);
    pty.send(&text).wait_for("Game Clear");
    assert_ne!(pty.send("\r").wait_for("clock"), first);

    let seed = &home.history()[0]["seed"];
    assert_eq!(home.play(&format!("typing --count 3 --seed {seed}")).wait_for("clock"), first);
}

#[test]
fn the_menu_opens_a_mode_and_then_shows_its_best() {
    let home = Home::new();
    let mut pty = home.play("--seed 1");
    assert_snapshot!("menu", pty.wait_for("Pick a game"));
    pty.send(&format!("{DOWN}{DOWN}\r")).wait_for("you 0 – 0 opponent");
    pty.send("psrps").wait_for("You win the match");
    pty.send(ESC).wait_for("★ 5–0 in 5 rounds");
    pty.resize(30, 8);
    pty.wait_until(|screen| screen.contains("◂ match to 5, rule ▸") && !screen.contains('┃'));
    pty.quit();
}
