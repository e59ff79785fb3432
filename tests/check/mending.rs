//! Programs that do not compile.

use std::fs;

use serde_json::Value;

use crate::common::{PYTHON, finish, has, repo};
use crate::projects::Project;
use crate::solution::{Solution, locations, source};

const PY: &str = "memory/plain.py";
const JS: &str = "memory/function.js";
const JAVA: &str = "memory/MemoryGame.java";
const CS: &str = "memory/Program.cs";
const RUST: &str = "memory/vector.rs";
const C: &str = "rps/as_it_reads.c";
const CPP: &str = "rps/streams.cpp";
const NO_COLON: (&str, &str) = ("while True:", "while True");
const BOUND: (&str, &str) = (">= len", "> len");

fn report(program: &str, edits: &[(&str, &str)], flags: &[&str]) -> Option<Value> {
    let flags = [&["--games=20"], flags].concat();
    let report = Solution::edited(program, edits)?.locating().json(&flags);
    assert_eq!(report["verdict"], "compile_error", "{report}");
    Some(report)
}

/// A test for each row: a program, its slips, and how each location must start.
macro_rules! mends {
    ($($name:ident: $program:expr, $edits:expr => $expected:expr;)*) => {$(
        #[test]
        fn $name() {
            let Some(report) = report($program, &$edits, &[]) else { return };
            let (found, expected) = (locations(&report), $expected);
            let starts = |(it, start): (&String, &str)| it.starts_with(&format!("syntax {start}"));
            assert!(found.len() == expected.len() && found.iter().zip(expected).all(starts), "{found:#?}");
            assert_eq!(report["mended"]["verdict"], "accepted", "{report}");
        }
    )*};
}

mends! {
    one_equals_sign: PY, [("line == ", "line = ")] => ["6: Write `==` here, not `=`. One `=`"];
    a_line_that_is_not_indented: PY, [("        moves += 1", "    moves += 1")]
        => ["8: The indentation of this line is wrong. Start it with 8 spaces, not 4 spaces."];
    a_tab_among_spaces: PY, [("    moves = 0", "\tmoves = 0")] => ["3: This line is indented with a tab"];
    curly_quotes: PY, [("\"end\"", "“end”"), ("\"Try again!\"", "“Try again!”")] => [
        "6: `“` only looks like `\"`. Type each marked character again. It often comes from \
         copying code out of a document or a web page. Do the same on line 19."
    ];
    the_tests_choose_where_a_bracket_goes: PY, [("len(board) // 2", "len(board // 2")]
        => ["11: A `)` is missing here, before `//`."];
    three_slips_in_python: PY, [NO_COLON, ("elif", "else if"), ("again!\")", "again!)")] => [
        "4: A `:` is missing at the end of this line.",
        "14: Write `elif` here, not `else if`.",
        "19: A `\"` is missing here, before `)`.",
    ];
    a_keyword_and_a_comma_in_javascript: JS, [("let moves", "lte moves"), ("2, 0,", "2 0,")]
        => ["3: `lte` looks misspelt. Write `let`.", "8: A `,` is missing here, before `0`."];
    a_backtick: JS, [("turns!`", "turns!")] => ["18: A backtick is missing here, before `;`."];
    the_indentation_says_which_block_is_open: C, [("0;\n        }\n", "0;\n")] => [
        "11: A `}` is missing after this line, to close the block that starts with \
         `if (sign != player)`."
    ];
    no_semicolons_at_all: C, [(";\n", "\n")]
        => [
            "4: A `;` is missing at the end of this line. Do the same on lines 6, 8, 10, 11, 13,",
            "5: A `;` is missing at the end of this line.",
        ];
    a_semicolon_far_above_the_error: C, [("player) {", "player); {"), ("}\n        sign", "} else\n        sign")]
        => ["9: This `;` does not belong here."];
    a_stray_number_is_removed_and_not_made_a_statement: C, [("last = player;", "last = player;4")]
        => ["14: This `4` does not belong here."];
    commas_in_a_for_loop: C, [("round = 1;", "round = 1,"), ("== 1; round++", "== 1, round++")]
        => ["7: Write `;` here, not `,`."];
    a_misspelt_declaration_is_blamed_and_not_its_uses: C, [("sign, rounds,", "sign, ruonds,")]
        => ["4: `ruonds` looks misspelt. Write `rounds`."];
    neither_of_two_spellings_is_blamed: C, [("int beaten_by[]", "int beatn_by[]"), ("? beaten_by[player] :", "? (player == 0 ? 5 : player == 2 ? 0 : 2) :")]
        => ["10: This name is `beaten_by` here, but `beatn_by` elsewhere in the file."];
    a_name_that_only_the_linker_misses: C, [("printf(\"%d \"", "pritnf(\"%d \"")]
        => ["8: `pritnf` looks misspelt. Write `printf`."];
    an_include_and_a_semicolon_in_cpp: CPP, [("#include <vector>\n", ""), ("return 0;", "return 0")] => [
        "10: To use `vector`, add the line `#include <vector>` near the top of the file.",
        "17: A `;` is missing at the end of this line.",
    ];
    an_import_and_a_stray_bracket_in_java: JAVA,
        [("import java.util.Scanner;\n", ""), ("isEmpty())", "isEmpty()))")] => [
        "9: To use `Scanner`, add the line `import java.util.Scanner;`",
        "28: This `)` does not belong here.",
    ];
    a_small_letter_and_a_semicolon_in_csharp: CS, [("board.RemoveAll", "board.removeAll"), ("moves++;", "moves++")] => [
        "13: A `;` is missing at the end of this line.",
        "23: `removeAll` looks misspelt. Write `RemoveAll`. Capital and small letters",
    ];
    a_macro_and_a_semicolon_in_rust: RUST, [("/ 2;", "/ 2"), ("println!(\"Try", "println(\"Try")] => [
        "8: A `;` is missing at the end of this line.",
        "16: Write `println!` here, not `println`.",
    ];
}

