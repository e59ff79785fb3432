//! Each modelled mistake is caught, shrunk to its smallest game and rightly named.

use crate::solution::faults_of;

const MEMORY: &str = "memory/plain.py";
const RANGE: &str = "min(first, second) < 0 or max(first, second) >= len(board)";
const REMOVALS: &str = "board.pop(max(first, second))\n            board.pop(min(first, second))";
const WIN: &str = "        if not board:\n            print(f\"You have won in {moves} turns!\")\n            return\n";

faults_of! {
    index_equals_length: MEMORY, [(">= len", "> len")] => ["a a / 0 2 / end: index-equals-length"];
    index_equals_length_in_javascript: "memory/function.js", [(">= board", "> board")] => ["a a / 0 2 / end: index-equals-length"];
    index_equals_length_in_java: "memory/MemoryGame.java", [(">= board", "> board")] => ["a a / 0 2 / end: index-equals-length"];
    index_equals_length_in_c: "memory/arrays.c", [(">= size", "> size")] => ["a a / 0 2 / end: index-equals-length"];
}

faults_of! {
    slow;
    equal_indexes_allowed: MEMORY, [("first == second or ", "")] => ["a a / 0 0 / end: equal-indexes-allowed"];
    equal_indexes_allowed_in_csharp: "memory/Program.cs", [("indexes[0] == indexes[1] || ", "")] => ["a a / 0 0 / end: equal-indexes-allowed"];
    no_upper_bound: MEMORY, [(RANGE, "min(first, second) < 0")] => ["a a / 0 2 / end: no-upper-bound"];
    negative_index_allowed: MEMORY, [("min(first, second) < 0 or ", "")] => ["a a / 0 -1 / end: negative-index-allowed"];
    one_index_checked: MEMORY, [(RANGE, "not 0 <= first < len(board)")] => ["a a / 0 2 / end: one-index-checked"];
    one_index_picked_by_or: MEMORY, [(RANGE, "(first or second) not in range(len(board))")] => ["a a / 1 2 / end: one-index-checked"];
    index_zero_rejected: MEMORY, [("second) < 0", "second) <= 0")] => ["a a / 0 1 / end: index-zero-rejected"];
    index_zero_rejected_second: MEMORY, [("first == second or", "first == second or second == 0 or")] => ["a a / 1 0 / end: index-zero-rejected"];
    last_index_rejected: MEMORY, [(">= len(board)", ">= len(board) - 1")] => ["a a / 0 1 / end: last-index-rejected"];
    length_of_first_board: MEMORY, [("moves = 0", "moves, size = 0, len(board)"), (">= len(board)", ">= size")] => ["a a / 0 0 / 0 2 / end: length-of-first-board"];
    indexes_ordered_as_text: MEMORY, [(REMOVALS, "[board.pop(int(word)) for word in sorted(line.split(), reverse=True)]")]
        => ["a a b c c d d e e f b f / 2 10 / end: indexes-ordered-as-text"];
    second_index_always_shifted: MEMORY, [(REMOVALS, "board.pop(first); board.pop(second - 1)")] => ["a a b b / 1 0 / end: second-index-always-shifted"];
    second_index_shifted_unless_zero: MEMORY, [(REMOVALS, "board.pop(first); board.pop(max(second - 1, 0))")] => ["a b b a / 2 1 / end: second-index-always-shifted"];
    indexes_ordered_as_text_in_an_unlisted_way: MEMORY, [(REMOVALS, "board.pop(first); board.pop(second - (str(first) < str(second)))")]
        => ["a a b c c d d e e f b f / 2 10 / end: indexes-ordered-as-text"];
    second_index_never_shifted: MEMORY, [(REMOVALS, "board.pop(first); board.pop(second)")] => ["a a / 0 1 / end: second-index-never-shifted"];
    second_index_never_shifted_in_javascript: "memory/function.js", [("splice(Math.max(first, second)", "splice(first"), ("splice(Math.min(first, second)", "splice(second")]
        => ["a a / 0 1 / end: second-index-never-shifted"];
    one_card_removed: MEMORY, [(REMOVALS, "board.pop(first)")] => ["a a / 0 1 / end: one-card-removed"];
    equal_elements_never_match: "memory/MemoryGame.java", [(".equals(board.get(second))", " == board.get(second)")] => ["a a / 0 1 / end: equal-elements-never-match"];
    elements_compared_loosely: MEMORY, [("board[first] == board[second]", "board[first].lower() == board[second].lower()")] => ["a A a A / 0 1 / end: elements-compared-loosely"];
    misses_not_counted: MEMORY, [("print(\"Try again!\")", "print(\"Try again!\"); moves -= 1")] => ["a b a b / 0 1 / 0 0 / end: misses-not-counted"];
    cheats_not_counted: MEMORY, [("] * 2", "] * 2; moves -= 1")] => ["a a / 0 0 / 0 0 / end: cheats-not-counted"];
    win_counts_matches_only: MEMORY, [("moves = 0", "moves = matches = 0"), ("board.pop(min(first, second))", "board.pop(min(first, second)); matches += 1"), ("{moves} turns", "{matches} turns")]
        => ["a a / 0 0 / 0 3 / 0 1 / end: win-counts-matches-only"];
    move_number_off_by_one: MEMORY, [("moves = 0", "moves = 1")] => ["a a / 0 0 / end: move-number-off-by-one"];
    penalty_without_minus: MEMORY, [("-{moves}a", "{moves}a")] => ["a a / 0 0 / end: penalty-without-minus"];
    penalty_counts_cheats: MEMORY, [("moves = 0", "moves = cheats = 0"), ("-{moves}a", "-{(cheats := cheats + 1)}a")] => ["a a b b / 0 1 / 0 0 / end: penalty-counts-cheats"];
    middle_of_first_board: MEMORY, [("            middle = len(board) // 2\n", ""), ("moves = 0", "moves, middle = 0, len(board) // 2")] => ["a a / 0 0 / 0 0 / end: middle-of-first-board"];
    penalty_misplaced: MEMORY, [("// 2", "// 2 + 1")] => ["a a / 0 0 / end: penalty-misplaced"];
    one_penalty_card: MEMORY, [("] * 2", "]")] => ["a a / 0 0 / end: one-penalty-card"];
    win_checked_late: MEMORY, [(WIN, ""), ("        moves += 1\n", &format!("{WIN}        moves += 1\n"))] => ["a a / 0 1 / end: win-checked-late"];
    plays_on_after_win: MEMORY, [("        if not board:", "    if True:\n        if not board:")]
        => ["a a / 0 1 / 0 0 / end: plays-on-after-win"];
    loss_after_win: MEMORY, [("return", "break")] => ["a a / 0 1 / end: loss-after-win"];
}

