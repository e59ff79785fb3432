//! Mistakes that have no model are caught and shrunk, and get a clue in place of a name.

use crate::solution::{Solution, faults, faults_of, warnings};

const MEMORY: &str = "memory/plain.py";
const LARGER_INDEX_FIRST: (&str, &str) = ("first == second or", "first >= second or");

faults_of! {
    larger_index_first: MEMORY, [LARGER_INDEX_FIRST] => ["a a / 1 0 / end"];
    only_one_digit_is_read: MEMORY, [("int(word)", "int(word[:2] if word[0] == '-' else word[0])")] => ["a a / 0 10 / end"];
    penalty_keeps_one_digit: MEMORY, [("-{moves}a", "-{moves % 10}a")] => [format!("a a / {}end", "0 0 / ".repeat(10))];
    one_turn_is_singular: MEMORY, [("turns!", "turn{'s' * (moves > 1)}!")] => ["a a / 0 1 / end"];
    board_is_sorted_at_the_end: MEMORY, [("join(board)", "join(sorted(board))")] => ["a b a b / end"];
    first_characters_are_compared: MEMORY, [("board[first] == board[second]", "board[first][0] == board[second][0]")] => ["a aa a aa / 0 1 / end"];
    a_board_goes_wrong_unseen: MEMORY, [("print(\"Try again!\")", "print(\"Try again!\"); board.reverse()")] => ["a b a b / 0 1 / end"];
    a_label_is_not_a_question: MEMORY, [("        moves += 1\n", "        moves += 1\n        print(f\"Move {moves}: \", end=\"\")\n")] => ["a a / 0 0 / end"];
    one_message_for_another: MEMORY, [("Try again!", "Invalid input! Adding additional elements to the board")] => ["a b a b / 0 1 / end"];
    two_faults: MEMORY, [LARGER_INDEX_FIRST, ("turns!", "turn{'s' * (moves > 1)}!")] => ["a a / 0 1 / end", "a a / 1 0 / end"];

    one_counter_is_wrong: "rps/plain.py", [("sign = BEATEN_BY[signs[i - 1]]", "sign = {0: 5, 2: 0, 5: 0}[signs[i - 1]]")] => ["5 / 3 / 5 5 0"];
    only_nine_rounds: "rps/as_it_reads.c", [("round <= rounds &&", "round <= rounds && round < 10 &&")] => ["0 / 10 / 0 0 5 5 2 2 0 0 5 0"];

    every_copy_of_a_letter_is_masked: "typing/plain.py", [("\"_\" * typed + word[typed:]", "\"\".join(\"_\" if c in word[:typed] else c for c in word)")] => ["1 1 / aa 0 / a / a"];
    a_failed_word_costs_two: "typing/plain.py", [("health -= 1", "health = max(health - 2, 0)")] => ["1 2 / a 0 / z"];
    long_words_are_cut: "typing/plain.py", [("typed = mistypes = 0", "typed = mistypes = 0; word = word[:14]")] => ["1 1 / abcdefghijklmno 0 / z"];
}

#[test]
fn the_clue_says_what_the_failing_steps_share() {
    let Some(solution) = Solution::edited(MEMORY, &[LARGER_INDEX_FIRST]) else { return };
    let failure = &solution.json(&[])["failures"][0];
    let clue = "only when the first index is larger than the second, and both indexes are allowed.";
    assert!(failure["notes"][0].as_str().unwrap().ends_with(clue), "{failure}");
    assert_eq!(failure["only_when"], failure["notes"][0]);
    assert_eq!(failure["nearest_pass"], "a a\n1 -1\nend\n");
    assert_eq!(
        (&failure["step"]["label"], &failure["step"]["state"]),
        (&"move 1".into(), &"[0:a] [1:a]".into())
    );
}

#[test]
fn a_hang_is_not_hidden_behind_a_wrong_line() {
    let edits = [
        ("        moves += 1\n", "        while True: pass\n"),
        ("join(board)", "join(board * 2)"),
    ];
    let Some(solution) = Solution::edited(MEMORY, &edits) else { return };
    let report = solution.json(&["--time-limit", "0.5"]);
    assert_eq!(faults(&report), ["a a / end", "a a / 0 0 / end"]);
    assert_eq!(report["failures"][1]["verdict"], "time_limit");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_program_that_answers_at_random_is_told_so_and_gets_no_name() {
    let edit = ("{moves} turns", "{moves + __import__('os').urandom(1)[0] % 8} turns");
    let Some(solution) = Solution::edited(MEMORY, &[edit]) else { return };
    let report = solution.json(&["--games", "100"]);
    assert_eq!(
        (&report["verdict"], warnings(&report)),
        (&"wrong_answer".into(), vec!["nondeterministic"])
    );
    assert!(!faults(&report)[0].contains(':'), "{report}");
}
