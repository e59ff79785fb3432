//! Snapshots of each kind of report, as the binary writes it. `web/test/reports.test.ts` shows the
//! same programs to the page. `INSTA_UPDATE=always` rewrites the snapshots.
//!
//! A failing program costs hundreds of runs. So the terminal shows every program, and JSON and the
//! class's pages get only those that add a field, a block or a kind of mark.

// Paths, quoting and the ways in which a program ends differ on other systems.
#![cfg(target_os = "linux")]

#[path = "../common/mod.rs"]
mod common;
mod page;

use std::fs;
use std::path::Path;

use common::{Finished, finish, has_toolchain, repo, turnwise};
use insta::assert_snapshot;
use regex_lite::Regex;
use walkdir::WalkDir;

const FOLDER: &str = "tests/programs/reports";

/// The output of `turnwise WORDS`, under the command and its exit code.
fn run(words: &str, more: &[&Path]) -> String {
    let mut command = turnwise();
    command.current_dir(repo(FOLDER)).env_remove("COLUMNS").args(words.split(' ')).args(more);
    let Finished { code, stdout, stderr } = finish(&mut command);
    let stdout = match serde_json::from_str::<serde_json::Value>(&stdout) {
        Ok(json) => format!("{json:#}\n"),
        Err(_) => stdout,
    };
    stable(&format!("$ turnwise {words}\n? {}\n{stdout}{stderr}\n", code.unwrap()))
}

/// Without versions or the path of the cache, and with a flood of output cut short.
fn stable(text: &str) -> String {
    let replace =
        |text: &str, old, new| Regex::new(old).unwrap().replace_all(text, new).to_string();
    let text = replace(
        &text.replace(env!("CARGO_TARGET_TMPDIR"), "TMP"),
        r"\b(Python|Node\.js|Turnwise) v?\d+(\.\d+)*",
        "$1",
    );
    let text = replace(&text, r"(?i)\b(gcc|clang) \d+(\.\d+)*", "C");
    replace(&text, "1{300,}", "111…")
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Checks each program of a class alone, and those in `as_json` again. Then grades those in `graded`.
fn class(name: &str, flags: &str, as_json: &[&str], graded: &[&str]) {
    if !has_toolchain(".py") || !has_toolchain(".js") {
        return;
    }
    let folder = repo(FOLDER).join("classes").join(name);
    let check =
        |program: &str, flag| run(&format!("check classes/{name}/{program} {flags}{flag}"), &[]);
    let reports: String = names_in(&folder).iter().map(|it| check(it, "")).collect();
    assert_snapshot!(format!("{name}_terminal"), reports);
    if !as_json.is_empty() {
        let reports: String = as_json.iter().map(|it| check(it, " --json")).collect();
        assert_snapshot!(format!("{name}_json"), reports);
    }
    if !graded.is_empty() {
        grade(name, &folder, graded, flags);
    }
}

fn grade(name: &str, folder: &Path, programs: &[&str], flags: &str) {
    let out = tempfile::tempdir().unwrap();
    let class = out.path().join(name);
    let entries = programs.iter().flat_map(|it| WalkDir::new(folder.join(it))).map(Result::unwrap);
    for file in entries.filter(|it| it.file_type().is_file()) {
        let copy = class.join(file.path().strip_prefix(folder).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file.path(), copy).unwrap();
    }
    let (teacher, feedback) = (out.path().join("class.html"), out.path().join("feedback"));
    let paths = [&class, Path::new("--html"), &teacher, Path::new("--feedback"), &feedback];
    let table = run(&format!("grade {flags}"), &paths);
    assert_snapshot!(format!("{name}_class"), table.replace(out.path().to_str().unwrap(), "OUT"));
    let outline = |path: &Path| stable(&page::outline(&fs::read_to_string(path).unwrap()));
    assert_snapshot!(format!("{name}_teacher"), outline(&teacher));
    let page = |file: &String| format!("== {file}\n{}\n", outline(&feedback.join(file)));
    let pages: String = names_in(&feedback).iter().map(page).collect();
    assert_snapshot!(format!("{name}_feedback"), pages);
}

#[test]
fn games() {
    let graded = ["odd_inputs.py", "two_mistakes.py", "unknown_game.py"];
    class("games", "--games=40 --no-locate", &["named_crash.py", "odd_inputs.py"], &graded);
}

#[test]
fn a_search_in_a_game() {
    class("games-located", "--games=40", &[], &["lookalike.py"]);
}

#[test]
fn searches_in_an_exercise() {
    let flags = "--exercise=exercises/sum --tests=30 --reveal";
    class("sum-located", flags, &["files"], &[]);
}

#[test]
fn a_graded_search() {
    if has_toolchain(".py") {
        let folder = repo(FOLDER).join("classes/sum-located");
        grade(
            "sum-located",
            &folder,
            &["files", "named.py"],
            "--exercise=exercises/sum --tests=30",
        );
    }
}

#[test]
fn an_exercise_with_a_reference() {
    let graded = [
        "accepted.py",
        "empty.py",
        "fails_secret_tests.py",
        "markup.py",
        "no_program",
        "syntax.py",
    ];
    class("sum", "--exercise=exercises/sum --tests=30 --no-locate", &["syntax.py"], &graded);
}

#[test]
fn an_exercise_with_few_answers() {
    let all = ["crash.py", "doubtful_repair.py", "unchecked.py"];
    class("unanswered", "--exercise=exercises/unanswered --tests=30", &all, &all);
}

#[test]
fn an_exercise_with_leeway() {
    class("leeway", "--exercise=exercises/leeway --tests=30", &[], &[]);
}

#[test]
fn an_exercise_with_a_checker() {
    class("checker", "--exercise=exercises/checker --tests=30", &["rejected.py"], &["rejected.py"]);
}

#[test]
fn limits() {
    let all = ["memory.py", "output.js", "time.js"];
    class("limits", "--exercise=exercises/limits --no-locate", &all, &[]);
}

#[test]
fn what_only_a_single_check_shows() {
    if !has_toolchain(".py") || !has_toolchain(".c") {
        return;
    }
    let checks = [
        "classes/unanswered/unchecked.py --exercise=exercises/unanswered --input=alone/two.in",
        "classes/unanswered/unchecked.py --exercise=exercises/unanswered --input=alone/seven.in",
        "classes/unanswered/crash.py --exercise=exercises/unanswered --input=alone/zero.in",
        "alone/uninitialised.c --exercise=exercises/sum --tests=10",
    ];
    for (kind, flag, checks) in [("terminal", "", &checks[..]), ("json", " --json", &checks[..3])] {
        let reports = checks.iter().map(|words| run(&format!("check {words}{flag}"), &[]));
        assert_snapshot!(format!("alone_{kind}"), reports.collect::<String>());
    }
}

#[test]
fn verify() {
    if has_toolchain(".py") {
        let exercises = ["remarks", "faulty", "checker", "unanswered"];
        assert_snapshot!(exercises.map(|it| run(&format!("verify exercises/{it}"), &[])).concat());
    }
}
