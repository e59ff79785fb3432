//! A report claims only what was tested.

use crate::solution::{Solution, faults, faults_of, notes, warnings};

const MEMORY: &str = "memory/plain.py";
const TYPING: &str = "typing/plain.py";
#[cfg(target_os = "linux")]
const RPS_C: &str = "rps/as_it_reads.c";
const PROMPT: &str = "print(\"? \" + \"_\" * typed + word[typed:], flush=True)";
const REMOVALS: &str = "board.pop(max(first, second))\n            board.pop(min(first, second))";

faults_of! {
    a_question_without_punctuation: "rps/plain.py", [("rounds = int(input())", "rounds = int(input(\"N = \"))")] => ["0 / 1 / 0: input-prompt"];
    a_label_before_the_answer_is_no_question: "rps/plain.py", [("for i in", "print(\"Result:\", end=\" \")\nfor i in")] => ["0 / 1 / 0: message-text"];
    a_question_in_a_dialogue_is_no_unended_prompt: TYPING, [(PROMPT, "print(\"Your turn\", end=\"\", flush=True)")] => ["1 1 / a 0 / a"];
    a_word_of_the_programs_own: TYPING, [("        typed = mistypes = 0", "        if word == \"stop\": break\n        typed = mistypes = 0")] => ["1 1 / stop 0 / z"];
    zeros_in_front: MEMORY, [("board = input().split()", "board = [str(int(c)) if c.startswith('00') and int(c) else c for c in input().split()]")] => ["007 007 / 0 1 / end"];
}

#[cfg(target_os = "linux")]
faults_of! {
    a_question_in_a_buffer: RPS_C, [("    if (scanf(", "    printf(\"F, N: \");\n    if (scanf(")] => ["0 / 1 / 0: input-prompt"];
    a_label_in_a_buffer: RPS_C, [("\"%d \", sign", "\"%s%d \", round == 1 ? \"Result: \" : \"\", sign")] => ["0 / 1 / 0: message-text"];
}

#[test]
fn a_marker_that_the_suite_also_uses_is_a_warning() {
    let marks = "board[first] = board[second] = '0'; board = [c for c in board if c != '0']";
    let Some(solution) = Solution::edited(MEMORY, &[(REMOVALS, marks)]) else { return };
    let report = solution.report();
    assert_eq!((&report["verdict"], warnings(&report)), (&"accepted".into(), vec!["own-marker"]));
    assert_eq!(report["games"]["run"], 640);

    // Beside a real mistake, it neither hides the name nor gets into the game that is shown.
    let solution = Solution::edited(MEMORY, &[(REMOVALS, marks), (">= len", "> len")]).unwrap();
    assert_eq!(faults(&solution.report()), ["a a / 0 2 / end: index-equals-length"]);
}

#[test]
fn a_program_that_prints_nothing_is_told_so() {
    let Some(solution) = Solution::edited(MEMORY, &[("\nmain()", "")]) else { return };
    assert!(notes(&solution.report()).starts_with("The program prints nothing in any game."));
}

#[test]
fn a_line_that_never_came_is_not_said_to_have_arrived() {
    let after_mistypes_only = format!("if not mistypes: {PROMPT}");
    let Some(solution) = Solution::edited(TYPING, &[(PROMPT, &after_mistypes_only)]) else {
        return;
    };
    let report = solution.report();
    assert_eq!(faults(&report), ["1 1 / a 1 / z / a"]);
    assert_eq!(
        notes(&report).lines().next().unwrap(),
        "Turnwise then gave the program more input, and its next line was `! Game Clear 50.0`."
    );
}

