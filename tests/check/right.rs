//! Right programs in many styles are accepted, with a warning at most.

use crate::solution::{Solution, warnings};

macro_rules! accepted {
    ($($name:ident: $program:expr, $language:expr => $warnings:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_accepted($program, $language, &$warnings);
        }
    )*};
}

fn assert_accepted(program: &str, language: &str, expected_warnings: &[&str]) {
    let Some(solution) = Solution::edited(program, &[]) else { return };
    let report = solution.report();
    assert_eq!(report["verdict"], "accepted", "{report}");
    assert_eq!(
        (&report["game"], &report["language"]),
        (&program.split('/').next().into(), &language.into())
    );
    assert!(report["games"]["run"].as_u64().unwrap() >= 500);
    assert_eq!(warnings(&report), expected_warnings, "{report}");
}

accepted! {
    memory_python: "memory/plain.py", "python" => [];
    memory_python_by_value: "memory/by_value.py", "python" => ["four-copies", "penalty-name-on-board"];
    memory_javascript_function: "memory/function.js", "javascript" => ["sample-calls"];
    memory_java: "memory/MemoryGame.java", "java" => [];
    memory_csharp: "memory/Program.cs", "csharp" => ["four-copies", "penalty-name-on-board"];
    memory_cpp: "memory/vector.cpp", "cpp" => [];
    memory_c_with_fixed_arrays: "memory/arrays.c", "c" => ["large-board"];
    memory_rust: "memory/vector.rs", "rust" => [];
    rps_python: "rps/plain.py", "python" => [];
    rps_javascript: "rps/whole_input.js", "javascript" => [];
    rps_cpp: "rps/streams.cpp", "cpp" => [];
    rps_c: "rps/as_it_reads.c", "c" => [];
    rps_rust: "rps/iterators.rs", "rust" => [];
    typing_python: "typing/plain.py", "python" => [];
    typing_javascript: "typing/events.js", "javascript" => [];
    typing_java: "typing/TypingGame.java", "java" => [];
    typing_cpp: "typing/streams.cpp", "cpp" => [];
    typing_c: "typing/small_margin.c", "c" => [];
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_out_of_bounds_with_right_output_is_a_warning() {
    let edit = (
        "i > 1 && signs[i - 2] == signs[i - 1]",
        "*(volatile int *)(signs.data() + i - 2) == signs[i - 1] && i > 1",
    );
    let Some(solution) = Solution::edited("rps/streams.cpp", &[edit]) else { return };
    let report = solution.json(&[]);
    assert_eq!((&report["verdict"], warnings(&report)), (&"accepted".into(), vec!["sanitizer"]));
    assert!(report["warnings"][0]["message"].as_str().unwrap().contains("line 14"), "{report}");
}
