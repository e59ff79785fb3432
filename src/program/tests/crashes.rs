//! A crash is told in one line, with the line in the author's own file.

use super::*;

fn crashes(name: &str, source: &str, message: &str, line: Option<usize>) {
    if let Some(program) = program(name, source) {
        assert_eq!(both_ways(&program, &batch("")).1, crashed(message, line));
    }
}

cases!(crashes {
    python: "a.py", "def f(a):\n    return a[1]\nf([])", "IndexError: list index out of range", Some(2);
    python_inside_a_library: "a.py", "import fractions\nfractions.Fraction(1, 0)",
        "ZeroDivisionError: Fraction(1, 0)", Some(2);
    python_exit_code: "a.py", "exit(3)", "exit code 3", None;
    javascript: "a.js", "const a = [];\na[1].b", "TypeError: Cannot read properties of undefined (reading 'b')", Some(2);
    javascript_function: "a.js", "function f(lines) {\n  return missing }", "ReferenceError: missing is not defined", Some(2);
    javascript_callback: "a.mjs", "process.stdin.resume().on('end', () => {\n throw new RangeError('no') })", "RangeError: no", Some(2);
    javascript_exit_code: "a.js", "process.exitCode = 3", "exit code 3", None;
    java: "a.java", "public class Scanner { public static void main(String[] a) {\n new java.util.Scanner(System.in).next(); } }",
        "NoSuchElementException", Some(2);
    java_initializer: "a.java", "class A {\n static int a = 1 / \"\".length();\n public static void main(String[] a) {} }",
        "ArithmeticException: / by zero", Some(2);
    java_recursion: "a.java", "class A {\n public static void main(String[] a) { main(a); } }", "StackOverflowError", Some(2);
    csharp: "a.cs", "var a = new int[1];\nConsole.WriteLine(a[1]);",
        "IndexOutOfRangeException: Index was outside the bounds of the array.", Some(2);
    csharp_recursion: "a.cs", "int F(int a) => F(a) + 1; F(0);", "stack overflow", None;
    c: "a.c", "int *volatile a; int main() { return *a; }", "segmentation fault", None;
    #[cfg(target_os = "linux")]
    c_assertion: "a.c", "#include <assert.h>\nint main() { assert(1 > 2); }", "Assertion `1 > 2' failed", Some(2);
    cpp: "a.cpp", "#include <stdexcept>\nint main() { throw std::out_of_range(\"no\"); }", "std::out_of_range: no", None;
    rust: "a.rs", "fn main() {\n Vec::<u8>::new()[1]; }", "panic: index out of bounds: the len is 0 but the index is 1", Some(2);
});

fn sanitizer_says(name: &str, source: &str, ending: Ending) {
    let Some(program) = program(name, source) else { return };
    match program.probed(&crate::check::Probe::Sanitizers).unwrap() {
        Some(sanitized) => assert_eq!(fresh(&sanitized, &batch("3")).1, ending),
        None => skip("the compiler has no sanitizers"),
    }
}

cases!(sanitizer_says {
    nothing_about_a_leak: "a.c", &c_source("malloc(9);"), Ending::Exited;
    heap_overflow: "a.c", &c_source("char *a = malloc(3);\n return a[getchar() - '0'];"),
        crashed("a read outside an array", Some(6));
    #[cfg(target_os = "linux")]
    array_index: "a.c", &c_source("int a[3];\n a[getchar() - '0'] = 1;"),
        crashed("index 3 out of bounds for type 'int [3]'", Some(6));
    wild_pointer: "a.c", "int *a = (int *)8;\nint main() { return *a; }", crashed("segmentation fault", Some(2));
    #[cfg(target_os = "linux")]
    vector_index: "a.cpp", "#include <vector>\nint main() { std::vector<int> a; a.reserve(9);\n return a[0]; }",
        crashed("an index is outside its container", Some(3));
});