const RPS: &str = "rps/plain.py";

faults_of! {
    won_lost_swapped: RPS, [("\"Won\" if sign ==", "\"Won\" if sign !=")] => ["0 / 1 / 2: won-lost-swapped"];
    draw_after_result: RPS, [("else:\n    print(f\": Drew", "print(f\": Drew")] => ["0 / 1 / 2: draw-after-result"];
    draw_after_the_last_rounds_result: RPS, [("else:\n    print(f\": Drew", "if i == rounds - 1:\n    print(f\": Drew")] => ["0 / 1 / 2: draw-after-result"];
    looks_back_too_early: RPS, [("i >= 2", "i >= 1")] => ["0 / 2 / 0 0: looks-back-too-early"];
    looks_back_too_late: RPS, [("i >= 2", "i > 2")] => ["0 / 3 / 0 0 0: looks-back-too-late"];
    looks_at_current_sign: RPS, [("i >= 2 and signs[i - 1] == signs[i - 2]", "i >= 1 and signs[i - 1] == signs[i]")] => ["0 / 2 / 0 0: looks-at-current-sign"];
    counter_sign_wrong: RPS, [("sign = BEATEN_BY[signs[i - 1]]", "sign = {0: 2, 2: 5, 5: 0}[signs[i - 1]]")] => ["0 / 3 / 0 0 0: counter-sign-wrong"];
    repeat_not_countered: "rps/as_it_reads.c", [("last = player;", "")] => ["0 / 3 / 0 0 0: repeat-not-countered"];
    rounds_from_zero: RPS, [("{i + 1}", "{i}")] => ["0 / 1 / 2: rounds-from-zero"];
    draw_round_too_high: "rps/as_it_reads.c", [("n\", rounds)", "n\", rounds + 1)")] => ["0 / 1 / 0: draw-round-too-high"];
    winner_by_number: "rps/as_it_reads.c", [("sign == beaten_by[player] ?", "sign < player ?")] => ["0 / 1 / 5: winner-by-number"];
    plays_on_after_result: RPS, [("        break\nelse:", "        rounds = 0\nif rounds:")] => ["0 / 2 / 2 0: plays-on-after-result"];
    players_signs_printed: "rps/as_it_reads.c", [("\"%d \", sign", "\"%d \", player")] => ["0 / 1 / 2: players-signs-printed"];
}

