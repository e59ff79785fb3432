//! On Windows, a program prints what it would print on a judge.

use super::*;

fn prints(name: &str, source: &str, expected: &str) {
    if let Some(program) = program(name, source) {
        let (output, ending, _) = both_ways(&program, &batch("да猜\n"));
        assert_eq!((output.as_str(), ending), (expected, Ending::Exited));
    }
}

cases!(prints {
    python_in_utf8: "a.py", "print(len(input()), 'é')", "3 é\n";
    java_in_utf8: "a.java", "class A { public static void main(String[] a) {
        System.out.println(new java.util.Scanner(System.in).next().length() + \" é\"); } }", "3 é\n";
    csharp_in_utf8: "a.cs", "Console.WriteLine(Console.ReadLine().Length + \" é\");", "3 é\n";
    java_line_end: "a.java", "class A { public static void main(String[] a) { System.out.print(System.lineSeparator().length()); } }", "1";
    javascript_line_end: "a.js", "console.log(require('os').EOL.length)", "1\n";
    csharp_line_end_and_clearing: "a.cs", "Console.Clear(); Console.Write($\"{System.Environment.NewLine.Length}\");", "1";
    a_carriage_return_of_its_own: "a.py", "print('a\\r')", "a\r\n";
    standard_formats: "a.c", &c_source(r#"printf("%zu %.1Lf\n", sizeof(int), 0.5L);"#), "4 0.5\n";
    no_pause: "a.cpp", "#include <cstdlib>\nint main() { std::system(\"cls\"); system(\"pause\"); }", "";
    no_last_key: "a.c", "#include <conio.h>\nint main() { getch(); _getch(); }", "";
    a_getch_of_its_own: "a.c", "#include <stdio.h>\nint getch() { return 'a'; } int main() { putchar(getch()); }", "a";
});

#[test]
fn a_program_has_a_console_of_its_own() {
    let source = "#include <windows.h>\n#include <stdio.h>
        int main() { int was_changed = GetConsoleOutputCP() == 1251; printf(\"%d %d\", was_changed, SetConsoleOutputCP(1251)); }";
    let program = program("a.c", source).unwrap();
    assert_eq!(both_ways(&program, &batch("")).0, "0 1");
}

/// With no limit to run into, only seeing that it reads can end these runs.
fn is_seen_reading(name: &str, source: &str) {
    let mut options = Options::default();
    options.limits.cpu = Duration::from_hours(1);
    let Some(program) = program_with(name, source, &options) else { return };
    let (cancel, (is_running, has_ended)) = (options.cancel, std::sync::mpsc::channel::<()>());
    std::thread::spawn(move || {
        has_ended.recv_timeout(Duration::from_secs(120)).map_err(|_| cancel.cancel())
    });
    let run = program.run(&echo(1), Start::Fresh).unwrap();
    drop(is_running);
    assert!(run.stalled);
}

cases!(is_seen_reading {
    c_reading: "a.c", &c_source("while (getchar() != EOF);");
    python_reading: "a.py", "open(0).read()";
    javascript_reading: "a.js", "process.stdin.resume()";
    java_reading: "a.java", "class A { public static void main(String[] a) throws Exception { System.in.readAllBytes(); } }";
    csharp_reading: "a.cs", "Console.In.ReadToEnd();";
});
