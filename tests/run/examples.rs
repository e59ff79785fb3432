//! The published examples and generated games.

use crate::common::{Finished, GAMES, example, feed, finish, repo, turnwise};

#[test]
fn all_nine_match_to_the_byte_from_a_file_and_from_standard_input() {
    for (game, count) in [("typing", 2), ("memory", 3), ("rps", 4)] {
        for name in (1..=count).map(|number| format!("{game}-{number}")) {
            let expected = Finished {
                code: Some(0),
                stdout: example(&format!("{name}.out")),
                stderr: String::new(),
            };
            assert_eq!(
                finish(turnwise().args(["run", game]).arg(repo(&format!("examples/{name}.in")))),
                expected
            );
            assert_eq!(feed(&["run", game, "--strict"], example(&format!("{name}.in"))), expected);
        }
    }
}

#[test]
fn the_array_form_matches() {
    assert_eq!(feed(&["run", "memory"], example("memory-1.json")).stdout, example("memory-1.out"));
}

#[test]
fn generated_games_are_strictly_valid() {
    for game in GAMES {
        for seed in ["0", "1", "18446744073709551615"] {
            let input = feed(&["gen", game, "--seed", seed], "").stdout;
            let run = feed(&["run", game, "--strict"], &input);
            assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{input}");
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_game() {
    insta::assert_snapshot!(
        GAMES
            .map(|game| feed(&["gen", game, "--seed", "3"], "").stdout.replace('\n', " / "))
            .join("\n")
    );
}

#[test]
fn the_rules_name_their_source_and_hold_an_example() {
    for (game, source) in [("typing", "2676"), ("memory", "SoftUni"), ("rps", "h026")] {
        let rules = feed(&["rules", game], "").stdout;
        let shows = |number| {
            example(&format!("{game}-{number}.out")).lines().all(|line| rules.contains(line))
        };
        assert!(rules.contains(source), "{rules}");
        assert!((1..=if game == "typing" { 2 } else { 3 }).any(shows), "{rules}");
    }
}