#[test]
fn the_compilers_text_is_followed_by_the_place_and_the_mended_programs_result() {
    let python = "  Look at line 5 of no_colon.py:\n\n    5 | while n != 0\n      |             ^\n        \
                  A `:` is missing at the end of this line.\n";
    let c = "  Look at line 6 of no_semicolon.c:\n\n    6 | s+=n\n      |     ^\n        \
             A `;` is missing at the end of this line.\n";
    let exercise = repo("tests/programs/lines/stats/exercise");
    for (name, compiler, place) in
        [("no_colon.py", "SyntaxError", python), ("no_semicolon.c", "error: expected", c)]
    {
        let program = format!("mending/{name}");
        let Some(solution) = Solution::edited(&program, &[]).map(Solution::locating) else {
            continue;
        };
        let run = solution.text(&["--exercise", exercise.to_str().unwrap()]);
        let text: String =
            run.stdout.lines().map(|line| format!("{}\n", line.trim_end())).collect();
        let (start, end) = text.split_once(place).unwrap_or_else(|| panic!("{text}"));
        assert!(start.contains("✗ Does not compile.") && start.contains(compiler), "{text}");
        assert_eq!((end, run.code), ("\n  With this mended, all 640 tests pass.\n", Some(1)));
        assert_eq!(fs::read_to_string(&solution.path).unwrap(), source(&program, &[]));
    }
}

#[test]
fn a_mended_program_that_fails_gets_its_input_and_its_line() {
    let Some(solution) = Solution::edited(PY, &[NO_COLON, BOUND]) else { return };
    let text = solution.locating().text(&["--games=60"]).stdout;
    let parts = ["Look at line 4", "but it is not right yet.", "✗ Crashed", "Look at line 10"];
    let places = parts.map(|part| text.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");
}

#[test]
fn only_reveal_gives_the_mended_text_and_no_locate_mends_nothing() {
    let Some(plain) = report(PY, &[NO_COLON], &[]) else { return };
    assert!(plain.get("repair").is_none() && plain["games"]["run"] == 0, "{plain}");
    assert_eq!(report(PY, &[NO_COLON], &["--reveal"]).unwrap()["repair"], source(PY, &[]));
    let skipped = report(PY, &[NO_COLON], &["--no-locate"]).unwrap();
    assert!(locations(&skipped).is_empty() && skipped.get("mended").is_none(), "{skipped}");
}

#[test]
fn nothing_is_claimed_unless_the_compiler_accepts_the_whole() {
    let edits = [("last = player;", "last = player"), ("int sign, rounds,", "int rounds,")];
    let Some(report) = report(C, &edits, &[]) else { return };
    assert!(locations(&report).is_empty() && report.get("mended").is_none(), "{report}");
}

#[test]
fn a_guess_is_shown_only_if_the_program_then_passes() {
    // It may as well be a second variable, which was never declared.
    let slip = ("last = player;", "last2 = player;");
    let Some(passing) = report(C, &[slip], &[]) else { return };
    assert_eq!(locations(&passing), ["syntax 14: `last2` looks misspelt. Write `last`."]);
    let failing = report(C, &[slip, ("Won", "Wins")], &[]).unwrap();
    assert!(locations(&failing).is_empty(), "{failing}");
}

#[test]
fn a_choice_that_the_tests_cannot_make_is_admitted() {
    let edits = [("\"Try again!\")", "\"Try\" line)"), BOUND];
    let Some(report) = report(PY, &edits, &[]) else { return };
    let found = locations(&report);
    assert!(
        found[0].starts_with("syntax 19") && found[0].contains("Another change compiles"),
        "{found:?}"
    );
}

#[test]
fn without_a_sandbox_a_mended_program_runs_only_if_a_mutant_could() {
    let Some(harmless) = report(PY, &[NO_COLON], &["--no-sandbox"]) else { return };
    assert_eq!(harmless["mended"]["verdict"], "accepted");

    let folder = tempfile::TempDir::new().unwrap();
    let witness = folder.path().join("witness");
    let writes = format!("\nopen({:?}, 'w')\nmain()", witness.to_str().unwrap());
    let report = report(PY, &[NO_COLON, ("\nmain()", &writes)], &["--no-sandbox"]).unwrap();
    assert!(!witness.exists() && report.get("mended").is_none(), "{report}");
    assert_eq!(locations(&report), ["syntax 4: A `:` is missing at the end of this line."]);
    let note = report["search_note"].as_str().unwrap();
    assert!(
        note.starts_with("The mended program was not tested, because of `open` on line 27."),
        "{note}"
    );
}

#[test]
fn a_slip_is_found_in_any_of_a_programs_files() {
    if !has(PYTHON) {
        return;
    }
    let project = Project::copy_of("python");
    project.edit("logic/rules.py", "i - 2]:", "i - 2:");
    let text = finish(&mut project.command(&[])).stdout;
    let parts = ["Look at line 5 of logic/rules.py", "A `]` is missing here", "all 40 games pass"];
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
}
