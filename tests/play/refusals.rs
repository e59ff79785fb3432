//! Calls that cannot work end with exit 2 and their cause, before the screen changes.

use crate::pty::{Home, Pty};

fn assert_refused(mut pty: Pty, cause: &str) {
    let (status, left) = pty.finish();
    assert!(status.exit_code() == 2 && left.contains(cause), "{status}, not {cause:?}: {left}");
    assert!(!String::from_utf8_lossy(&pty.output).contains("\x1b[?1049h"));
}

#[test]
fn bad_files_and_flags() {
    let home = Home::new();
    home.write("empty", "");
    home.write("numbers", "1 2 3\n");
    home.write("binary", b"one \xff\xfe\xfd");
    home.write("codes", "one \x1b[?1049h");
    home.write("words", "one two");
    home.write("data/history.jsonl", "");
    for (arguments, cause) in [
        ("typing --words missing", "cannot read missing"),
        ("typing --words data", "it is a folder"),
        ("typing --words empty", "found empty input"),
        ("typing --words numbers", "expected a word made only of letters"),
        ("typing --words binary", "expected text in UTF-8"),
        ("typing --words codes", r"found `\x1b`"),
        ("typing --count 0", "0 is not in 1..=10000"),
        ("typing --time 0", "0 is not in 1..=3600"),
        ("typing --time 30 --count 5", "cannot be used with"),
        ("typing --time 30 --save game.in", "no form for this game"),
        ("memory --pairs 31", "31 is not in 1..=30"),
        ("typing --pairs 3", "--pairs is a flag of memory, not of typing"),
        ("rps --level normal", "--level is a flag of typing, not of rps"),
        ("--match 3", "turnwise play rps"),
        ("rps --match 3 --save game.in", "no form for this game"),
        ("rps --save missing/game.in", "cannot write missing/game.in"),
        ("rps --save data", "it is a folder"),
        ("rps --save -", "--save needs a file"),
        ("typing --words words --save ./words", "--save would replace"),
        ("rps --save data/history.jsonl", "--save would replace"),
        ("rps --replay numbers", "line 1: expected the opponent's first sign"),
        ("--replay empty", "cannot tell which game"),
        ("--replay words --seed 1", "cannot be used with"),
        ("memory --replay words --pairs 2", "cannot go with --replay"),
    ] {
        assert_refused(Pty::spawn(home.command(arguments)), cause);
    }
    assert!(!home.path("game.in").exists());
}

#[test]
fn no_terminal() {
    let home = Home::new();
    let piped = home.turnwise("play typing");
    assert_eq!((piped.code, piped.stdout.as_str()), (Some(2), ""));
    assert!(piped.stderr.contains("needs a terminal"));

    let mut dumb = home.command("");
    dumb.env("TERM", "dumb");
    assert_refused(Pty::spawn(dumb), "TERM is `dumb`");
    assert_refused(Pty::spawn(home.shell("\"$0\" play </dev/null")), "standard input is not one");
}