#[test]
fn a_dialogue_that_reads_everything_and_then_crashes_is_stopped_early() {
    let edit = ("import sys", "import sys\nsys.stdin.read()");
    let Some(solution) = Solution::edited(TYPING, &[edit]) else { return };
    let report = solution.report();
    assert_eq!((&report["verdict"], &report["games"]["run"]), (&"runtime_error".into(), &2.into()));
    assert!(notes(&report).contains("waited for input"), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn endless_recursion_is_a_crash_that_stops_the_check_early() {
    let recursion = "int deeper(volatile int n) { return deeper(n + 1) + n; }\nint main(void) {\n    deeper(0);";
    let Some(solution) = Solution::edited(RPS_C, &[("int main(void) {", recursion)]) else {
        return;
    };
    let report = solution.json(&["--memory-limit=64", "--time-limit=10"]);
    assert_eq!(report["games"]["run"], 2);
    assert!(
        report["failures"][0]["crash"]["message"].as_str().unwrap().contains("stack overflow"),
        "{report}"
    );
}

#[test]
fn a_fault_from_some_round_on_is_not_pinned_to_that_round() {
    let edit = ("sign = BEATEN_BY[signs[i - 1]]", "sign = BEATEN_BY[signs[-1]]");
    let Some(solution) = Solution::edited("rps/plain.py", &[edit]) else { return };
    let notes = notes(&solution.report());
    assert!(notes.contains("only when") && !notes.contains("it is round 3."), "{notes}");
}

#[test]
fn a_line_that_stops_short_points_at_the_round_that_is_missing() {
    let edit = ("    elif i >= 1:", "    elif i >= 1:\n        break\n    elif i >= 1:");
    let Some(solution) = Solution::edited("rps/plain.py", &[edit]) else { return };
    assert_eq!(solution.json(&[])["failures"][0]["step"]["label"], "round 2");
}

#[test]
fn two_mistakes_in_one_line_are_not_both_said_to_come_first() {
    let edits =
        [("rounds = int(input())", "rounds = int(input('Rounds: '))"), ("i >= 2", "i >= 3")];
    let Some(solution) = Solution::edited("rps/plain.py", &edits) else { return };
    let text = solution.text(&[]).stdout;
    assert!(text.contains("appears in 640 of the 640") && !text.contains("start with"), "{text}");
}

#[test]
fn a_crash_is_not_named_after_mistakes_whose_wrong_lines_never_came() {
    let on_every_mistype = ("int(allowance)", "allowance");
    let on_allowed_mistypes =
        ("                break\n", "                break\n            1 / 0\n");
    for edit in [on_every_mistype, on_allowed_mistypes] {
        let Some(solution) = Solution::edited(TYPING, &[edit]) else { return };
        let report = solution.report();
        assert_eq!(report["verdict"], "runtime_error");
        assert!(faults(&report).iter().all(|fault| !fault.contains(':')), "{report}");
    }
}

#[test]
fn two_mistakes_that_go_wrong_together_are_shown_at_the_first_wrong_line() {
    let edits = [
        ("mistypes >", "mistypes >="),
        ("typed = mistypes = 0", "typed = 0"),
        ("hits = keys", "hits = mistypes = keys"),
    ];
    let Some(solution) = Solution::edited(TYPING, &edits) else { return };
    let mut input = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut input, b"2 2\na 0\nb 2\nz\nz\nz\nb\n").unwrap();
    let report = solution.json(&["--input", input.path().to_str().unwrap()]);
    let failure = &report["failures"][0];
    assert_eq!(failure["step"]["label"], "key 2", "{report}");
    assert_eq!(failure["mistakes"].as_array().unwrap().len(), 2, "{report}");
}

#[test]
fn an_empty_file_is_called_empty() {
    let Some(solution) = Solution::new("main.py", "\n") else { return };
    assert!(solution.text(&[]).stderr.contains("the file is empty"));
    let report = solution.locating().json(&["--game=rps"]);
    assert_eq!((warnings(&report), notes(&report)), (vec!["empty-file"], String::new()));
}

#[test]
fn a_program_for_another_game_than_the_named_one_is_pointed_out() {
    let Some(solution) = Solution::edited(MEMORY, &[]) else { return };
    let shown = solution.text(&["--game=rps"]).stdout;
    let warning = shown.find("a program for memory, but it was checked as rps");
    assert!(warning.is_some() && warning < shown.find('✗'), "{shown}");
}
