//! Watching an exercise's input.

use insta::assert_snapshot;

use crate::common::example;
use crate::pty::{Home, LEFT, Pty, RIGHT};

const FASTEST: &str = "++++";
const HOME: &str = "\x1b[H";

#[test]
fn each_example_is_recognised_and_plays_to_the_output_that_it_has() {
    let home = Home::new();
    for name in ["typing-1", "typing-2", "memory-1", "memory-2", "rps-1", "rps-2"] {
        home.write("game.in", example(&format!("{name}.in")));
        let mut pty = home.play("--replay game.in");
        let screen = pty.send(FASTEST).wait_for("finished");
        let output = example(&format!("{name}.out"));
        let ending = output.lines().last().unwrap().rsplit(" : ").next().unwrap();
        assert!(screen.contains(ending), "{name}:\n{screen}");
        pty.quit();
    }
    assert_eq!(home.history().len(), 0);
}

#[test]
fn a_replay_pauses_and_steps_both_ways() {
    let home = Home::new();
    home.write("game.in", example("memory-1.json"));
    let mut pty = home.play("memory --replay game.in");
    pty.send(&format!("{HOME}{RIGHT}{RIGHT}{RIGHT}")).wait_for("paused, step 3 of 6");
    assert_snapshot!("memory", pty.send(LEFT).wait_for("paused, step 2 of 6"));
    pty.send("-- ").wait_for("playing");
    pty.send(" ").wait_for("paused");
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "there, crossterm cannot wait on /dev/tty")]
fn a_game_can_be_piped_in() {
    let home = Home::new();
    let mut pty = Pty::spawn(home.shell("echo 0 1 5 | \"$0\" play rps --replay -"));
    pty.wait_for("Lost at round 1");
    pty.quit();
}
