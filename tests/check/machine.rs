//! Trouble on our side never becomes a program's verdict.

use std::fs;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{BINARY, Finished, finish, turnwise};
use crate::solution::Solution;

#[test]
fn a_program_is_not_charged_for_waiting_on_us() {
    let Some(solution) = Solution::edited("typing/small_margin.c", &[]) else { return };
    let words = "abcdefghijklmno 20\n".repeat(100);
    let keys = "zzzzzzzzzzzzzzzzzzzzabcdefghijklmno".repeat(100);
    let game = tempfile::NamedTempFile::new().unwrap();
    fs::write(&game, format!("100 10\n{words}{keys}\n")).unwrap();
    let mut command = solution.command();
    command.args(["--json", "--time-limit=0.5", "--input"]).arg(game.path());
    // Once undisturbed, for the builds.
    assert_eq!(finish(&mut command).code, Some(0));

    let output = tempfile::NamedTempFile::new().unwrap();
    let mut check = command.stdout(output.reopen().unwrap()).spawn().unwrap();
    // Stopped for 6 s in all, which is three times what the program may wait.
    for _ in 0..100 {
        sleep(Duration::from_micros(300));
        kill_process(Pid::from_child(&check), Signal::STOP).unwrap();
        sleep(Duration::from_millis(60));
        kill_process(Pid::from_child(&check), Signal::CONT).unwrap();
    }
    assert!(check.wait().unwrap().success(), "{}", fs::read_to_string(output).unwrap());
}

#[test]
fn a_damaged_cache_is_mended() {
    let home = tempfile::tempdir().unwrap();
    for program in ["rps/as_it_reads.c", "rps/plain.py"] {
        let Some(solution) = Solution::edited(program, &[]) else { return };
        let check =
            || finish(solution.command().arg("--games=10").env("TURNWISE_HOME", home.path()));
        let first = check();
        assert_eq!(first.code, Some(0));
        for entry in walkdir::WalkDir::new(&home).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() && entry.file_name() != "digest" {
                let bytes = fs::read(entry.path()).unwrap();
                fs::write(entry.path(), &bytes[..bytes.len() / 2]).unwrap();
            }
        }
        assert_eq!(check(), first);
    }
}

fn check_after(shell_command: &str, solution: &Solution) -> Finished {
    let script = format!("{shell_command} && exec \"$0\" check --games=10 \"$1\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, BINARY]).arg(&solution.path).stdin(Stdio::null());
    finish(shell.envs(turnwise().get_envs().filter_map(|(name, value)| Some((name, value?)))))
}

#[test]
fn the_shell_has_no_say_in_the_size_of_the_stack() {
    let large_array =
        "fn main() {\n    std::hint::black_box(&[std::hint::black_box(0u8); 20_000_000]);";
    let solutions = [
        Solution::edited("cases/toolchains/big_stack.cpp", &[]),
        Solution::edited("rps/iterators.rs", &[("fn main() {", large_array)]),
    ];
    for solution in solutions.into_iter().flatten() {
        // The first can be raised again, and the second cannot.
        for limit in ["ulimit -S -s 2048", "ulimit -s 2048"] {
            let run = check_after(limit, &solution);
            assert!(run.code == Some(0) && !run.stdout.contains('!'), "{limit}: {run:?}");
        }
    }
}
