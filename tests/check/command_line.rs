//! Flags, errors and the report as a student reads it.

use std::fs;

use crate::common::{BINARY, feed, finish, repo, turnwise};
use crate::solution::{Solution, faults, source, warnings};

/// The report without what differs between machines.
fn steady(report: &str) -> String {
    let lines = report.lines().skip(1).filter(|line| !line.contains("turnwise "));
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn reports_read_well() {
    let memory = |edits: &[(&str, &str)]| source("memory/plain.py", edits);
    let cases = [
        ("crash", fs::read_to_string(repo("examples/programs/memory_game.py")).unwrap()),
        ("lookalike", memory(&[("Try again", "Try \u{430}gain")])),
        ("clue", memory(&[("first == second or", "first >= second or")])),
        ("two_mistakes", memory(&[("first == second or ", ""), ("-{moves}a", "{moves}a")])),
        (
            "long_game",
            source("typing/plain.py", &[("hits * 1000 // keys", "int(hits / keys * 100 * 10)")]),
        ),
        ("silence", source("typing/plain.py", &[(", flush=True", "")])),
        ("warnings", source("memory/by_value.py", &[])),
    ];
    for (name, source) in cases {
        let Some(solution) = Solution::new("game.py", &source) else { return };
        let run = solution.text(&[]);
        assert!(run.stderr.is_empty() && run.stdout.lines().count() <= 36, "{run:?}");
        insta::assert_snapshot!(name, steady(&run.stdout));
    }
}

#[cfg(unix)]
#[test]
fn the_reports_commands_work_in_a_shell_whatever_the_file_is_called() {
    let wrong = source("rps/as_it_reads.c", &[("last = player;", "")]);
    let Some(solution) = Solution::new("-1. it's \"мой\" $game.c", &wrong) else { return };
    let mut check = turnwise();
    let report = finish(
        check
            .current_dir(solution.folder.path())
            .args(["check", "--"])
            .arg(solution.path.file_name().unwrap()),
    );
    for (label, code, text) in [("rerun", 1, "Likely mistake"), ("explain", 0, "round 3")] {
        let command =
            report.stdout.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
        let mut shell = std::process::Command::new("sh");
        shell
            .arg("-c")
            .arg(command.replacen("turnwise", "\"$0\"", 1))
            .arg(BINARY)
            .current_dir(solution.folder.path());
        let run =
            finish(shell.envs(check.get_envs().filter_map(|(name, value)| Some((name, value?)))));
        assert!(run.code == Some(code) && run.stdout.contains(text), "{command}: {run:?}");
    }
}

#[test]
fn a_command_is_judged_like_a_file() {
    for game in crate::common::GAMES {
        let run = finish(turnwise().args([
            "check",
            "--json",
            "--exact",
            "--games=50",
            "--game",
            game,
            "--",
            BINARY,
            "run",
            game,
        ]));
        assert!(run.code == Some(0) && run.stdout.contains(r#""language":"command""#), "{run:?}");
    }
}

#[test]
fn exact_compares_bytes() {
    let Some(solution) = Solution::edited("rps/as_it_reads.c", &[]) else { return };
    let report = solution.json(&["--exact"]);
    assert_eq!(
        (&report["verdict"], &report["failures"][0]["actual"]),
        (&"wrong_answer".into(), &"0 : Drew at round 1\n\n".into())
    );
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_seed_and_the_count_choose_the_games_and_the_cores_do_not() {
    let Some(solution) = Solution::edited("memory/arrays.c", &[(">= size", "> size")]) else {
        return;
    };
    let report = solution.json(&["--games", "700", "--seed", "5", "--jobs", "1"]);
    assert_eq!(report["games"]["run"], 700);
    assert_eq!(report, solution.json(&["--games", "700", "--seed", "5", "--jobs", "3"]));
    assert_ne!(report["games"], solution.json(&["--games", "700", "--seed", "6"])["games"]);
}

#[test]
fn one_game_of_the_students_own() {
    let Some(solution) = Solution::edited("memory/by_value.py", &[("a == b or ", "")]) else {
        return;
    };
    let judge = |game: &str| {
        let run = feed(&["check", solution.path.to_str().unwrap(), "--json", "--input", "-"], game);
        (run.code, serde_json::from_str(&run.stdout).unwrap_or_default())
    };
    let (code, report) = judge("x y x y\r\n0, 1\r\n1 1\r\nEND");
    assert_eq!(
        (code, faults(&report)),
        (Some(1), vec!["x y x y / 0 1 / 1 1 / end: equal-indexes-allowed".into()])
    );
    assert_eq!(report["games"]["run"], 1);
    assert_eq!(judge("a a\n0 1\nend\n").0, Some(0));
    let (code, report) = judge("a b a a b a\n3 5\nend\n");
    assert_eq!((code, warnings(&report)), (Some(0), vec!["four-copies"]));
    assert_eq!(judge("a a b\nend\n").0, Some(2));
    assert_eq!(judge("a a\n0\n").0, Some(2));
}

#[test]
fn an_own_game_comes_with_all_that_the_program_printed() {
    let edits = [
        (
            "        moves += 1\n",
            "        moves += 1\n        print('move', moves, file=__import__('sys').stderr)\n",
        ),
        (">= len", "> len"),
    ];
    let Some(solution) = Solution::edited("memory/plain.py", &edits) else { return };
    let judge =
        |game| feed(&["check", solution.path.to_str().unwrap(), "--input", "-"], game).stdout;
    let passed = judge("a a\n0 1\nend\n");
    assert!(
        passed.contains("    You have won in 1 turns!\n\nStandard error:\n    move 1\n"),
        "{passed}"
    );
    let failed = judge("a b a b\n0 1\n0 4\nend\n");
    assert!(failed.contains("Output:\n    Try again!\n"), "{failed}");
    assert!(
        failed.contains("    move 2\n    Traceback")
            && failed.contains("File \"plain.py\", line 15"),
        "{failed}"
    );
}

#[test]
fn a_program_in_place_of_a_game_is_told_apart() {
    let program = "tests/programs/memory/plain.py";
    for args in
        [&["explain", program][..], &["explain", "memory", program], &["explain", "rps", program]]
    {
        let run = feed(args, "");
        let advice = format!("turnwise check {program}");
        assert!(
            run.code == Some(2) && run.stderr.contains(&advice) && !run.stderr.contains("twin"),
            "{run:?}"
        );
    }
    let game = tempfile::NamedTempFile::with_suffix(".js").unwrap();
    fs::copy(repo("examples/memory-1.json"), &game).unwrap();
    assert_eq!(feed(&["explain", "memory", game.path().to_str().unwrap()], "").code, Some(0));
}

#[test]
fn the_game_is_found_from_what_a_program_prints() {
    let disguised =
        source("rps/as_it_reads.c", &[("at round", "a\" \"t rou\" \"nd"), ("Drew", "Dr\" \"ew")]);
    let Some(solution) = Solution::new("main.c", &disguised) else { return };
    assert_eq!(solution.json(&["--games", "5"])["game"], "rps");
}

#[test]
fn a_compile_error_has_its_own_file_and_line() {
    let Some(solution) =
        Solution::edited("rps/as_it_reads.c", &[("last = player;", "lost = player;")])
    else {
        return;
    };
    let report = solution.json(&[]);
    assert_eq!((&report["verdict"], &report["game"]), (&"compile_error".into(), &"rps".into()));
    assert!(solution.text(&[]).stdout.contains("    as_it_reads.c:14:"), "{report}");
}

#[test]
fn faults_of_the_call_are_exit_2_and_say_what_to_do() {
    let Some(hello) = Solution::new("hello.c", "int main(void) { return 0; }") else { return };
    let hello = hello.path.to_str().unwrap();
    let cases: [(&[&str], &str); 8] = [
        (&[hello], "--game"),
        (&["missing.py"], "cannot read missing.py"),
        (&["Cargo.toml"], ".py"),
        (&["--", "true"], "--game"),
        (&["--game", "rps", "--", "no-such-command"], "no-such-command"),
        (&[hello, "--games", "0"], "--games"),
        (&[hello, "--time-limit", "-1"], "-1"),
        (&[hello, "--game", "memroy"], "memory"),
    ];
    for (args, message) in cases {
        let run = finish(turnwise().arg("check").args(args));
        assert!(
            run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains(message),
            "{args:?}: {run:?}"
        );
    }
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let empty = tempfile::tempdir().unwrap();
    let mut command = turnwise();
    command.env_clear().env("PATH", empty.path()).env("TURNWISE_HOME", empty.path());
    let run = finish(command.arg("check").arg(repo("tests/programs/memory/function.js")));
    assert!(run.code == Some(2) && run.stderr.contains("install"), "{run:?}");
}
