//! `check --watch` follows saves.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, iter, thread};

use crate::common::{PYTHON, has};
use crate::projects::Project;
use crate::solution::{Solution, source};

/// Only so that a test that has gone wrong ends.
const DEADLINE: Duration = Duration::from_secs(120);

struct Watcher {
    child: Child,
    lines: mpsc::Receiver<String>,
}

impl Watcher {
    fn start(check: &mut Command) -> Self {
        let mut child = check.arg("--watch").stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    fn read_until(&self, end: &str) -> String {
        let lines = iter::repeat_with(|| self.lines.recv_timeout(DEADLINE).expect("another line"));
        lines.take_while(|line| !line.contains(end)).collect::<Vec<_>>().join("\n")
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn says_what_was_fixed_and_what_still_fails_and_drops_an_outdated_run() {
    const PROGRAM: &str = "memory/arrays.c";
    let (bound, minus) = ((">= size", "> size"), ("\"-%da\"", "\"%da\""));
    let Some(solution) = Solution::edited(PROGRAM, &[bound, minus]) else { return };
    let solution = solution.locating();
    let watcher = Watcher::start(solution.command().arg("--time-limit=600"));
    let read_until = |end| watcher.read_until(end);
    // As many editors do: a new file takes the old one's name.
    let save = |text: String| {
        let draft = solution.folder.path().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, &solution.path).unwrap();
    };
    assert_eq!(read_until("Watching").matches("Likely mistake").count(), 2);

    save(source(PROGRAM, &[bound]));
    let text = read_until("Watching");
    assert!(
        text.contains("✓ Fixed: the minus sign is missing")
            && text.contains("✗ Still fails: an index equal")
            && text.contains("Look at line 19 of arrays.c"),
        "{text}"
    );

    save("int main(".into());
    assert!(read_until("Watching").contains("Does not compile"));

    save(source(
        PROGRAM,
        &[("char line[1000];", "char line[1000]; for (volatile int i = 0;; i = 0) {}")],
    ));
    read_until("was saved");
    save(source(PROGRAM, &[]));
    let text = read_until("Watching");
    assert!(
        ["check was stopped", "✓ Fixed: an index equal", "Accepted"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn a_save_of_any_of_the_programs_files_counts() {
    if !has(PYTHON) {
        return;
    }
    let project = Project::copy_of("python");
    let watcher = Watcher::start(&mut project.command(&["--no-locate"]));
    assert!(watcher.read_until("Watching game.py and 1 more file.").contains("Accepted"));
    project.edit("logic/rules.py", "i > 1", "i > 2");
    let text = watcher.read_until("Watching");
    assert!(text.contains("rules.py was saved") && text.contains("Wrong answer"), "{text}");
}

#[cfg(unix)]
#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_first_failure_stays_in_view_in_a_small_terminal() {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let long_game = [("hits * 1000 // keys", "int(hits / keys * 100 * 10)")];
    let two_mistakes = [(">= len", "> len"), ("-{moves}a", "{moves}a")];
    let cases = [
        (Solution::edited("typing/plain.py", &long_game), "Hint:"),
        (Solution::edited("memory/plain.py", &two_mistakes), "no room for 1 more problem"),
        (Solution::edited("memory/plain.py", &two_mistakes).map(Solution::locating), "10 | "),
    ];
    for (solution, last_words) in cases {
        let Some(solution) = solution else { return };
        let size = PtySize { rows: 24, cols: 80, ..PtySize::default() };
        let terminal = native_pty_system().openpty(size).unwrap();
        let check = solution.command();
        let mut command = CommandBuilder::new(check.get_program());
        command.args(check.get_args().chain(["--watch".as_ref()]));
        check.get_envs().for_each(|(name, value)| command.env(name, value.unwrap_or_default()));
        let mut watcher = terminal.slave.spawn_command(command).unwrap();
        let output = BufReader::new(terminal.master.try_clone_reader().unwrap());
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            output.bytes().map_while(Result::ok).try_for_each(|byte| sender.send(byte))
        });

        let mut screen = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        while let Ok(byte) = receiver.recv_timeout(DEADLINE) {
            screen.process(&[byte]);
            if byte == b'\n' && screen.screen().contents().contains("Ctrl-C to stop.") {
                break;
            }
        }
        watcher.kill().unwrap();
        let shown = screen.screen().contents();
        let parts = ["games. The smallest:", "expected", "Likely mistake", last_words, "Watching"];
        assert!(parts.iter().all(|part| shown.contains(part)), "{shown}");
    }
}
