//! The search without a sandbox, as on Windows and macOS.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::solution::{Solution, locations, source};

const RPS: &str = "rps/plain.py";

/// A scratch folder with a file that must not be lost.
fn homework() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let homework = folder.path().join("homework.txt");
    fs::write(&homework, "a week's work").unwrap();
    (folder, homework)
}

fn searched(solution: Solution) -> Value {
    solution.locating().json(&["--no-sandbox", "--games=60"])
}

#[test]
fn a_program_that_removes_files_is_not_edited() {
    let (folder, homework) = homework();
    let tidying = format!(
        "import os\nfolder = {:?}\nfor name in os.listdir(folder):\n    \
         if name.endswith('.tmp'):\n        os.remove(os.path.join(folder, name))\n",
        folder.path().to_str().unwrap()
    );
    let program = tidying + &source(RPS, &[("BEATEN_BY[signs[i - 1]]", "[][0]")]);
    let Some(solution) = Solution::new("rps.py", &program) else { return };
    let report = searched(solution);
    assert!(homework.exists());
    assert_eq!(
        report["search_note"],
        "The search for the faulty line was skipped because of `os` on line 1. The search runs \
         changed copies of the program, and here no sandbox protects your files. So it runs only \
         code that it knows to be safe."
    );
    assert!(locations(&report)[0].starts_with("crash "), "{report}");
}

#[test]
fn a_program_that_removes_files_is_not_traced() {
    let (_folder, homework) = homework();
    // The grammar takes the macro for a statement of its own.
    let program = format!(
        "#include <stdio.h>\n#define NEVER(why) if (0)\nint main(void) {{\n    NEVER(1)\n    remove({:?});\n    return 0;\n}}\n",
        homework.to_str().unwrap()
    );
    let Some(solution) = Solution::new("memory.c", &program) else { return };
    let text = solution.text(&["--no-sandbox", "--games=5", "--game=memory", "--trace"]).stdout;
    assert!(homework.exists());
    assert!(text.contains("There is no step table, because it needs a changed copy"), "{text}");
}

#[test]
fn no_edit_turns_standard_input_into_a_file() {
    let (_folder, homework) = homework();
    // With `name` for the 0, this would empty the file.
    let opening = format!("for name in [{:?}]:\n    open(0, 'w')\n", homework.to_str().unwrap());
    let Some(solution) = Solution::new("rps.py", &opening) else { return };
    let report = solution.locating().json(&["--no-sandbox", "--games=60", "--game=rps"]);
    assert_eq!(fs::read_to_string(homework).unwrap(), "a week's work");
    assert_eq!(report["search_note"], "No small change was found that makes every game pass.");
}

/// A test for each row: a program, a slip in it, and the line that must be found.
macro_rules! found {
    ($($(#[$mark:meta])* $name:ident: $program:expr, $edit:expr => $line:expr;)*) => {$(
        #[test]
        $(#[$mark])*
        fn $name() {
            let Some(solution) = Solution::edited($program, &[$edit]) else { return };
            let report = searched(solution);
            let found = &report["locations"][0];
            assert!(found["evidence"] == "repair" && found["line"] == $line, "{report}");
        }
    )*};
}

found! {
    in_python: "memory/plain.py", (">= len", "> len") => 10;
    a_misspelt_name: "memory/plain.py", ("max(first", "Max(first") => 10;
    in_javascript: "memory/function.js", (">= board", "> board") => 7;
    beside_a_read_of_standard_input: "rps/whole_input.js", ("last + 1", "last + 2") => 5;
    #[ignore = "slow, so .ci/full runs it"]
    in_java: "memory/MemoryGame.java", ("board.size() / 2", "board.size() / 3") => 20;
    #[ignore = "slow, so .ci/full runs it"]
    in_csharp: "memory/Program.cs", ("Min() < 0", "Min() <= 0") => 15;
    in_c: "rps/as_it_reads.c", ("last = player;", "last = sign;") => 14;
    #[ignore = "slow, so .ci/full runs it"]
    in_cpp: "memory/vector.cpp", ("second) >= size", "second) > size") => 18;
    #[ignore = "slow, so .ci/full runs it"]
    in_rust: "memory/vector.rs", ("len() / 2", "len() / 3") => 8;
}