const TYPING: &str = "typing/plain.py";
const TYPING_C: &str = "typing/small_margin.c";
const C_RATE: &str = "floor((double)hits / keys * 100 * 10 + 1e-9) / 10";
const RATE: &str = "{tenths // 10}.{tenths % 10}";

faults_of! {
    rate_rounded: TYPING, [(RATE, "{hits / keys * 100:.1f}")] => ["1 1 / ab 1 / a / z / b: rate-rounded"];
    rate_rounded_first_and_then_cut: TYPING_C, [(C_RATE, "floor(round(10000.0 * hits / keys) / 10) / 10")] => [format!("1 1 / abcdefgh 13 / {}: rate-rounded", keys("abcdefgzzzzzzzzzzzzzh"))];
    rate_float_error: TYPING_C, [(" + 1e-9", "")]
        => [format!("2 1 / abcdefghijklmno 0 / abcdefgh 17 / {}: rate-float-error", keys("abcdefghijklmnoabcdefgzzzzzzzzzzzzzzzzzh"))];
    rate_float_error_in_32_bits: TYPING_C, [(C_RATE, "floor((float)hits / keys * 1000.0) / 10")] => [format!("1 1 / abcdefg 3 / {}: rate-float-error", keys("abcdefzzzg"))];
    rate_float_error_by_subtracting: TYPING_C, [(C_RATE, "fmax(100.0 * hits / keys - 0.05, 0)")] => ["1 1 / a 3 / z / z / z / a: rate-float-error"];
    rate_integer_division: TYPING_C, [(C_RATE, "(double)(hits * 100 / keys)")] => ["1 1 / a 2 / z / z / a: rate-integer-division"];
    rate_format: TYPING_C, [("%.1f", "%g")] => ["1 1 / a 0 / a: rate-format"];
    rate_miscounted: TYPING, [("health -= 1", "health -= 1; hits -= typed")] => ["1 2 / ab 0 / a / z: rate-miscounted"];
    case_sensitive: TYPING, [(".lower()", "")] => ["1 1 / A 0 / a: case-sensitive"];
    prompt_case_lost: TYPING, [("word[typed:]", "word[typed:].lower()")] => ["1 1 / A 0 / a: prompt-case-lost"];
    advances_after_miss: TYPING, [("mistypes += 1", "mistypes += 1; typed += 1")] => ["1 1 / a 1 / z / a: advances-after-miss"];
    restarts_after_miss: TYPING, [("mistypes += 1", "mistypes += 1; typed = 0")] => ["1 1 / ab 1 / a / z / b: restarts-after-miss"];
    fails_at_allowance: TYPING, [("mistypes >", "mistypes >=")] => ["1 1 / a 1 / z / a: fails-at-allowance"];
    fails_too_late: TYPING_C, [("-- == 0", "-- < 0")] => ["1 1 / a 0 / z: fails-too-late"];
    mistypes_carry_over: TYPING, [("typed = mistypes = 0", "typed = 0"), ("hits = keys", "hits = mistypes = keys")] => ["2 2 / a 0 / a 1 / z / z / a: mistypes-carry-over"];
    repeated_word_merged: TYPING, [("in words", "in dict(words).items()")] => ["2 1 / a 0 / a 1 / z: repeated-word-merged"];
    repeated_word_shares_its_allowance: TYPING, [("int(allowance)", "int(dict(words)[word])")] => ["2 1 / a 0 / a 1 / z: repeated-word-merged"];
    hit_resets_mistypes: TYPING, [("hits += 1", "hits += 1; mistypes = 0")] => ["1 1 / ab 1 / z / a / z: hit-resets-mistypes"];
    clear_without_health: TYPING, [("for word, allowance in words", "for left, (word, allowance) in enumerate(words, 1 - count)"), ("health == 0", "health == 0 and left")]
        => ["1 1 / a 0 / z: clear-without-health"];
    plays_on_without_health: TYPING, [("health == 0", "health < 0")] => ["1 1 / a 0 / z: plays-on-without-health"];
    no_flush: TYPING, [(", flush=True", "")] => ["1 1 / a 0 / a: no-flush"];
    no_flush_in_c: TYPING_C, [("fflush(stdout);", "")] => ["1 1 / a 0 / a: no-flush"];
    no_flush_in_java: "typing/TypingGame.java", [("out.flush();", "")] => ["1 1 / a 0 / a: no-flush"];
    reads_all_input: TYPING, [("import sys", "import io, sys\nsys.stdin = io.StringIO(sys.stdin.read())")] => ["1 1 / a 0 / a: reads-all-input"];
    line_not_ended: TYPING_C, [("? %s\\n", "? %s")] => ["1 1 / a 0 / a: line-not-ended"];
}

