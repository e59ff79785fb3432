//! What is said of the faulty line, with a proof and without one.

use std::fs;

use walkdir::WalkDir;

use crate::common::{finish, repo};
use crate::repairs::case;
use crate::solution::{Solution, locations, notes};

const MEMORY: &str = "memory/plain.py";
const BOUND: (&str, &str) = (">= len", "> len");
/// No small edit brings the penalty cards back.
const NO_PENALTY: (&str, &str) = ("[f\"-{moves}a\"] * 2", "[]");

#[test]
fn the_line_is_shown_and_the_change_is_not() {
    let Some(solution) = Solution::edited(MEMORY, &[BOUND]) else { return };
    let solution = solution.locating();
    let text = solution.text(&[]).stdout;
    let (_, finding) = text.split_once("  Look at").unwrap_or_else(|| panic!("{text}"));
    let expected = " line 10 of plain.py:

    10 | if first == second or min(first, second) < 0 or max(first, second) > len(board):
       |                                                                    ^
         A small change to this comparison makes all 640 games pass.

  Just before the crash on line 14, `board` was `['a', 'a']` (length 2), `first` was 0 and `second`
  was 2.
";
    assert_eq!(finding, expected);
    assert!(solution.json(&[]).get("repair").is_none());
}

#[test]
fn reveal_shows_the_change_as_a_diff() {
    let Some(solution) = Solution::edited(MEMORY, &[("// 2", "// 3")]) else { return };
    let text = solution.locating().text(&["--reveal"]).stdout;
    let diff =
        "    -            middle = len(board) // 3\n    +            middle = len(board) // 2\n";
    assert!(text.contains(diff), "{text}");
}

#[test]
fn no_locate_skips_the_search() {
    let Some(solution) = Solution::edited(MEMORY, &[BOUND]) else { return };
    let report = solution.locating().json(&["--no-locate"]);
    assert!(locations(&report).is_empty() && report.get("search_note").is_none(), "{report}");
}

