//! The search for the faulty line, on each kind of edit and in each language.

use serde_json::Value;

use crate::common::repo;
use crate::solution::{Solution, faults, locations};

const MEMORY: &str = "memory/plain.py";
const RPS: &str = "rps/plain.py";
const TYPING: &str = "typing/plain.py";

/// The lines that the search proves, each with how its sentence starts. The repair is checked
/// again, as a file of its own and on other games.
fn proved(program: &str, edits: &[(&str, &str)]) -> Option<Vec<String>> {
    let solution = Solution::edited(program, edits)?.locating();
    let report = solution.json(&["--reveal"]);
    let repair = report["repair"].as_str().unwrap_or_else(|| panic!("{report}"));
    let name = solution.path.file_name().unwrap().to_str().unwrap();
    let again = Solution::new(name, repair)?.json(&["--seed=99", "--games=300"]);
    assert_eq!(again["verdict"], "accepted", "{repair}");
    let shortened = |location: String| {
        let (start, _) = location.split_once(" makes all 640 games pass").unwrap();
        start.strip_prefix("repair ").unwrap().replace("A small change to ", "")
    };
    Some(locations(&report).into_iter().map(shortened).collect())
}

/// A test for each row: a program, its edits, and what must be proved.
macro_rules! repairs {
    ($($(#[$attribute:meta])? $name:ident: $program:expr, $edits:expr => $lines:expr;)*) => {$(
        #[test]
        $(#[$attribute])?
        fn $name() {
            if let Some(lines) = proved($program, &$edits) {
                assert_eq!(lines, $lines);
            }
        }
    )*};
}

repairs! {
    a_comparison: MEMORY, [(">= len", "> len")] => ["10: this comparison"];
    a_typo: MEMORY, [("Try again!", "Try agian")] => ["19: this text"];
    a_function_that_is_never_called: MEMORY, [("\n\nmain()\n", "")] => ["24: Adding a statement after the block that ends here"];
    in_javascript: "memory/function.js", [("first === second ||", "first >= second ||")] => ["7: this comparison"];
    in_java: "memory/MemoryGame.java", [("board.size() / 2", "board.size() / 3")] => ["20: this number"];
    #[ignore = "slow, so .ci/full runs it"]
    in_csharp: "memory/Program.cs", [("Min() < 0", "Min() <= 0")] => ["15: this comparison"];
    in_c: "rps/as_it_reads.c", [("last = player;", "last = sign;")] => ["14: this name"];
    #[ignore = "slow, so .ci/full runs it"]
    in_cpp: "memory/vector.cpp", [("std::max(first, second) >= size", "std::max(first, second) > size")] => ["18: this comparison"];
    in_rust: "memory/vector.rs", [("len() / 2", "len() / 3")] => ["8: this number"];
    two_faults: MEMORY, [("// 2", "// 3"), ("Sorry you", "Sorry, you")] => ["11: this number", "23: this text"];
    debug_prints_and_a_prompt: RPS, [("rounds = int(input())", "rounds = int(input('Rounds? '))\nprint(rounds)"), ("    print(sign,", "    print('round', i)\n    print(sign,")] => ["4: Removing what is printed here", "5: Removing what is printed here", "12: Removing what is printed here"];
}

macro_rules! slow_repairs {
    ($($name:ident: $program:expr, $edits:expr => $lines:expr;)*) => {
        repairs! { $(#[ignore = "slow, so .ci/full runs it"] $name: $program, $edits => $lines;)* }
    };
}

slow_repairs! {
    the_same_slip_twice: "memory/arrays.c", [(">= size", "> size")] => ["19: these comparisons"];
    a_missing_clause: MEMORY, [("first == second or ", "")] => ["10: this condition"];
    and_for_or: RPS, [("2 and", "2 or")] => ["7: this condition"];
    an_operator: TYPING, [("keys += 1", "keys -= 1")] => ["13: this operator"];
    an_operator_typed_backwards: TYPING, [("health -= 1", "health =- 1")] => ["20: this operator"];
    a_comparison_for_an_assignment: MEMORY, [("middle] = [", "middle] == [")] => ["12: this operator"];
    a_needless_sum: RPS, [("round {rounds}", "round {rounds + i}")] => ["17: this calculation"];
    a_number: MEMORY, [("moves = 0", "moves = 1")] => ["3: this number"];
    a_constant_for_a_variable: RPS, [("round {rounds}", "round {3}")] => ["17: this value"];
    a_value_off_by_one: RPS, [("{i + 1}", "{i}")] => ["14: this value"];
    a_name: TYPING, [("tenths = hits", "tenths = count")] => ["25: this name"];
    a_call: MEMORY, [("pop(min(", "pop(max(")] => ["17: this call"];
    a_missing_conversion: TYPING, [("int(allowance)", "allowance")] => ["19: this value"];
    an_item_that_is_left_a_text: RPS, [("[int(word) for word in input().split()]", "[]\nfor word in input().split():\n    signs.append(word)")] => ["7: this value"];
    words_that_are_left_texts: RPS, [("[int(word) for word in input().split()]", "input().split()")] => ["5: this value"];
    a_misspelt_function: RPS, [("int(input", "Int(input")] => ["3: these names", "4: these names"];
    a_format: "typing/small_margin.c", [("%.1f", "%.2f")] => ["29: this format"];
    if_for_else_if: RPS, [("elif i >= 1", "if i >= 1")] => ["9: this statement"];
    another_jump: TYPING, [("break", "continue")] => ["21: this statement"];
    a_needless_statement: TYPING, [("mistypes += 1", "mistypes += 1\n            keys += 1")] => ["19: Removing this statement"];
    a_statement_too_late: MEMORY, [("            print(f\"Congrats! You have found matching elements - {board[first]}!\")\n", ""), ("pop(min(first, second))\n", "pop(min(first, second))\n            print(f\"Congrats! You have found matching elements - {board[first]}!\")\n")] => ["17: Moving this statement"];
    a_missing_jump: RPS, [("        break\n", "")] => ["14: Adding a statement after this one"];
    a_missing_count: MEMORY, [("        moves += 1\n", "")] => ["5: Adding a statement before this one"];
    a_missing_twin: MEMORY, [("            board.pop(min(first, second))\n", "")] => ["16: Adding a statement after this one"];
    a_missing_message: MEMORY, [("            print(\"Try again!\")\n", ""), ("        else:\n", "")] => ["10: this statement"];
    a_missing_message_with_a_value: MEMORY, [("            print(f\"You have won in {moves} turns!\")\n", "")] => ["21: Adding a statement before this one"];
    a_calculation_for_a_name: MEMORY, [("board.pop(max(first, second))", "low = min(first, second)\n            board.pop(max(first, second))"), ("pop(min(first, second))", "pop(moves - 1)")] => ["18: this value"];
    the_number_of_an_example: MEMORY, [("f\"-{moves}a\"", "\"-2a\"")] => ["12: this text"];
    a_number_spelled_as_one_digit: "memory/vector.cpp", [("\"-\" + std::to_string(moves) + \"a\"", "\"-\" + (std::string() += moves + '0') + \"a\"")] => ["19: this calculation"];
    a_skipped_item_after_a_removal: "memory/MemoryGame.java", [("board.remove(Math.max(first, second));", "String card = board.get(first);"), ("board.remove(Math.min(first, second));", "for (int at = 0; at < board.size(); at++) {\nif (board.get(at).equals(card)) {\nboard.remove(at);\n}\n}")] => ["27: Adding a statement after this one"];
    words_that_changed_places: RPS, [("result = \"Won\" if sign == BEATEN_BY[signs[i]] else \"Lost\"", "if sign == BEATEN_BY[signs[i]]:\n            result = \"Lost\"\n        if signs[i] == BEATEN_BY[sign]:\n            result = \"Won\"")] => ["14: these texts", "16: these texts"];
    an_array_that_is_too_short: "typing/small_margin.c", [("words[100][16]", "words[100][15]")] => ["6: this number"];
    a_factor_for_a_divisor: TYPING, [("1000 // keys", "keys // 1000")] => ["25: this calculation"];
    a_missing_result: MEMORY, [("len(board) // 2", "half(board)"), ("def main", "def half(cards):\n    middle = len(cards) // 2\ndef main")] => ["2: Adding a statement after this one"];
    in_javascript_with_events: "typing/events.js", [("Game Over", "Game over")] => ["14: this text"];
    in_csharp_with_a_reader_of_its_own: "memory/Program.cs", [("List<string> board", "var input = new StreamReader(Console.OpenStandardInput()); List<string> board"), ("Console.ReadLine", "input.ReadLine"), ("Count / 2", "Count / 3")] => ["17: this number"];
    in_rust_with_types_that_are_left_open: "memory/vector.rs", [("    for (moves, line) in (1..).zip(lines.take_while(|line| line != \"end\")) {", "    let (mut moves, step): (_, i32) = (0, 1);\n    let mut at = 0;\n    for line in lines.take_while(|line| line != \"end\") {\n        moves += step;"), ("let middle = board.len() / 2;", "at += board.len() / 2;"), ("middle..middle", "at..at")] => ["11: this operator"];
    an_index_that_is_always_shifted: MEMORY, [("pop(max(first, second))", "pop(first)"), ("pop(min(first, second))", "pop(second - 1)")] => ["17: this calculation"];
    a_constant_that_changes_and_a_second_fault: "memory/function.js", [("let moves", "const moves"), ("{moves} turns", "{moves + 1} turns")] => ["3: this declaration", "18: this calculation"];
    three_faults: TYPING, [("> int(", ">= int("), ("keys += 1", "keys += 2"), ("Game Over", "Game over")] => ["13: this number", "19: this comparison", "23: this text"];
}

/// The report on a program in `tests/programs/lines` after `edits`, for the exercise beside it.
pub fn case(program: &str, edits: &[(&str, &str)]) -> Option<Value> {
    let solution = Solution::edited(&format!("lines/{program}"), edits)?.locating();
    let exercise = repo("tests/programs/lines").join(program).with_file_name("exercise");
    let flags = ["--reveal", "--exercise", exercise.to_str().unwrap()];
    Some(solution.json(if exercise.exists() { &flags } else { &flags[..1] }))
}

/// A test for each row: a [`case`], its edits, the lines that must be proved, and a part of the repair.
macro_rules! cases {
    ($($name:ident: $program:expr, $edits:expr => $lines:expr, $part:expr;)*) => {$(
        #[test]
        fn $name() {
            let Some(report) = case($program, &$edits) else { return };
            let locations = report["locations"].as_array().unwrap();
            assert_eq!(Vec::from_iter(locations.iter().map(|it| it["line"].clone())), $lines, "{report}");
            assert!(report["repair"].as_str().is_some_and(|it| it.contains($part)), "{report}");
        }
    )*};
}

cases! {
    no_repair_reads_past_an_array: "temps/last_run_lost.c", [] => [14], "i < n; i++) {\n        if (t[i] > 0)";
    a_wrong_start_gets_no_clauses: "stats/two_faults.py", [] => [3, 15], "if n > largest:";
    of_two_that_change_places_the_smaller_is_marked: "games/memory_late_print.py", [] => [20], "!\")\n        if a > b";
    an_item_for_a_constant: "largest/starts_at_zero.py", [] => [3], "best = a[0]";
    a_variable_whose_type_changes: "deposits/reused_name.py", [] => [7], "line <= 0";
    a_missing_guard: "seats/no_guard.py", [] => [5], "and prices[seat] != 0:";
    a_missing_space: "count/no_space.c", [] => [6], "\"%d \"";
    a_needless_condition_gets_no_clause: "largest/starts_at_zero.py", [("best = 0", "best = a[0]"), ("print(best)", "if best > 0:\n    print(best)")] => [7], "if True:";
}

#[test]
fn two_faults_get_their_lines_and_the_name_that_one_has() {
    let Some(report) = case("games/memory_two_faults.py", &[]) else { return };
    let [first, second] = &locations(&report)[..] else { panic!("{report}") };
    assert!(first.starts_with("repair 16:") && second.starts_with("repair 19:"), "{report}");
    assert!(faults(&report).iter().any(|it| it.ends_with(": second-index-always-shifted")));
}

#[test]
fn a_program_that_only_prints_too_much_is_told_so() {
    let edits = [("        moves += 1\n", "        moves += 1\n        print(board)\n")];
    let Some(solution) = Solution::edited(MEMORY, &edits) else { return };
    let report = solution.locating().json(&[]);
    assert_eq!(faults(&report), ["a a / 0 0 / end: extra-output"]);
    assert_eq!(
        locations(&report),
        ["repair 9: Removing what is printed here makes all 640 games pass."]
    );
}

#[test]
fn a_program_that_waits_for_a_key_is_told_that_none_comes() {
    let edits = [("\nmain()\n", "\nmain()\ninput('Press Enter to exit')\n")];
    let Some(solution) = Solution::edited(MEMORY, &edits) else { return };
    let told = "repair 28: Removing this statement makes all 640 games pass. It waits for input, \
        but the judge has no more input to give. Nobody is there to press Enter.";
    assert_eq!(locations(&solution.locating().json(&[])), [told]);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_known_mistake_is_named_beside_a_slip_that_has_no_name() {
    let edits = [(">= len", "> len"), ("// 2", "// 3")];
    let Some(solution) = Solution::edited(MEMORY, &edits) else { return };
    let is_named = |report| faults(&report).iter().any(|it| it.ends_with(": index-equals-length"));
    assert!(!is_named(solution.json(&[])));
    assert!(is_named(solution.locating().json(&[])));
}

#[test]
fn a_program_that_never_ends_is_repaired_though_many_edits_loop_for_ever() {
    let source = "sign = int(input())
rounds = int(input())
signs = [int(word) for word in input().split()]
beaten_by = {0: 5, 2: 0, 5: 2}
i = 0
while i < rounds and sign == signs[i]:
    print(sign, end=' ')
    twice = i >= 1 and signs[i] == signs[i - 1]
    sign = beaten_by[signs[i]] if twice else signs[i]
    spin = 3
    while spin > 0:
        spin += 1
    i += 1
if i == rounds:
    print(f': Drew at round {rounds}')
else:
    result = 'Won' if sign == beaten_by[signs[i]] else 'Lost'
    print(f'{sign} : {result} at round {i + 1}')
";
    let Some(solution) = Solution::new("rps.py", source) else { return };
    let report = solution.locating().json(&["--time-limit=0.5"]);
    assert_eq!(report["verdict"], "time_limit");
    let [location] = &locations(&report)[..] else { panic!("{report}") };
    assert!(["repair 11:", "repair 12:"].iter().any(|it| location.starts_with(it)), "{location}");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_answer_is_the_same_on_any_number_of_cores() {
    let edits = [("first == second or ", ""), ("moves = 0", "moves = 1")];
    let Some(solution) = Solution::edited(MEMORY, &edits) else { return };
    let solution = solution.locating();
    let report = solution.json(&["--reveal", "--jobs=1"]);
    assert!(report["repair"].is_string(), "{report}");
    assert_eq!(report, solution.json(&["--reveal", "--jobs=4"]));
}