fn keys(letters: &str) -> String {
    letters.chars().map(String::from).collect::<Vec<_>>().join(" / ")
}

faults_of! {
    message_text_letter: MEMORY, [("Try again", "Try Again")] => ["a b a b / 0 1 / end: message-text"];
    message_text_doubled_space: MEMORY, [("elements - {", "elements -  {")] => ["a a / 0 1 / end: message-text"];
    message_text_cyrillic_penalty: MEMORY, [("{moves}a", "{moves}\u{430}")] => ["a a / 0 0 / end: message-text"];
    message_text_board_with_commas: MEMORY, [("\" \".join", "\", \".join")] => ["a a / end: message-text"];
    message_text_in_rps: RPS, [("Drew", "Draw")] => ["0 / 1 / 0: message-text"];
    message_text_in_a_dialogue: TYPING, [("\"? \"", "\"?\"")] => ["1 1 / a 0 / a: message-text"];
    input_prompt: MEMORY, [("line = input()", "line = input(\"Enter a move: \")")] => ["a a / end: input-prompt"];
    input_prompt_without_a_telling_word: RPS, [("sign = int(input())", "sign = int(input(\"F:\"))")] => ["0 / 1 / 0: input-prompt"];
    input_prompt_in_a_dialogue: TYPING, [("    hits = keys", "    print(\"Please type\")\n    hits = keys")] => ["1 1 / a 0 / a: input-prompt"];
    input_layout: RPS, [("sign = int(input())\nrounds = int(input())", "sign, rounds = map(int, input().split())")] => ["0 / 1 / 0: input-layout"];
    input_layout_of_moves: MEMORY, [("(int(word) for word in line.split())", "int(line), int(input())")] => ["a a / 0 0 / end: input-layout"];

    two_mistakes: MEMORY, [(">= len", "> len"), ("-{moves}a", "{moves}a")]
        => ["a a / 0 0 / end: penalty-without-minus", "a a / 0 2 / end: index-equals-length"];
    two_mistakes_in_a_dialogue: TYPING, [(".lower()", ""), (RATE, "{hits / keys * 100:.1f}")]
        => ["1 1 / A 0 / a: case-sensitive", "1 1 / ab 1 / a / z / b: rate-rounded"];
    a_mistake_and_a_wrong_message: RPS, [("i >= 2", "i >= 1"), ("Lost", "Lose")] => ["0 / 1 / 5: message-text", "0 / 2 / 0 0: looks-back-too-early"];
    a_mistake_behind_a_question: MEMORY, [("board = input()", "board = input(\"Enter the board: \")"), ("first == second or ", "")]
        => ["a a / end: input-prompt", "a a / 0 0 / end: equal-indexes-allowed"];
}
