//! The programs inside an export: its two judges of a dialogue, and its input validators.

#![cfg(unix)]

mod common;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Finished, PYTHON, example, finish, has, repo, turnwise};

/// Runs `command` on `input`, which is small enough for a pipe to hold.
fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(input.as_ref()).unwrap();
    drop(writer);
    finish(command.stdin(reader))
}

fn export_typing(format: &str, folder: &Path) {
    let args = ["export", "typing", "--format", format, "--out"];
    assert_eq!(finish(turnwise().args(args).arg(folder)).code, Some(0));
}

/// What a program prints in the second example, and what a judge must say if that is wrong.
fn outputs() -> Vec<(Vec<u8>, Option<&'static str>)> {
    let right = example("typing-2.out");
    vec![
        (right.clone().into(), None),
        (right.trim_end().into(), None),
        ((right.replace('\n', " \r\n") + "\n\n").into(), None),
        ("".into(), Some("Line 1, after the set-up: expected '? ICPC', but")),
        ("? ICPC\n".into(), Some("flush each line")),
        (
            right.replace("_CPC", "_cpc").into(),
            Some("Line 2, after the reply 'i': expected '? _CPC', got '? _cpc'."),
        ),
        (right.replace("Game Over", "Game  Over").into(), Some("Line 6")),
        (b"\x1b[2J\xff\n".into(), Some(r"got '\x1b[2J\")),
        ("x".repeat(5000).into(), Some("xxx...'")),
        (
            (right + "\n! Game Clear 60.0\n").into(),
            Some("was over, but the program printed '! Game"),
        ),
    ]
}

#[test]
fn the_icpc_interactor_explains_each_fault() {
    if !has("g++") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let package = folder.path().join("typing");
    export_typing("icpc-2025", &package);
    let interactor = folder.path().join("interactor");
    let mut build = Command::new("g++");
    build.args(["-std=c++17", "-Wall", "-Wextra", "-Werror", "-o"]).arg(&interactor);
    let built = finish(build.arg(package.join("output_validator/interactor.cpp")));
    assert_eq!(built.code, Some(0), "{}", built.stderr);
    let judge = || {
        let mut judge = Command::new(&interactor);
        judge.current_dir(&package).args(["data/sample/002.in", "data/sample/002.ans", "."]);
        judge
    };
    for (output, complaint) in outputs() {
        let judged = run(&mut judge(), output);
        let Some(complaint) = complaint else {
            assert_eq!((judged.code, judged.stdout), (Some(42), example("typing-2.in")));
            continue;
        };
        let message = fs::read_to_string(package.join("judgemessage.txt")).unwrap();
        assert_eq!(judged.code, Some(43), "{complaint}");
        assert!(message.contains(complaint), "{message}");
    }

    // The program has gone before the judge says a word.
    let (_, closed) = std::io::pipe().unwrap();
    assert_eq!(judge().stdin(Stdio::null()).stdout(closed).status().unwrap().code(), Some(43));
}

#[test]
fn the_oj_judge_explains_each_fault() {
    if !has(PYTHON) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    export_typing("oj", folder.path());
    let judge = |(output, complaint): (Vec<u8>, Option<&str>)| {
        let mut judge = Command::new(PYTHON);
        judge.current_dir(&folder).args(["judge.py", "test/sample-002.in"]);
        // The pipe is closed after the output, so the judge never has to wait this long.
        let judged = run(judge.env("JUDGE_PATIENCE", "600"), output);
        assert_eq!(judged.code, Some(complaint.is_some().into()), "{}", judged.stderr);
        assert!(judged.stderr.contains(complaint.unwrap_or("passed")), "{}", judged.stderr);
    };
    outputs().into_iter().for_each(judge);

    // As under oj, which never closes the pipe of a program that has fallen silent.
    let (silent, _still_open) = std::io::pipe().unwrap();
    let mut judge = Command::new(PYTHON);
    let judged = finish(
        judge.current_dir(&folder).arg("judge.py").env("JUDGE_PATIENCE", "0.1").stdin(silent),
    );
    assert!(judged.code == Some(1) && judged.stderr.contains("nothing came"), "{judged:?}");
}

#[test]
fn the_validators_reject_what_the_exercises_do_not_allow() {
    if !has(PYTHON) {
        return;
    }
    let unfair: [(&str, &[&str]); 3] = [
        (
            "typing",
            &[
                "1 11\na 0\na\n",
                "1 1\na 21\na\n",
                "2 1\na 0\na\n",
                "1 1\nab 0\na\n",
                "2 1\na 0\na 0\nz\na\n",
                "1 1\nA 0\nA\n",
            ],
        ),
        ("memory", &["a a\n0 1\n", "a a a a\nend\n", "a a\n0 2147483648\nend\n", "- -\nend\n"]),
        ("rps", &["3\n1\n0\n", "0\n2\n0\n", "0\n11\n0 0 0 0 0 0 0 0 0 0 0\n", "0\r\n1\r\n0\r\n"]),
    ];
    for (game, inputs) in unfair {
        let validator = repo(&format!("src/games/{game}/package/validate.py"));
        let validate = |input: &str| run(Command::new(PYTHON).arg(&validator), input).code;
        assert_eq!(validate(&example(&format!("{game}-2.in"))), Some(42), "{game}");
        inputs.iter().for_each(|input| assert_eq!(validate(input), Some(43), "{input:?}"));
    }
}
