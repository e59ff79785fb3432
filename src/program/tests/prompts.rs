//! Each way of reading is marked, and its program still runs in a worker. Fixed lines are found.

use super::*;
use crate::interface::Interface;
use crate::interface::prompts::fixed_lines;
use crate::language::{Source, SourceFile};

/// The program asks for two words, and prints them. Python has the worker that the page uses too.
fn asks(name: &str, source: &str) {
    let interface = Interface { ignores_prompts: true, ..Interface::PLAIN };
    let options = Options { interface, forks: false, ..Options::default() };
    let Some(program) = program_with(name, source, &options) else { return };
    let has_worker = !name.ends_with(".c") && !name.ends_with(".rs");
    let (output, ending, in_worker) = both_ways(&program, &batch("one\ntwo\n"));
    assert_eq!((output.trim(), ending, in_worker), ("one two", Ending::Exited, has_worker));
}

cases!(asks {
    python_input: "a.py", "input, str = input('A\\nb '), input(1)\nprint(f'{input}', str)";
    python_streams: "a.py", "from sys import stdin\nprint('A:')\na = stdin.readline().strip()
print(end='b ')\nfor b in stdin: print(a, b)";
    node_question: "a.js", "const rl = require('readline').createInterface(process.stdin, process.stdout)
rl.question('A\\n', (a) => rl.question('b ', (b) => console.log(a, b)))";
    node_loop: "a.mjs", "import readline from 'readline'\nconst all = []\nconsole.log('A:')
for await (const a of readline.createInterface({ input: process.stdin })){all.push(a);console.log('b?')}
console.log(...all)";
    node_whole_input: "a.js", "function process() {}\nconsole.log('Enter all')
console.log(require('fs').readFileSync(0, 'utf8').replace('\\n', ' '))";
    c_characters: "a.c", "#include <stdio.h>\nint main() { char a[9]; printf(\"A \"); fgets(a, 9, stdin);
printf(\"b: \"); int c = getchar(); printf(\"%.3s %c\", a, c);
while ((c = getc(stdin)) != EOF) putchar(c); }";
    java_reader: "A.java", "import java.io.*; class A { public static void main(String[] w) throws Exception {
var in = new BufferedReader(new InputStreamReader(System.in)); System.out.print(\"A \");
String a = in.readLine(); System.out.println(\"b:\"); System.out.println(a + \" \" + in.readLine()); } }";
    csharp_static: "a.cs", "using static System.Console;\nWrite(\"A \"); var a = ReadLine();
WriteLine(\"b:\"); WriteLine($\"{a} {Console.ReadLine()}\");";
    rust_lines: "a.rs", "fn main() { let mut lines = std::io::stdin().lines(); print!(\"A \");
let a = lines.next().unwrap().unwrap(); println!(\"b:\");
for b in lines { println!(\"{a} {}\", b.unwrap()); } }";
});

/// Each program asks with `Ask`, and prints `Tell` only for some inputs.
#[test]
fn a_line_that_depends_on_the_input_is_not_fixed() {
    for (name, text) in [
        (
            "a.c",
            r#"int main() { for (;;) switch (c) { case 1: puts("Ask"); scanf("%d", &c); puts("Tell"); default: puts("Tell"); } }"#,
        ),
        (
            "a.cpp",
            r#"int main() { while (c) { cout << "Ask" << endl; cin >> c; if (c) cout << "Tell\n"; else c++; } }"#,
        ),
        (
            "a.java",
            r#"class A { int ask(String text) { return in.nextInt(); } void f() { if (a) { ask("Ask"); } else { say("Tell"); } switch (a) { case 1 -> System.out.println("Tell"); } } }"#,
        ),
        (
            "a.cs",
            r#"const string M = "Ask"; Console.WriteLine(M); try { F(); } catch { Console.WriteLine("Tell"); }"#,
        ),
        (
            "a.rs",
            r#"fn main() { loop { println!("Ask"); match n { 1 => println!("Tell"), _ => () } } }"#,
        ),
        ("a.js", "rl.on('line', (n) => { n % 2 && console.log('Tell'); console.log(`Ask`) })"),
        (
            "a.py",
            "def f(n):\n    print('Ask')\n    print(['', 'Tell'][n])\n    if n: return\n    print('Tell')",
        ),
    ] {
        let file = SourceFile { name: name.into(), text: text.into() };
        let language = file.language().unwrap();
        let source = Source { language: Some(language), files: vec![file], cells: 0 };
        assert_eq!(
            fixed_lines::of(&source, &|text| crate::toolchain::parse(language, text)),
            ["Ask"],
            "{name}"
        );
    }
}
