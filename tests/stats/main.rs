//! `turnwise stats`, on histories as this version and others may have left them.

#[path = "../common/mod.rs"]
mod common;

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};

/// Written by the first release. Every later one must open it, so it is never edited.
const FORMAT_1: &str = include_str!("history-format-1.jsonl");

/// Runs `stats` on a history, which it must leave as it is.
fn stats(history: Option<&[u8]>, flags: &[&str]) -> common::Finished {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("data/history.jsonl");
    if let Some(bytes) = history {
        fs::create_dir(home.path().join("data")).unwrap();
        fs::write(&path, bytes).unwrap();
    }
    let mut command = common::turnwise();
    command.arg("stats").args(flags).env("TURNWISE_HOME", home.path()).env("TZ", "UTC0");
    let finished = common::finish(&mut command);
    assert_eq!(finished.code, Some(0), "{}", finished.stderr);
    assert_eq!(fs::read(path).ok().as_deref(), history);
    finished
}

fn data(history: &[u8]) -> Value {
    serde_json::from_str(&stats(Some(history), &["--json"]).stdout).unwrap()
}

fn entries() -> Vec<Value> {
    FORMAT_1.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_format_1_history_opens_whole() {
    let data = data(FORMAT_1.as_bytes());
    assert_eq!((&data["schema"], &data["skipped"]), (&json!(1), &json!([])));
    assert_eq!(data["entries"], json!(entries()));
}

#[test]
fn the_report_has_bests_trends_and_a_heat_map() {
    let report = stats(Some(FORMAT_1.as_bytes()), &[]);
    assert_eq!(report.stderr, "");
    assert_snapshot!("report", report.stdout);
}

#[test]
fn the_json_has_the_same_data() {
    let mut games = data(FORMAT_1.as_bytes())["games"].take();
    for game in games.as_object_mut().unwrap().values_mut() {
        for mode in game["modes"].as_array_mut().unwrap() {
            // A best is a whole entry, and its time says which.
            assert!(mode["best"].is_null() || entries().contains(&mode["best"]));
            mode["best"] = mode["best"]["time"].clone();
        }
    }
    assert_snapshot!("json", format!("{games:#}"));
}

#[test]
fn no_history_is_no_error() {
    assert!(stats(None, &[]).stdout.contains("turnwise play"));
    assert_eq!(
        data(b"")["games"]["memory"],
        json!({"played": 0, "won": 0, "modes": [], "trend": []})
    );
}

#[test]
fn bad_lines_are_reported_and_the_rest_loads() {
    let with = |field: &str, value: Value| {
        let mut entry = entries().remove(0);
        entry[field] = value;
        entry.to_string().into_bytes()
    };
    let history = [
        with("format", json!(2)),
        with("game", json!("chess\u{1b}[2J")),
        with("score", json!({})),
        b"\xff\xfe".to_vec(),
        b"[]".to_vec(),
        with("a_later_field", json!(true)),
        FORMAT_1.as_bytes()[..50].to_vec(),
    ]
    .join(&b'\n');
    let data = data(&history);
    assert_eq!(data["entries"], json!([entries()[0]]));
    assert_snapshot!("skipped", format!("{:#}", data["skipped"]));
    let warnings = stats(Some(&history), &[]).stderr;
    assert!(warnings.contains("line 1: it is in format 2") && warnings.contains("1 more line"));
}

#[test]
fn a_history_that_an_editor_saved_still_opens() {
    let edited = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n\r\n"));
    assert_eq!(data(edited.as_bytes())["entries"], json!(entries()));
}

#[test]
fn odd_values_are_shown_harmlessly() {
    let history = [1e308, -1e308, 0.0].map(|speed| {
        let mut entry = entries().remove(0);
        entry["mode"] = json!("\u{1b}[2J");
        entry["score"]["net_wpm"] = json!(speed);
        entry["score"]["hits"] = json!(u64::MAX);
        entry["score"]["keys"] = json!({"\u{7}": {"hits": u32::MAX, "mistypes": u32::MAX}});
        entry.to_string()
    });
    let report = stats(Some(history.join("\n").as_bytes()), &[]).stdout;
    assert!(report.contains(r"\x1b[2J") && report.contains(r"\x07"), "{report}");
}