#[test]
fn an_unfinished_program_is_given_no_line() {
    let source = "board = input().split()
line = input()
while line != 'end':
    first, second = map(int, line.split())
    print('Try again!')
    line = input()
print('Sorry you lose :(')
print(' '.join(board))
";
    let Some(solution) = Solution::new("memory.py", source) else { return };
    let report = solution.locating().json(&["--reveal"]);
    assert!(locations(&report).is_empty() && report.get("repair").is_none(), "{report}");
    assert_eq!(report["search_note"], "No small change was found that makes every game pass.");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_partial_repair_is_called_a_lead_and_its_count_is_true() {
    let typo = ("Try again!", "Try again");
    let Some(solution) = Solution::edited(MEMORY, &[NO_PENALTY, typo]) else { return };
    let without_typo = Solution::edited(MEMORY, &[NO_PENALTY]).unwrap().json(&[]);
    let report = solution.locating().json(&["--reveal"]);
    let [failed, left] = [&report, &without_typo].map(|it| it["games"]["failed"].as_u64().unwrap());
    let lead = format!(
        "partial_repair 19: A small change to this text makes {} of the {failed} failed games \
         pass. This is only a clue. The mistake may be on another line.",
        failed - left
    );
    assert_eq!(locations(&report).first(), Some(&lead), "{report}");
    assert!(report.get("repair").is_none());
}

#[test]
fn without_a_repair_no_print_is_blamed() {
    let Some(report) = case("stats/missing_case.py", &[]) else { return };
    assert_eq!(locations(&report), [""; 0], "{report}");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn beside_a_fault_that_has_no_repair_each_other_fault_gets_its_clue() {
    let edits = [("n > largest", "n < largest"), ("Sum", "Sun")];
    let Some(report) = case("stats/missing_case.py", &edits) else { return };
    let [first, second] = &locations(&report)[..] else { panic!("{report}") };
    assert!(first.starts_with("partial_repair 8: A small change to this comparison"), "{first}");
    assert!(second.starts_with("partial_repair 12: A small change to this text"), "{second}");
    assert!(second.contains("tests pass, together with the other change."), "{second}");
}

#[test]
fn a_repair_is_no_guess_if_the_few_tests_are_all_there_are() {
    let Some(solution) = Solution::edited("lines/count/no_space.c", &[]) else { return };
    let exercise = repo("tests/programs/lines/count/exercise");
    let text = solution.locating().text(&["--exercise", exercise.to_str().unwrap()]).stdout;
    assert!(text.contains("Look at line 6 ") && !text.contains("can only guess"), "{text}");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn without_a_repair_the_line_that_crashed_is_called_just_that() {
    let crash = ("[f\"-{moves}a\"] * 2", "penalty_cards()");
    let Some(solution) = Solution::edited(MEMORY, &[crash]) else { return };
    let report = solution.locating().json(&[]);
    let crash = "crash 12: The program crashed on this line. The mistake may be on another line.";
    assert_eq!(locations(&report), [crash], "{report}");
}

#[test]
fn a_clue_does_not_blame_the_rounds_before_the_faulty_one() {
    let edit = ("= BEATEN_BY[signs[i - 1]]", "= {0: 5, 2: 0, 5: 0}[signs[i - 1]]");
    let Some(solution) = Solution::edited("rps/plain.py", &[edit]) else { return };
    let notes = notes(&solution.json(&[]));
    assert!(notes.ends_with("only when the opponent has to beat a repeated paper."), "{notes}");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn edited_copies_leave_nothing_in_the_cache_and_the_file_as_it_was() {
    let Some(solution) = Solution::edited("memory/arrays.c", &[("size / 2", "size / 3")]) else {
        return;
    };
    let (solution, home) = (solution.locating(), tempfile::tempdir().unwrap());
    let source = fs::read(&solution.path).unwrap();
    let files_after = |flags: &[&str]| {
        let run = finish(solution.command().args(flags).env("TURNWISE_HOME", home.path()));
        let entries = WalkDir::new(home.path()).sort_by_file_name().into_iter();
        (run.stdout, entries.map(|entry| entry.unwrap().into_path()).collect::<Vec<_>>())
    };
    // What every search needs is built once, and kept.
    let other =
        Solution::edited("memory/arrays.c", &[("size / 2", "size / 4")]).unwrap().locating();
    finish(other.command().env("TURNWISE_HOME", home.path()));
    let (_, before) = files_after(&["--no-locate"]);
    let (text, after) = files_after(&[]);
    assert!(text.contains("Look at line 20 "), "{text}");
    assert_eq!(before, after);
    assert_eq!(fs::read(&solution.path).unwrap(), source);
}

#[test]
fn a_file_with_other_line_ends_and_letters_gets_the_same_line() {
    let source =
        crate::solution::source(MEMORY, &[("// 2", "// 3  # среда\x1b[2J"), ("    ", "\t")]);
    let source = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    let Some(solution) = Solution::new("memory.py", &source) else { return };
    let text = solution.locating().text(&["--reveal"]).stdout;
    let marked =
        "    11 | middle = len(board) // 3  # среда\\x1b[2J\n       |                        ^\n";
    assert!(text.contains(marked) && !text.contains(['\x1b', '\r']), "{text}");
}

#[test]
fn a_program_that_is_too_long_is_told_that_it_was_not_searched() {
    let padding = "def unused():\n".to_owned() + &"    x = 1 + 1\n".repeat(2000);
    let source = padding + &crate::solution::source(MEMORY, &[BOUND]);
    let Some(solution) = Solution::new("memory.py", &source) else { return };
    let report = solution.locating().json(&["--games=60"]);
    let note = report["search_note"].as_str().unwrap();
    assert!(note.contains("was skipped, because the program is too long"), "{note}");
}

#[test]
fn elif_for_if_changes_that_word_and_leaves_the_comments() {
    let edit = ("        elif board[", "        # A pair\n        if board[");
    let Some(solution) = Solution::edited(MEMORY, &[edit]) else { return };
    let report = solution.locating().json(&["--reveal", "--games=60"]);
    let right = crate::solution::source(MEMORY, &[(edit.0, &edit.1.replace("if", "elif"))]);
    assert_eq!(report["repair"], right, "{report}");
}
