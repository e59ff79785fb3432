//! Programs made by changing one token at random. Whatever that does, the report must hold up.

use std::process::{Command, Stdio};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use regex_lite::Regex;
use serde_json::Value;

use crate::common::{PYTHON, feed, finish};
use crate::solution::{Solution, notes, source};

/// For each game.
const EDITS: usize = 60;
/// Each token may become another of its group.
const GROUPS: [&[&str]; 8] = [
    &["<", "<=", ">", ">=", "==", "!="],
    &["+", "-", "*", "//", "%"],
    &["+=", "-=", "="],
    &["0", "1", "2", "5", "10", "1000"],
    &["and", "or"],
    &["min", "max"],
    &["first", "second", "moves", "middle"],
    &["hits", "keys", "typed", "mistypes", "health"],
];

fn edited_programs(original: &str) -> Vec<String> {
    let mut programs = Vec::new();
    for token in Regex::new(r"\w+|[-+*/%<>=!]+").unwrap().find_iter(original) {
        let groups = GROUPS.iter().filter(|group| group.contains(&token.as_str()));
        for other in groups.flat_map(|group| group.iter()).filter(|other| **other != token.as_str())
        {
            programs.push([&original[..token.start()], other, &original[token.end()..]].concat());
        }
    }
    programs
}

fn reports_hold_up(game: &str) {
    let programs = edited_programs(&source(&format!("{game}/plain.py"), &[]));
    let mut failing = 0;
    for program in programs.sample(&mut rand_pcg::Pcg64::seed_from_u64(1), EDITS) {
        let Some(solution) = Solution::new("edited.py", program) else { return };
        let run = solution.text(&["--json", "--time-limit=0.5", "--game", game]);
        assert!(matches!(run.code, Some(0 | 1)) && run.stderr.is_empty(), "{program}\n{run:?}");
        let report: Value = serde_json::from_str(&run.stdout).unwrap();
        assert!(!notes(&report).contains("Turnwise failed"), "{program}\n{report}");
        let failures = report["failures"].as_array().unwrap();
        let shown: u64 = failures.iter().map(|failure| failure["games"].as_u64().unwrap()).sum();
        let told = shown + report["other_failures"].as_u64().unwrap();
        assert!(Some(told) >= report["games"]["failed"].as_u64(), "{program}\n{report}");
        for failure in failures {
            assert_really_fails(game, &solution, failure);
        }
        failing += usize::from(!failures.is_empty());
    }
    assert!(failing > 0, "no edit made a wrong program");
}

/// Plays the game that is shown again, without `check`.
fn assert_really_fails(game: &str, solution: &Solution, failure: &Value) {
    let input = failure["input"].as_str().unwrap();
    let right = feed(&["run", "--strict", game], input);
    assert!(right.code == Some(0) && failure["expected"] == right.stdout, "{failure}");
    let crashed = failure["verdict"] == "runtime_error";
    // A wrong dialogue may go on for ever once its input has ended.
    if crashed || failure["verdict"] == "wrong_answer" && game != "typing" {
        let file = solution.folder.path().join("input");
        std::fs::write(&file, input).unwrap();
        let mut python = Command::new(PYTHON);
        let plain = finish(
            python.arg(&solution.path).stdin(Stdio::from(std::fs::File::open(file).unwrap())),
        );
        assert_eq!(plain.code != Some(0), crashed, "{failure}");
        assert!(
            crashed || plain.stdout != right.stdout && failure["actual"] == plain.stdout,
            "{failure}"
        );
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn of_memory() {
    reports_hold_up("memory");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn of_rps() {
    reports_hold_up("rps");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn of_typing() {
    reports_hold_up("typing");
}
