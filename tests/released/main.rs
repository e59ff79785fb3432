//! What a script could rely on in the first release is still there. The file beside this one lists
//! what that release's own binary printed, and must never change.

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::fs;

use common::{Finished, PYTHON, feed, finish, has, repo, turnwise};
use serde_json::Value;

const HISTORY: &str = include_str!("../stats/history-format-1.jsonl");

fn released() -> Value {
    serde_json::from_str(include_str!("interface-1ce9f99.json")).unwrap()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap())
}

/// Runs a command line with that release's history.
fn call(words: &[&str]) -> Finished {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("data")).unwrap();
    fs::write(home.path().join("data/history.jsonl"), HISTORY).unwrap();
    finish(turnwise().args(words).env("TURNWISE_HOME", home.path()))
}

/// Such as `failures.crash.line`.
fn fields(value: &Value, prefix: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for item in value.as_array().into_iter().flatten() {
        found.extend(fields(item, prefix));
    }
    for (name, inner) in value.as_object().into_iter().flatten() {
        found.insert(format!("{prefix}{name}"));
        found.extend(fields(inner, &format!("{prefix}{name}.")));
    }
    found
}

#[test]
fn commands_flags_and_formats() {
    let released = released();
    for (command, flags) in released["flags"].as_object().unwrap() {
        let help = feed(&[command, "--help"], "");
        assert_eq!(help.code, Some(0), "{command}");
        let words: BTreeSet<_> = help.stdout.split([' ', ',', '\n']).collect();
        for flag in texts(flags) {
            assert!(words.contains(flag), "{command} {flag}");
        }
    }
    let help = feed(&["export", "--help"], "").stdout;
    for format in texts(&released["formats"]) {
        assert!(help.contains(&format!("- {format}:")), "{format}");
    }
}

#[test]
fn exit_codes_and_json_fields() {
    if ![PYTHON, "node", "gcc"].into_iter().all(has) {
        return;
    }
    for old in released()["calls"].as_array().unwrap() {
        let mut words: Vec<_> = old["call"].as_str().unwrap().split(' ').collect();
        // The search adds only new fields, and takes long for a class.
        words.extend((words[0] == "grade").then_some("--no-locate"));
        let new = call(&words);
        assert_eq!(new.code.map(i64::from), old["code"].as_i64(), "{words:?}");
        let found = fields(&serde_json::from_str(&new.stdout).unwrap(), "");
        for field in texts(&old["fields"]) {
            assert!(found.contains(field), "{words:?} has no {field}");
        }
    }
}

#[test]
fn csv_columns_keep_their_places() {
    if !has(PYTHON) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scores.csv");
    let class = "examples/class/student-01";
    call(&["grade", "--no-sandbox", "--games=5", class, "--csv", path.to_str().unwrap()]);
    let start = format!("\u{feff}{},", released()["columns"].as_str().unwrap());
    assert!(fs::read_to_string(path).unwrap().starts_with(&start));
}

/// The games' own tests hold that page to the code.
#[test]
fn mistake_ids() {
    let listed = fs::read_to_string(repo("docs/mistakes.md")).unwrap();
    for id in texts(&released()["mistakes"]) {
        assert!(listed.contains(&format!("| `{id}` |")), "{id}");
    }
}

#[test]
fn the_history_opens_whole_and_its_saved_games_still_run() {
    let stats: Value = serde_json::from_str(&call(&["stats", "--json"]).stdout).unwrap();
    let lines: Vec<Value> = HISTORY.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(stats["entries"].as_array(), Some(&lines));
    let saved: Vec<_> = lines.iter().filter(|entry| entry["input"].is_string()).collect();
    assert!(saved.len() >= 3);
    for entry in saved {
        let [game, input] = ["game", "input"].map(|field| entry[field].as_str().unwrap());
        assert_eq!(feed(&["run", game, "--strict"], input).code, Some(0), "{input}");
    }
}
