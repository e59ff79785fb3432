//! The real binary in a pseudo-terminal, with a folder and a history of its own.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use serde_json::Value;
use tempfile::TempDir;

use crate::common;

/// Only a broken program makes a test wait this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// Each frame ends by hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

pub const ESC: &str = "\x1b";
pub const CTRL_C: &str = "\x03";
pub const CTRL_Z: &str = "\x1a";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";

/// The working folder, which also holds the history.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, arguments: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(common::BINARY);
        command.arg("play");
        command.args(arguments.split_whitespace());
        command.cwd(self.0.path());
        command.env("TURNWISE_HOME", self.0.path());
        command.env("TERM", "xterm");
        command.env_remove("NO_COLOR");
        command
    }

    /// A shell script in which `$0` is the binary.
    pub fn shell(&self, script: &str) -> CommandBuilder {
        let mut command = self.command("");
        *command.get_argv_mut() = ["sh", "-c", script, common::BINARY].map(Into::into).into();
        command
    }

    /// Starts `turnwise play ARGUMENTS` and waits for its first screen.
    pub fn play(&self, arguments: &str) -> Pty {
        let mut pty = Pty::spawn(self.command(arguments));
        pty.wait_for("esc quit");
        pty
    }

    /// Runs another command here, with no terminal.
    pub fn turnwise(&self, arguments: &str) -> common::Finished {
        let mut command = common::turnwise();
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        common::finish(command.env("TURNWISE_HOME", self.0.path()))
    }

    pub fn history(&self) -> Vec<Value> {
        let stats: Value = serde_json::from_str(&self.turnwise("stats --json").stdout).unwrap();
        stats["entries"].as_array().unwrap().clone()
    }
}

pub struct Pty {
    master: Box<dyn MasterPty>,
    keyboard: Box<dyn Write>,
    child: Box<dyn Child + Send + Sync>,
    chunks: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    modes_before: String,
    /// All that the program has written.
    pub output: Vec<u8>,
    /// The screen after the last whole frame, so that no test sees half of one.
    pub frame: vt100::Screen,
}

impl Pty {
    pub fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command).unwrap();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, chunks) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        let (master, parser) = (pair.master, vt100::Parser::default());
        let (keyboard, frame) = (master.take_writer().unwrap(), parser.screen().clone());
        Self { master, keyboard, child, chunks, parser, modes_before, output: Vec::new(), frame }
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks where `text` first is on screen.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.wait_for(text);
        let (row, line) = (1..).zip(screen.lines()).find(|(_, line)| line.contains(text)).unwrap();
        let column = line[..line.find(text).unwrap()].chars().count() + 1;
        self.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn signal(&self, signal: rustix::process::Signal) {
        let pid = rustix::process::Pid::from_raw(self.child.process_id().unwrap() as i32);
        rustix::process::kill_process(pid.unwrap(), signal).unwrap();
    }

    /// The screen, once it shows `text`.
    pub fn wait_for(&mut self, text: &str) -> String {
        self.wait_until(|screen| screen.contains(text))
    }

    pub fn wait_until(&mut self, is_ready: impl Fn(&str) -> bool) -> String {
        loop {
            let screen = text_of(&self.frame);
            if is_ready(&screen) {
                return screen;
            }
            assert!(self.read(), "the program ended on:\n{}", text_of(self.parser.screen()));
        }
    }

    /// Waits until the shell has the screen again, and shows `text` on it.
    pub fn wait_for_shell(&mut self, text: &str) {
        while self.parser.screen().alternate_screen()
            || !text_of(self.parser.screen()).contains(text)
        {
            assert!(self.read(), "the shell ended on:\n{}", text_of(self.parser.screen()));
        }
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self.frame = self.parser.screen().clone();
    }

    /// Waits for the program to end, and checks that the terminal is as it was. Returns how it
    /// ended and what it left on the screen.
    pub fn finish(&mut self) -> (ExitStatus, String) {
        while self.read() {}
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        (self.child.wait().unwrap(), screen.contents())
    }

    /// Leaves with Esc, which must be a success.
    pub fn quit(&mut self) -> String {
        let (status, left) = self.send(ESC).finish();
        assert!(status.success(), "{status}: {left}");
        left
    }

    /// False at the end of the output.
    fn read(&mut self) -> bool {
        let chunk = match self.chunks.recv_timeout(PATIENCE) {
            Ok(chunk) => chunk,
            Err(RecvTimeoutError::Disconnected) => return false,
            Err(RecvTimeoutError::Timeout) => {
                panic!("stuck on:\n{}", text_of(self.parser.screen()))
            }
        };
        for piece in chunk.split_inclusive(|byte| Some(byte) == END_OF_FRAME.last()) {
            self.parser.process(piece);
            self.output.extend(piece);
            if self.output.ends_with(END_OF_FRAME) {
                self.frame = self.parser.screen().clone();
            }
        }
        true
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

fn text_of(screen: &vt100::Screen) -> String {
    screen.rows(0, u16::MAX).map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
