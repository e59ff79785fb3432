//! Files as students save them. Each must run unchanged, fresh and warm. Most add up two
//! numbers.

use super::*;

fn adds(name: &str, source: impl AsRef<[u8]>) -> Option<BuiltProgram> {
    let program = program(name, source)?;
    let (output, ending, _) = both_ways(&program, &batch("2\n3\n"));
    assert_eq!((output.trim_end(), ending), ("5", Ending::Exited));
    Some(program)
}

fn utf16(text: &str) -> Vec<u8> {
    let units = [0xFEFF].into_iter().chain(text.encode_utf16());
    units.flat_map(u16::to_le_bytes).collect()
}

const PYTHON: &str = "print(int(input()) + int(input()))";

cases!(adds {
    python_with_an_odd_name: "-1. Игра 'a' b.py", PYTHON;
    python_named_like_a_module: "typing.py", format!("from typing import List\n{PYTHON}");
    python_that_exits: "a.PY", format!("{PYTHON}\r\nexit()\r\nprint(0)");
    python_in_utf16: "a.py", utf16(PYTHON);
    python_with_a_declared_encoding: "a.py",
        [b"# coding: cp1251\n# \xc8\xe3\xf0\xe0 \xed\xe0 \xef\xe0\xec\xe5\xf2\n", PYTHON.as_bytes()].concat();

    javascript_reading_descriptor_0: "a.js",
        "const [a, b] = require('fs').readFileSync(0, 'utf8').split('\\n'); console.log(+a + +b)";
    javascript_reading_dev_stdin: "a.js",
        "#!/usr/bin/env node\nfunction main(text) { const [a, b] = text.split('\\n'); console.log(+a + +b) }
         if (require.main === module) main(require('fs').readFileSync('/dev/stdin').toString())";
    javascript_with_readline: "a.js",
        "let sum = 0; require('readline').createInterface({ input: process.stdin })
            .on('line', line => sum += +line).on('close', () => console.log(sum))";
    javascript_with_events: "a.js",
        "let text = ''; process.stdin.resume(); process.stdin.setEncoding('utf8');
         process.stdin.on('data', part => text += part);
         process.stdin.on('end', () => { process.stdout.write(`${+text[0] + +text[2]}`); process.exit() })";
    javascript_module: "a.js",
        "import { createInterface } from 'node:readline'; let sum = 0;
         for await (const line of createInterface({ input: process.stdin })) sum += +line;
         console.log(sum)";

    java_in_a_package: "03. Memory.java",
        "\u{feff}package exams . mid;\nimport java.util.*;\n// public class Игра {\n
         class Helper { static int add(int a, int b) { return a + b; } }
         public final class P03 { String brace = \"}\"; char quote = '\"';
           public static void main(String... args) {
             Scanner in = new Scanner(System.in);
             System.out.printf(\"%.0f%n\", (double) Helper.add(in.nextInt(), in.nextInt())); } }";
    java_with_a_nested_main_and_a_legacy_comment: "a.java",
        b"// \xc8\xe3\xf0\xe0\nclass Outer { static class Inner { public static void main(String[] a) {
            var in = new java.util.Scanner(System.in); System.out.print(in.nextInt() + in.nextInt()); } } }";

    csharp_with_a_namespace_and_no_usings: "Program.cs",
        "\u{feff}namespace _03._Game { internal class Program { static void Main(string[] args) {
            var culture = new System.Globalization.CultureInfo(\"en-US\");
            List<int> all = Console.In.ReadToEnd().Split('\\n', StringSplitOptions.RemoveEmptyEntries)
                .Select(int.Parse).ToList();
            Console.WriteLine(all.Sum().ToString(culture)); } } }";
    csharp_with_a_name_that_implicit_usings_would_spoil: "a.cs",
        "using System; using System.Timers; Timer unused = null;
         Console.WriteLine(int.Parse(Console.ReadLine()) + int.Parse(Console.ReadLine()));";

    c_in_the_old_style: "a.c",
        "#include <math.h>\nchar a[9], b[9];
         main() { gets(a); gets(b); printf(\"%.0f\", sqrt(pow(atoi(a) + atoi(b), 2))); }";
    c_with_undeclared_functions_that_give_pointers: "a.c",
        "main() { char a[9], b[9]; int sum = atoi(strtok(gets(a), \" \")); printf(\"%.0f\", sum + atof(gets(b))); return; }";
    c_with_its_own_gets: "a.c",
        "int gets(void) { int a; scanf(\"%d\", &a); return a; }\nint main() { printf(\"%d\", gets() + gets()); }";
    c_with_deep_recursion: "a.c",
        "int f(int n) { volatile char pad[1000]; pad[0] = 0; return n ? f(n - 1) + pad[0] : 5; }\nint main() { printf(\"%d\", f(50000)); }";
    cpp_with_an_old_precompiled_header: "a.cpp", "#include \"stdafx.h\"\n#include <cstdio>\nint main() { puts(\"5\"); }";
    c_with_void_main: "a.c",
        "#include <stdio.h>\nvoid main() { int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a + b); }";
    c_with_names_that_the_library_has: "a.c",
        "int index, time, write; int _IO_puts = 1;
         main() { scanf(\"%d%d\", &index, &time); printf(\"%d\", index + time + write); puts(\"\"); }";
    c_with_bool: "a.c",
        "#include <stdio.h>\nint main() { int a, b; bool ok = scanf(\"%d%d\", &a, &b); printf(\"%d\", ok * a + b); }";
    cpp_with_all_headers: "a b.cc",
        "#include <bits/stdc++.h>\nusing namespace std; int main() { int a, b; cin >> a >> b; cout << a + b; }";
    cpp_with_names_that_std_took_later: "a.cpp",
        "#include <iostream>\nusing namespace std; int size, data;
         int main() { cin >> size >> data; cout << size + data; }";
    cpp_with_gets: "a.cpp",
        "#include <cstdio>\nint main() { char a[9], b[9]; gets(a); gets(b); putchar(*a + *b - '0'); }";
    cpp_20: "a.cpp",
        "#include <cstdio>\n#include <set>\nint main() { std::set<int> s{1}; printf(\"%d\", 4 + s.contains(1)); }";

    rust_with_an_odd_name: "1 a.b.rs",
        "fn main() { let all = std::io::stdin().lines().map(|line| line.unwrap().parse::<u8>().unwrap());
                     println!(\"{}\", all.sum::<u8>()); }";
});

fn is_called(source: &str, has_sample_calls: bool) {
    let Some(program) = adds("a.js", source) else { return };
    assert_eq!(
        program.recipe.warnings.iter().any(|warning| warning.id == "sample-calls"),
        has_sample_calls
    );
    assert!(program.run(&batch("1\n1\n"), Start::Warm).unwrap().warm);
}

cases!(is_called {
    function_that_prints: "function solve(input) { console.log(+input.shift() + +input.pop()) }", false;
    function_that_returns: "const игра = (lines) =>\n  +lines[0] + +lines[1]\n", false;
    function_of_one_bare_parameter: "let f = lines => { return lines.length + 3 }", false;
    function_that_is_async: "async function f([a, b]) { await 0; return +a + +b }", false;
    function_without_a_name: "function (lines) {\n  return +lines[0] + +lines[1]\n}", false;
    arrow_without_a_name: "(lines) => {\n  return +lines[0] + +lines[1]\n}", false;
    function_in_brackets: "(function (lines) { return +lines[0] + +lines[1] })", false;
    function_assigned_to_exports: "module.exports = (lines) => +lines[0] + +lines[1];", false;
    named_function_assigned_to_exports: "module.exports = function f(l) { return +l[0] + +l[1] }", false;
    function_exported_from_a_module: "export default function f(l) { return +l[0] + +l[1] }", false;
    function_exported_by_name:
        "function a(l) { return 5 }\nfunction unused(list) { return 'a longer body' }\nmodule.exports = { a };", false;
    function_among_helpers:
        "function add(a, b) { /* the longest body of them all, by quite some way */ return a + b }
         function solve(l) { return add(number(l[0]), number(l[1])) }
         const number = (text) => Number(text.replace(/['{]/g, ''));", false;
    function_tried_from_a_wrapper:
        "function add(a, b) { /* the longest body of them all, by quite some way */ return a + b }
         let lines; const sum = () => add(+lines[0], +lines[1]);
         function solve(l) { lines = l; return sum() }
         function test() { solve(['1', '1']) }\ntest()", true;
    function_with_sample_calls:
        "function solve(l) { console.log(+l[0] + +l[1]) }\nsolve(['1', '1']);\nconsole.log('---')\nsolve(['7', '7'])", true;
    function_whose_sample_call_throws:
        "function solve(l) { return +l[0] + +l[1] }\nsolve(['1', '1']).nothing.here;\nsolve(missing)", true;
    function_whose_sample_call_would_hang_or_leave_state:
        "'use strict'\nlet sum = 0;\nconst solve = function (l) { while (l.length != 2); for (const x of l) sum += +x; return sum }
         ;[['9', '9'], []].forEach(solve)", true;
    function_that_mentions_stdin_in_a_comment:
        "// not process.stdin\nfunction solve(l) { return `${+l[0] + +l[1]}` }", false;
});

fn is_warned(source: &str, starts: &[&str]) {
    let Some(program) = program("a.js", source) else { return };
    let warnings: Vec<_> =
        program.recipe.warnings.into_iter().map(|warning| warning.message).collect();
    assert_eq!(warnings.len(), starts.len(), "{warnings:?}");
    assert!(
        warnings.iter().zip(starts).all(|(warning, start)| warning.starts_with(start)),
        "{warnings:?}"
    );
}

cases!(is_warned {
    not_for_a_helper_inside: "function f(l) { const a = 1; function g() { return a } return g() }", &[];
    not_for_a_script_that_exits: "function f(l) { process.exit() }\nf(require('fs').readFileSync(0))", &[];
    only_of_the_call_for_sample_input: "let l = ['1'];\nfunction f(l) { return l }\nf(l)", &["The file calls"];
    of_a_helper_outside: "function f(l) { return g() }\nconst g = () => 1", &["`g` on line 2"];
    of_a_variable_outside: "let moves = 0;\nfunction f(l) { return moves }", &["`moves` on line 1"];
    of_a_class_outside: "function f(l) { new Board() }\n\nclass Board {}", &["`Board` on line 3"];
    of_a_function_in_a_constant: "// Sums\nconst f = (input) => { return 1 };", &["`const f` on line 2 does not work"];
    of_a_constant_with_a_sample_call: "let f = function (l) {}\nf([])", &["The file calls", "`let f` on line 1"];
    of_an_export: "function f(l) {}\nmodule.exports = f", &["`module.exports` on line 2"];
    of_a_statement_before_the_function: "'use strict';\nfunction f(l) {}", &["`'use strict'` on line 1"];
    not_for_an_expression: "solve = (input) => { return 1 };", &[];
    not_for_a_function_without_a_name: "function (input) {\n return 1\n}", &[];
    of_an_exit: "function f(l) {\n process.exit(0) }", &["`process.exit` on line 2"];
    of_a_package: "require('fs/promises');\nrequire('lodash')", &["`lodash` on line 2 of a.js is not a part"];
    only_of_a_package_for_prompts: "const prompt = require('prompt-sync')();\nfunction f(a) {}\nconsole.log(f(prompt()))", &["`prompt-sync` on line 1"];
    only_of_a_browsers_prompt: "function f(a, b) {}\nf(prompt(), 1)", &["`prompt` on line 2 of a.js is a browser's"];
    not_for_a_prompt_of_its_own: "const prompt = () => 1; prompt()", &[];
    of_a_sample_call_with_a_prompt: "function f(l) {}\nf([prompt()])", &["`prompt` on line 2", "The file calls"];
});

fn is_rejected(name: &str, source: &str, place: &str) {
    match prepared(name, source, &Options::default()) {
        Some(Err(message)) => {
            assert!(message.contains(place), "{message}");
            for ours in ["turnwise-", "-Wno", "CS2038", "undeclared.h", "/tmp/", "own_stack"] {
                assert!(!message.contains(ours), "{message}");
            }
        }
        Some(Ok(_)) => panic!("{name} was accepted"),
        None => {}
    }
}

cases!(is_rejected {
    python_syntax_error: "my game.py", "a = 1\nif a\n", "\"my game.py\", line 2";
    python_null_byte: "my game.py", "\n\0", "my game.py:2";
    javascript_syntax_error: "my game.js", "function f(a) {\n  let = = 1 }", "my game.js:2";
    javascript_error_in_a_bare_function: "my game.js", "function (a) {\n  let b = = 1; if (a { }", "my game.js:2";
    javascript_error_in_an_export: "my game.js", "const g = (a) => a\nexport function f(a) {\n if (a { }", "my game.js:3";
    java_syntax_error: "my game.java", "public class A {\n void main( { ) ] if }", "my game.java:2";
    java_error: "my game.java", "public class A {\n int a = b; }", "my game.java:2";
    java_without_main: "my game.java", "public class A {}", "my game.java: no class has";
    csharp_error: "my game.cs", "int a = 1;\nb();", "my game.cs(2,1)";
    c_error: "my game.c", "int main() {\n return b; }", "my game.c:2";
    c_without_main: "my game.c", "int a;", "main";
    c_with_a_missing_function: "my game.c", "int main() { helper(); }", "my game.c:1: `helper` is used";
    #[cfg(unix)]
    c_from_visual_studio: "my game.c", "int main() { char a[9];\n gets_s(a, 9); }", "my game.c:2: `gets_s` comes from Visual";
    #[cfg(unix)]
    cpp_from_visual_studio: "my game.cpp", "#include <cstdio>\nint main() { int a;\n scanf_s(\"%d\", &a); }", "Write `scanf`";
    #[cfg(unix)]
    cpp_for_windows: "my game.cpp", "#include <Windows.h>\nint main() {}", "only on Windows";
    cpp_error: "my game.cpp", "int main() {\n return b; }", "my game.cpp:2";
    rust_error: "my game.rs", "fn main() {\n b(); }", "my game.rs:2";
});

#[test]
fn legacy_encodings_are_recognised() {
    use encoding_rs::{BIG5, SHIFT_JIS, WINDOWS_1251};
    let file = tempfile::NamedTempFile::new().unwrap();
    for (encoding, text) in [
        (WINDOWS_1251, "int a; // Игра на памет, последен ход\n"),
        (BIG5, "int a; // 猜拳遊戲，判斷是否成功\n"),
        (SHIFT_JIS, "int a; // タイピングゲームの入力を読む\n"),
    ] {
        fs::write(&file, encoding.encode(text).0).unwrap();
        assert_eq!(read_source(file.path()).unwrap(), text);
    }
}

#[test]
fn what_is_no_source_file_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("notes.txt"), "").unwrap();
    fs::write(path("huge.py"), vec![b' '; 5 << 20]).unwrap();
    fs::create_dir(path("folder.py")).unwrap();
    let error = |name| prepare(&path(name), &Options::default()).err().unwrap();
    assert!(matches!(error("notes.txt"), Error::UnknownLanguage(_)));
    for name in ["missing.py", "huge.py", "folder.py"] {
        assert!(matches!(error(name), Error::Unreadable { .. }), "{name}");
    }
}
