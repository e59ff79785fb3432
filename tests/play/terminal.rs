//! The terminal is treated well, however the program is left and whatever is done to it.

use std::io::Read;

use portable_pty::{PtySize, native_pty_system};
use rustix::process::Signal;

use crate::pty::{CTRL_C, CTRL_Z, Home, Pty};

#[test]
fn ctrl_c_leaves_a_game_and_its_menu() {
    let home = Home::new();
    let mut pty = home.play("");
    pty.send("2").wait_for("esc menu");
    assert!(pty.send(CTRL_C).finish().0.success());
}

#[test]
fn ctrl_z_suspends_a_game_and_fg_resumes_it() {
    let home = Home::new();
    let script = r#"set -m; "$0" play memory --seed 11; echo stopped; read line; fg >/dev/null"#;
    let mut pty = Pty::spawn(home.shell(script));
    pty.wait_for("esc quit");
    let before = pty.send("0 1\r").wait_for("No match");
    pty.send(CTRL_Z).wait_for_shell("stopped");
    pty.send("\r").wait_until(|screen| screen == before);
    assert_ne!(pty.frame.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.quit();
}

#[test]
fn a_signal_restores_the_terminal_and_then_has_its_effect() {
    let home = Home::new();
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        let mut pty = home.play("memory");
        pty.signal(signal);
        assert!(pty.finish().0.signal().is_some());
    }
}

#[test]
fn a_terminal_that_closes_without_a_signal_ends_the_program() {
    let home = Home::new();
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = home.command("typing");
    command.set_controlling_tty(false);
    let mut child = pair.slave.spawn_command(command).unwrap();
    let mut reader = pair.master.try_clone_reader().unwrap();
    let mut output = Vec::new();
    while !output.ends_with(b"quit") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        output.extend(byte);
    }
    drop((reader, pair));

    let (sender, ended) = std::sync::mpsc::channel();
    let mut killer = child.clone_killer();
    std::thread::spawn(move || sender.send(child.wait().unwrap()));
    let status = ended.recv_timeout(crate::pty::PATIENCE).inspect_err(|_| drop(killer.kill()));
    assert_ne!(status.expect("the program ends").exit_code(), 101, "it panicked");
}

#[test]
fn a_game_survives_resizing() {
    let home = Home::new();
    let mut pty = home.play("memory --seed 11");
    let before = pty.send("0 1\r").wait_for("No match");
    pty.resize(1, 1);
    pty.resize(30, 8);
    pty.wait_for("0✗heart");
    pty.resize(200, 60);
    pty.wait_for("░░░░░░░░░░░░░");
    pty.resize(80, 24);
    pty.wait_until(|screen| screen == before);
    pty.quit();
}

#[test]
fn colours_are_the_basic_ones_in_their_oldest_codes() {
    let home = Home::new();
    let mut pty = home.play("memory --seed 11");
    pty.send("0 1\r").wait_for("No match");
    let output = String::from_utf8_lossy(&pty.output);
    assert!(output.contains("\x1b[31") && !output.contains("[38;5;"));
}

#[test]
fn no_color_leaves_the_cursor_plain_to_see() {
    let home = Home::new();
    let mut command = home.command("typing --seed 11");
    command.env("NO_COLOR", "1");
    let mut pty = Pty::spawn(command);
    pty.wait_for("clock");
    pty.send("vq").wait_for("▲ not q");
    let cells = (0..24 * 80).filter_map(|at| pty.frame.cell(at / 80, at % 80)).collect::<Vec<_>>();
    let plain = vt100::Color::Default;
    assert!(cells.iter().all(|cell| (cell.fgcolor(), cell.bgcolor()) == (plain, plain)));
    assert!(cells.windows(2).any(|pair| pair[0].contents() == "_" && pair[1].inverse()));
}
