//! Programs that hang, flood or die get the right verdict.

use serde_json::Value;

use crate::solution::{Solution, faults};

/// The report on a C program with this `body` for its `main`.
fn report_on(game: &str, body: &str) -> Option<Value> {
    let headers = ["stdio.h", "stdlib.h", "string.h", "unistd.h"]
        .map(|header| format!("#include <{header}>\n"));
    let solution =
        Solution::new("main.c", &format!("{}int main(void) {{ {body} }}\n", headers.concat()))?;
    Some(solution.json(&[
        "--game",
        game,
        "--time-limit",
        "0.5",
        "--memory-limit",
        "32",
        "--output-limit",
        "1",
    ]))
}

macro_rules! verdicts {
    ($($(#[$attribute:meta])* $name:ident: $game:expr, $body:expr => $verdict:expr;)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            let Some(report) = report_on($game, $body) else { return };
            let smallest = match $game {
                "memory" => "a a / end",
                "rps" => "0 / 1 / 0",
                _ => "1 1 / a 0 / a",
            };
            assert_eq!((&report["verdict"], faults(&report)), (&$verdict.into(), vec![smallest.into()]), "{report}");
        }
    )*};
}

verdicts! {
    loops_for_ever: "memory", "for (volatile int i = 0;; i = 0) {}" => "time_limit";
    sleeps: "rps", "sleep(100);" => "time_limit";
    sleeps_in_a_dialogue: "typing", "sleep(100);" => "time_limit";
    prints_without_end: "memory", "for (;;) puts(\"Try again!\");" => "output_limit";
    prints_blank_lines_without_end: "typing", "for (;;) puts(\"\");" => "output_limit";
    prints_errors_without_end: "rps", "static char junk[4096]; for (;;) fwrite(junk, 1, sizeof junk, stderr);" => "output_limit";
    takes_all_memory: "rps", "for (int i = 0; i < 500; i++) { char *volatile more = malloc(1 << 20); memset(more, 1, 1 << 20); } sleep(100);" => "memory_limit";
    never_reads: "memory", "return 0;" => "wrong_answer";
    exits_in_mid_dialogue: "typing", "puts(\"? a\");" => "wrong_answer";
    crashes_after_a_wrong_line_in_a_dialogue: "typing", "puts(\"hello\"); fflush(stdout); abort();" => "wrong_answer";
    exits_with_an_error_code: "rps", "puts(\"0 : Drew at round 1\"); return 3;" => "runtime_error";
    #[cfg(unix)]
    leaves_a_child_holding_the_pipes: "rps", "if (fork() == 0) { setsid(); sleep(30); }" => "wrong_answer";
}

#[test]
fn a_hang_in_some_games_is_shrunk_and_the_check_stops_early() {
    let edit = ("puts(\"Try again!\");", "for (volatile int i = 0;; i = 0) {}");
    let Some(solution) = Solution::edited("memory/arrays.c", &[edit]) else { return };
    let report = solution.json(&["--time-limit", "0.3"]);
    assert_eq!(
        (&report["verdict"], faults(&report)),
        (&"time_limit".into(), vec!["a b a b / 0 1 / end".into()])
    );
    assert!(report["games"]["failed"].as_u64() <= Some(3), "{report}");
    assert!(report["games"]["run"].as_u64() < report["games"]["planned"].as_u64());
}

#[test]
fn stray_bytes_and_escape_codes_are_shown_escaped() {
    let source = r#"#include <stdio.h>
        int main(void) { puts("\xef\xbb\xbf\x1b[2J\xff\xc2\x9b"); }"#;
    let Some(solution) = Solution::new("main.c", source) else { return };
    let flags = ["--game", "rps", "--games", "5"];
    assert!(solution.text(&flags).stdout.contains(r"\u{feff}\x1b[2J\xff\u{9b}"));
    let json = solution.text(&[&flags[..], &["--json"]].concat()).stdout;
    assert!(json.contains(r#""\ufeff\u001b[2J\\xff\u009b\n""#));
}

#[cfg(target_os = "linux")]
#[test]
fn a_native_crash_gets_its_line() {
    let edit = ("puts(\"Try again!\");", "*(volatile int *)(long)(size / 1000) = 1;");
    let Some(solution) = Solution::edited("memory/arrays.c", &[edit]) else { return };
    let report = solution.json(&[]);
    assert_eq!(
        (faults(&report), &report["failures"][0]["crash"]["line"]),
        (vec!["a b a b / 0 1 / end".into()], &30.into())
    );
}
