//! Arguments and files reach a program in each language, warm or fresh, and never the next run.

use super::*;
use crate::interface::files::ERROR_EXIT;

fn with_files(forks: bool) -> Options {
    let mut options = Options { jobs: 1, ..Options::default() };
    (options.interface.has_files, options.forks) = (true, forks && options.forks);
    options
}

fn input(test: &str) -> RunInput {
    RunInput::of(test, &with_files(true).interface, None).unwrap()
}

/// `source` ends with an error unless it has two arguments. It adds the file that the first names
/// to `log`, and prints the second and a line of its input.
fn copies(name: &str, source: &str, forks: bool, in_worker: bool) {
    let Some(program) = program_with(name, source, &with_files(forks)) else { return };
    for (test, answer) in [
        ("arguments: d/a 'é *'\nfile d/a:\n| 1\n|\n| ü\nx\n", "é *x\nfile log:\n| 1\n|\n| ü\n"),
        ("arguments: b ''\nfile b:\n| 2\ny\n", "y\nfile log:\n| 2\n"),
        ("", &format!("{ERROR_EXIT}\n")),
    ] {
        assert_eq!(both_ways(&program, &input(test)), (answer.into(), Ending::Exited, in_worker));
    }
}

const PYTHON: &str = "import sys
if len(sys.argv) != 3: sys.exit('usage')
log = open('log', 'a', encoding='utf-8')
log.write(open(sys.argv[1], encoding='utf-8').read())
print(sys.argv[2] + input())";

cases!(copies {
    python: "a.py", PYTHON, true, true;
    python_hosted: "a.py", PYTHON, false, true;
    javascript: "a.js", "const fs = require('fs');
        if (process.argv.length != 4) process.exit(3);
        fs.appendFileSync('log', fs.readFileSync(process.argv[2], 'utf8'));
        console.log(process.argv[3] + fs.readFileSync(0, 'utf8').trim());", true, true;
    #[cfg(unix)]
    java: "a.java", r#"import java.io.*; import java.nio.file.*; import java.util.*;
        class A { public static void main(String[] a) throws Exception {
            if (a.length != 2) System.exit(1);
            try (Writer log = new FileWriter("log", true)) { log.write(Files.readString(Path.of(a[0]))); }
            System.out.println(a[1] + new Scanner(System.in).next()); } }"#, true, true;
    #[cfg(unix)]
    csharp: "a.cs", r#"if (args.Length != 2) return 1;
        File.AppendAllText("log", File.ReadAllText(args[0]));
        Console.WriteLine(args[1] + Console.ReadLine());
        return 0;"#, true, true;
    #[cfg(unix)]
    c: "a.c", r#"#include <stdio.h>
        int main(int count, char **a) {
            if (count != 3) return 1;
            FILE *from = fopen(a[1], "r"), *log = fopen("log", "a");
            for (int c; (c = getc(from)) != EOF;) putc(c, log);
            printf("%s%c\n", a[2], getchar()); }"#, true, false;
});

/// A worker ends a program by an exception, which would close the file.
fn exits_without_flushing(name: &str, source: &str) {
    let Some(program) = program_with(name, source, &with_files(true)) else { return };
    assert_eq!(both_ways(&program, &input("")), ("file log:\n".into(), Ending::Exited, false));
}

cases!(exits_without_flushing {
    java_exit: "a.java", r#"class A { public static void main(String[] a) throws Exception {
        try (var log = new java.io.FileWriter("log")) { log.write("x"); System.exit(0); } } }"#;
    csharp_exit: "a.cs",
        r#"using (var log = new StreamWriter("log")) { log.Write("x"); Environment.Exit(0); }"#;
});

#[test]
#[cfg(unix)]
fn links_and_pipes_are_not_read_and_their_targets_stay() {
    let outside = tempfile::tempdir().unwrap();
    fs::write(outside.path().join("kept"), "mine").unwrap();
    let source = format!(
        "import os\nos.remove('a')\nos.symlink({:?}, 'a')\nos.symlink({:?}, 'd')\nos.mkfifo('pipe')",
        outside.path().join("kept"),
        outside.path()
    );
    let Some(program) = program_with("a.py", source, &with_files(true)) else { return };
    let outcome = both_ways(&program, &input("file a:\n| given\n"));
    assert_eq!(outcome, ("(deletes the file a)\n".into(), Ending::Exited, true));
    assert_eq!(fs::read_to_string(outside.path().join("kept")).unwrap(), "mine");
}

#[test]
fn written_files_count_towards_the_output_limit() {
    let mut options = with_files(true);
    options.limits.output = 1000;
    let source = "open('out', 'w').write('x' * int(input()))";
    let Some(program) = program_with("a.py", source, &options) else { return };
    assert_eq!(both_ways(&program, &input("1000\n")).1, Ending::Exited);
    assert_eq!(both_ways(&program, &input("1001\n")).1, Ending::OutputLimit);
}
