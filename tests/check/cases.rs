//! The programs in `tests/programs/cases`. Each stands for a way in which a report can mislead.

use serde_json::Value;

use crate::common::finish;
use crate::solution::{Solution, faults, notes, warnings};

/// A test for each row: a program, flags, and what must hold of its report.
macro_rules! cases {
    ($($(#[$attribute:meta])? $name:ident: $program:expr, $flags:expr => |$report:ident| $check:expr;)*) => {$(
        #[test]
        $(#[$attribute])?
        fn $name() {
            if let Some(solution) = Solution::edited(concat!("cases/", $program), &[]) {
                let $report = &solution.json(&$flags);
                assert!($check, "{}", $report);
            }
        }
    )*};
}

fn is_accepted_with(report: &Value, expected: &[&str]) -> bool {
    report["verdict"] == "accepted" && warnings(report) == expected
}

fn says(text: &Value, part: &str) -> bool {
    text.as_str().unwrap().contains(part)
}

fn has_no_name(report: &Value) -> bool {
    !faults(report).is_empty() && !faults(report).iter().any(|fault| fault.contains(':'))
}

fn games_shown(report: &Value) -> u64 {
    let failures = report["failures"].as_array().unwrap().iter();
    failures.map(|failure| failure["games"].as_u64().unwrap()).sum()
}

const FEW: [&str; 1] = ["--games=30"];

cases! {
    a_crash_with_no_model: "reports/typing_crashes_on_key_7.py", [] => |report|
        report["verdict"] == "runtime_error" && faults(report) == ["1 1 / a 6 / z / z / z / z / z / z / a"];
    extended_prototypes: "reports/right_extends_prototypes.js", FEW => |report|
        is_accepted_with(report, &["four-copies", "penalty-name-on-board"]);
    #[ignore = "slow, so .ci/full runs it"]
    two_failures_that_happen_to_fit: "reports/move_counter_overflows.c", [] => |report| has_no_name(report);
    no_prompt_at_all: "reports/never_prompts.py", [] => |report|
        has_no_name(report) && notes(report).starts_with("The program never prints a prompt.");
    a_question_on_the_answers_line: "reports/prompt_on_same_line.py", [] => |report|
        faults(report) == ["0 / 1 / 0: input-prompt"];
    two_mistakes_share_the_failures: "reports/explains_all.py", [] => |report|
        faults(report) == ["a a / 0 0 / end: penalty-without-minus", "a a / 0 -1 / end: one-index-checked"]
            && report["games"]["failed"] == games_shown(report);
    more_is_wrong_than_is_shown: "reports/wrong_length.js", [] => |report|
        !notes(report).contains("only when")
            && report["other_failures"].as_u64() > Some(0)
            && report["games"]["failed"] == games_shown(report) + report["other_failures"].as_u64().unwrap();
    a_late_cause_of_an_early_difference: "reports/rps_clue_round_1.py", [] => |report|
        notes(report).ends_with("only when the opponent wins, and the opponent plays rock.");
    sample_input_in_the_file: "reports/ignores_stdin.py", [] => |report|
        notes(report).starts_with("The program prints the same thing for every input.");
    a_rare_fault_does_not_hide_a_common_one: "reports/zero_moves_hides_shift.py", [] => |report|
        faults(report) == ["a a / end", "a b b a / 2 1 / end"];
    a_mistake_in_one_of_two_indexes: "reports/last_first_index_only.py", [] => |report|
        faults(report) == ["a a / 1 0 / end: last-index-rejected"];

    end_inside_an_element: "missed/end_inside_element.py", [] => |report| faults(report) == ["enda enda / end"];
    a_long_element: "missed/five_letter_names.c", [] => |report| faults(report) == ["aaaaaa aaaaaa / 0 1 / end"];
    words_that_differ_in_case: "missed/words_differ_in_case.py", [] => |report| faults(report) == ["2 1 / A 0 / a 0 / z"];
    a_marker: "missed/marks_with_x.py", [] => |report|
        report["verdict"] == "accepted"
            && report["warnings"].as_array().unwrap().iter().any(|warning| {
                warning["id"] == "own-marker" && says(&warning["message"], "`X`")
            });

    a_precompiled_header: "toolchains/pch.cpp", FEW => |report| is_accepted_with(report, &[]);
    a_large_array_on_the_stack: "toolchains/big_stack.cpp", FEW => |report| is_accepted_with(report, &[]);
    old_style_c: "toolchains/old.c", [] => |report| is_accepted_with(report, &[]);
    only_the_error_in_c: "toolchains/syntax.c", [] => |report|
        report["compile_error"].as_str().unwrap().ends_with([';', '^']) && !says(&report["compile_error"], "-W");
    only_the_error_in_csharp: "toolchains/syntax.cs", [] => |report|
        report["compile_error"] == "syntax.cs(1,42): error CS1002: ; expected";
    an_empty_first_line: "toolchains/leading_blank_memory.py", [] => |report|
        is_accepted_with(report, &["leading-blank-line"]);
    a_helper_outside_the_function: "toolchains/helper_outside.js", FEW => |report|
        is_accepted_with(report, &["code-outside-function"]);
    an_exit_in_the_function: "toolchains/process_exit.js", FEW => |report| is_accepted_with(report, &["process-exit"]);
}

#[cfg(unix)]
cases! {
    #[ignore = "slow, so .ci/full runs it"]
    output_that_is_queued_at_exit: "reports/exits_before_printing.js", [] => |report|
        report["verdict"] == "wrong_answer" && says(&report["failures"][0]["expected"], "won in 9 turns");
    a_function_of_visual_studio: "toolchains/scanf_s.c", [] => |report|
        says(&report["compile_error"], "scanf_s.c:6: `scanf_s` comes from Visual Studio")
            && says(&report["compile_error"], "Write `scanf`")
            && !says(&report["compile_error"], "undefined reference");
}

#[cfg(windows)]
cases! {
    a_function_of_visual_studio: "toolchains/scanf_s.c", FEW => |report|
        is_accepted_with(report, &["windows-only"])
            && says(&report["warnings"][0]["message"], "`scanf_s` on line 6 of scanf_s.c");
}

#[cfg(target_os = "linux")]
cases! {
    a_sanitizer_on_a_failing_program: "reports/rps_reads_past_end.c", [] => |report|
        report["warnings"].as_array().unwrap().iter().any(|warning| {
            warning["id"] == "sanitizer" && says(&warning["message"], "line 12: index")
        });
}

#[test]
fn a_single_file_for_dotnet_10() {
    let Some(solution) = Solution::edited("cases/toolchains/FileApp10.cs", &[]) else { return };
    let Some(mut command) = solution.command_with_newest_toolchains() else { return };
    let run = finish(command.args(FEW));
    assert!(run.code == Some(0) && run.stdout.contains(".NET 10"), "{run:?}");
}
