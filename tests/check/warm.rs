//! A report is the same with warm workers as without, for a few programs. `.ci/full` compares all.

use crate::common::finish;
use crate::solution::Solution;

fn agrees(program: &str, edits: &[(&str, &str)], verdict: &str) {
    let Some(solution) = Solution::edited(program, edits) else { return };
    let warm = solution.json(&["--games=40"]);
    assert_eq!(warm["verdict"], verdict);
    assert_eq!(warm, solution.json(&["--games=40", "--fresh"]));
}

macro_rules! agree {
    ($($name:ident: $program:expr, $edits:expr => $verdict:expr;)*) => {$(
        #[test]
        fn $name() {
            agrees($program, &$edits, $verdict);
        }
    )*};
}

agree! {
    python_with_warnings: "memory/by_value.py", [] => "accepted";
    python_with_a_crash: "memory/plain.py", [(">= len", "> len")] => "runtime_error";
    python_without_a_flush: "typing/plain.py", [(", flush=True", "")] => "idle";
    javascript_function: "memory/function.js", [] => "accepted";
    javascript_dialogue: "typing/events.js", [] => "accepted";
    java_dialogue: "typing/TypingGame.java", [] => "accepted";
    java_without_a_flush: "typing/TypingGame.java", [("out.flush();", "")] => "idle";
    csharp: "memory/Program.cs", [] => "accepted";
}

#[test]
fn java_25_without_a_class() {
    let Some(solution) = Solution::edited("cases/toolchains/Compact25.java", &[]) else { return };
    let Some(mut command) = solution.command_with_newest_toolchains() else { return };
    let warm = finish(command.args(["--json", "--games=20"]));
    assert!(warm.code == Some(0) && warm.stdout.contains("Java 25"), "{warm:?}");
    assert_eq!(warm, finish(command.arg("--fresh")));
}
