//! Lock step through pipes, and a person at a terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{example, repo, turnwise};

/// Sends each text and reads the lines it is owed. The input stays open, so a reply that is held
/// back, or a program that waits for the end of its input, stalls the test.
fn converse(game: &str, turns: &[(&str, &str)]) {
    let mut child = turnwise()
        .args(["run", game])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, mut stdout) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (text, replies) in turns {
        stdin.write_all(text.as_bytes()).unwrap();
        for expected in replies.lines() {
            let mut reply = String::new();
            stdout.read_line(&mut reply).unwrap();
            assert_eq!(reply, format!("{expected}\n"));
        }
    }
    assert!(child.wait().unwrap().success());
    assert_eq!(stdout.read_line(&mut String::new()).unwrap(), 0);
}

#[test]
fn typing_prompts_before_each_key() {
    let (input, output) = (example("typing-1.in"), example("typing-1.out"));
    let (setup, keys) = input.split_at(input.find("i\ng").unwrap());
    let texts = [setup].into_iter().chain(keys.split_inclusive('\n'));
    let turns: Vec<_> = texts.zip(output.lines()).collect();
    converse("typing", &turns);
}

#[test]
fn a_key_needs_no_line_end() {
    converse("typing", &[("1 1\nab 0\n", "? ab"), ("a", "? _b"), ("b", "! Game Clear 100.0")]);
}

#[test]
fn memory_answers_each_move_whatever_ends_its_line() {
    let win = "Congrats! You have found matching elements - b!\nYou have won in 3 turns!";
    converse(
        "memory",
        &[
            ("a b a b\n0 1\r", "Try again!"),
            ("0 2\r\n", "Congrats! You have found matching elements - a!"),
            ("1 0\n", win),
        ],
    );
    converse("memory", &[("a a\nend\n", "Sorry you lose :(\na a")]);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for command in ["run", "explain"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = turnwise()
            .args([command, "memory"])
            .arg(repo("examples/memory-1.in"))
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[cfg(unix)]
#[test]
fn at_a_terminal_a_bad_line_gets_its_message_and_the_game_goes_on() {
    let sessions = [
        ("memory", "a a\n0\n0 1 2\nx y\n0 1\n", 3, "You have won in 1 turns!"),
        ("typing", "1 x\n1 1\na\n\n0\n7\na\n", 2, "! Game Clear 100.0"),
        ("rps", "3\n0\n2\n0 3\n0 0\n", 2, "0 0 : Drew at round 2"),
    ];
    for (game, typed, errors, last_line) in sessions {
        let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        let mut command = portable_pty::CommandBuilder::new(crate::common::BINARY);
        command.args(["run", game]);
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut keyboard = pty.master.take_writer().unwrap();
        keyboard.write_all(typed.as_bytes()).unwrap();
        let screen = std::io::read_to_string(pty.master.try_clone_reader().unwrap()).unwrap();
        assert!(child.wait().unwrap().success(), "{screen}");
        assert_eq!(screen.matches("expected").count(), errors, "{screen}");
        assert!(screen.trim_end().ends_with(last_line), "{screen}");
    }
}
