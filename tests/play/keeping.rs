//! Nothing that a player made is lost: saved games and the history.

use std::fs::{self, File};

use crate::pty::{ESC, Home};

const HISTORY: &str = "data/history.jsonl";
/// With this seed the opponent opens with rock.
const RPS: &str = "rps --seed 1";

#[test]
fn later_games_are_saved_beside_the_first() {
    let home = Home::new();
    home.write("game.in", "replaced");
    home.write("game-2.in", "kept");
    let mut pty = home.play(&format!("{RPS} --save game.in"));
    pty.send("p").wait_for("Saved to game.in");
    pty.send("=s").wait_for("Saved to game-3.in");
    let files = ["game.in", "game-2.in", "game-3.in"].map(|name| home.read(name));
    assert_eq!(files, ["0\n1\n5\n", "kept", "0\n1\n2\n"]);
    let left = pty.quit();
    assert!(left.contains("the old game.in is kept as turnwise-backup/game.in"), "{left}");
    assert_eq!(home.read("turnwise-backup/game.in"), "replaced");
}

#[test]
fn a_game_left_early_replaces_no_file_and_is_not_in_the_history() {
    let home = Home::new();
    home.write("game.in", "kept");
    let mut pty = home.play(&format!("{RPS} --save game.in"));
    pty.send("r").wait_for("A tie");
    assert!(pty.quit().contains("game.in was not written"));

    let mut pty = home.play("memory --pairs 1 --save game.in");
    pty.send("0 0\r").wait_for("Cheat!");
    pty.signal(rustix::process::Signal::TERM);
    let (_, left) = pty.finish();
    assert!(left.contains("Saved the unfinished game to game-2.in"), "{left}");
    assert!(!left.contains("not written"), "{left}");
    assert_eq!(home.read("game-2.in"), "heart heart\n0 0\nend\n");
    assert_eq!((home.read("game.in").as_str(), home.history().len()), ("kept", 0));
}

#[test]
fn a_game_that_cannot_be_saved_after_all_is_printed() {
    let home = Home::new();
    fs::create_dir(home.path("gone")).unwrap();
    let mut pty = home.play(&format!("{RPS} --save gone/game.in"));
    fs::remove_dir(home.path("gone")).unwrap();
    pty.send("p").wait_for("Not saved");
    let (status, left) = pty.send(ESC).finish();
    assert_eq!(status.exit_code(), 2);
    assert!(left.contains("cannot write gone/game.in") && left.ends_with("\n0\n1\n5"), "{left}");
}

#[test]
fn a_torn_line_is_reported_and_kept_and_costs_no_other() {
    let home = Home::new();
    let torn = r#"{"format":1,"ti"#;
    home.write(HISTORY, torn);
    let mut pty = home.play(RPS);
    pty.send("p").wait_for("You win");
    assert!(pty.quit().contains("line 1: it is cut short"));
    assert_eq!(home.read(HISTORY).lines().next(), Some(torn));
    assert_eq!(home.history().len(), 1);
}

#[test]
fn two_games_at_once_lose_nothing() {
    let home = Home::new();
    let mut both = [home.play(RPS), home.play(RPS)];
    for pty in &mut both {
        pty.send("p");
    }
    for pty in &mut both {
        pty.wait_for("You win");
        pty.quit();
    }
    assert_eq!(home.history().len(), 2);
}

#[test]
fn a_game_waits_its_turn_for_a_locked_history() {
    let home = Home::new();
    home.write(HISTORY, "");
    let mut pty = home.play(RPS);
    let holder = File::open(home.path(HISTORY)).unwrap();
    holder.lock().unwrap();
    pty.send("p").wait_for("Not in the history yet");
    assert_eq!(home.read(HISTORY), "");
    holder.unlock().unwrap();
    assert!(!pty.quit().contains("warning"));
    assert_eq!(home.history().len(), 1);
}

#[test]
fn a_history_that_cannot_be_written_costs_only_a_warning() {
    let home = Home::new();
    home.write("data", "a file where the folder should be");
    let mut pty = home.play(&format!("{RPS} --save game.in"));
    pty.send("p").wait_for("You win");
    assert!(pty.quit().contains("warning: cannot add 1 game to the history"));
    assert_eq!(home.read("game.in"), "0\n1\n5\n");
}
