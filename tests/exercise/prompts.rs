//! `prompts = "ignore"`, and examples that are pasted from a terminal.

use serde_json::Value;

use crate::common::has_toolchain;
use crate::desk::{Desk, assert_refused, assert_says, json, sample};

const IGNORE: (&str, &str) = ("exercise.toml", "prompts = \"ignore\"\n");
const ASKS: (&str, &str) =
    ("reference.py", "input('How many? ')\nprint(max(map(int, input('Numbers:\\n').split())))\n");
const DIALOGUE: &str = "How many? 3\nNumbers:\n4 -2 7\n7\n";

/// Right programs for the stairs. Each has `>= 1` once.
const PYTHON: &str = "\
while True:
    print('Stairs')
    str = input('Steps\\n(1-8) ')
    if int(str) >= 1 and int(str) <= 8:
        break
    print('Out of range.')
for row in range(int(str)):
    print('#' * (row + 1))
";
const JAVASCRIPT: &str = "\
const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout })
console.log('Stairs')
rl.setPrompt('Steps ')
rl.prompt()
rl.on('line', (line) => {
  const height = Number(line)
  if (height >= 1 && height <= 8) {
    for (let row = 1; row <= height; row++) console.log('#'.repeat(row))
  } else {
    console.log('Out of range.')
    console.log('Try again:')
  }
})
";
const C: &str = r#"#include <stdio.h>
int main(void) {
    int height;
    for (;;) {
        puts("Stairs");
        printf("Steps = ");
        if (scanf("%d", &height) != 1) return 0;
        if (height >= 1 && height <= 8) break;
        puts("Out of range.");
    }
    for (int row = 1; row <= height; row++) {
        if (row > 1) putchar('\n');
        for (int step = 0; step < row; step++) putchar('#');
    }
    getchar();
}
"#;
const CPP: &str = r#"#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);
    int height;
    std::cout << "The height" << std::endl;
    while (std::cin >> height && !(height >= 1 && height <= 8)) std::cout << "Out of range.\nAgain: ";
    for (int row = 1; row <= height; row++) std::cout << std::string(row, '#') << '\n';
}
"#;
const JAVA: &str = r##"public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        System.out.println("How high");
        int height = Integer.valueOf(in.nextLine());
        while (!(height >= 1 && height <= 8)) {
            System.out.print("Out of range.\nOnce more ");
            height = in.nextInt();
        }
        for (int row = 1; row <= height; row++) System.out.println("#".repeat(row));
    }
}
"##;
const CSHARP: &str = r#"int height;
while (true)
{
    Console.WriteLine("Stairs");
    Console.Write("Steps - ");
    height = int.Parse(Console.ReadLine());
    if (height >= 1 && height <= 8) break;
    Console.WriteLine("Out of range.");
}
Console.Write(string.Join("\n", Enumerable.Range(1, height).Select(row => new string('#', row))));
Console.ReadLine();
"#;
const RUST: &str = r##"fn main() {
    loop {
        println!("The height");
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        let height: i32 = line.trim().parse().unwrap();
        if height >= 1 && height <= 8 {
            return (1..=height).for_each(|row| println!("{}", "#".repeat(row as usize)));
        }
        println!("Out of range.");
    }
}
"##;

fn check_stairs(desk: &Desk, name: &str, program: &str) -> Value {
    desk.write(name, program);
    json(&desk.run(&["check", name, "--exercise", &sample("stairs"), "--tests", "40", "--json"]))
}

/// The right program passes, and a slip in it is found on its line.
fn passes_and_is_located(name: &str, program: &str) {
    let Some(desk) = Desk::empty().filter(|_| has_toolchain(name)) else { return };
    let report = check_stairs(&desk, name, program);
    assert_eq!(report["verdict"], "accepted", "{report:#}");
    let report = check_stairs(&desk, name, &program.replace(">= 1", "> 1"));
    let line = program.lines().position(|line| line.contains(">= 1")).unwrap() + 1;
    assert_eq!(report["locations"][0]["line"], line, "{report:#}");
}

#[test]
fn in_python() {
    passes_and_is_located("a.py", PYTHON);
}

#[test]
fn in_javascript() {
    passes_and_is_located("a.js", JAVASCRIPT);
}

#[test]
fn in_c() {
    passes_and_is_located("a.c", C);
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn in_the_other_languages() {
    for (name, program) in [("a.cpp", CPP), ("Main.java", JAVA), ("a.cs", CSHARP), ("a.rs", RUST)] {
        passes_and_is_located(name, program);
    }
}

#[test]
fn any_way_of_reading_will_do() {
    let Some(desk) = Desk::with(&[IGNORE]) else { return };
    for program in [
        "print(max(map(int, open(0).read().split()[1:])))",
        "print('Count:')\nf'{input()}'\nprint(max(map(int, f\"{input('All ')}\".split())))",
        "import sys\ninput = sys.stdin.readline\nprint('n?')\ninput()\nprint(end='a ')\n\
         print(max(map(int, input().split())))",
        "import sys\nprint('Type them')\nfor line in sys.stdin:\n    print(end='> ')\n\
         print(max(map(int, line.split())))",
    ] {
        assert_eq!(desk.verdict(program), "accepted", "{program}");
    }
    assert_eq!(desk.verdict("print(1 + 1)\ninput('n: ')\nprint(7)"), "wrong_answer");
}

#[test]
fn an_answer_just_before_a_read_is_no_prompt() {
    let example = [("examples/1.in", "2\n4\n5\n"), ("examples/1.out", "Doubled:\n8 10\n")];
    let Some(desk) = Desk::with(&[IGNORE, example[0], example[1]]) else { return };
    let program = "n = int(input())\nprint('Doubled:')\n\
                   for _ in range(n): print(2 * int(input()), end=' ')";
    assert_eq!(desk.verdict(program), "accepted");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_fixed_line_on_the_way_to_a_read_is_a_prompt() {
    let files = [
        IGNORE,
        ("reference.py", "while n := int(input()):\n    if n % 2 == 0: print(n // 2)\n"),
        ("input.txt", "repeat 0..6:\n  {1..20}\n0"),
        ("examples/1.in", "4\n6\n0\n"),
        ("examples/1.out", "2\n3\n"),
    ];
    let Some(desk) = Desk::with(&files) else { return };
    let halves = |before: &str, read: &str, after: &str| {
        let body = format!("    if n % 2 == 0:\n        print(n // 2)\n{after}");
        desk.verdict(&format!("{before}\nwhile n := int({read}):\n{body}"))
    };
    let ask = "def ask(text):\n    print(text)\n    return input()";
    let menu = "def menu():\n    print('1-20 halve\\n0 quit')\nmenu()";
    assert_eq!(halves("print('Number')", "input()", "    print('Next')"), "accepted");
    assert_eq!(halves(menu, "input('> ')", "    menu()"), "accepted");
    let constant = "MENU = '''1-20 halve\n0 quit'''";
    assert_eq!(halves(constant, "input()", "    print(MENU)"), "accepted");
    let asks = format!(
        "{ask}\nn = int(ask('Число'))\nwhile n:\n    if n % 2: n = int(ask('Another'))\n    \
         else: print(n // 2); n = int(ask('Next'))"
    );
    assert_eq!(desk.verdict(&asks), "accepted");
    for only_if_odd in [
        "    else:\n        print('odd')",
        "        continue\n    print('odd')",
        "    word = 'odd'\n    if n % 2 == 0: word = ''\n    print(word)",
        "    print('odd' if n % 2 else '')",
    ] {
        assert_eq!(halves("print('Number')", "input()", only_if_odd), "wrong_answer");
    }
}

#[test]
fn words_that_are_printed_between_reads_are_no_prompts() {
    let example = [("examples/1.in", "3\na\nb\nc\n"), ("examples/1.out", "A B C\n")];
    let Some(desk) = Desk::with(&[IGNORE, example[0], example[1]]) else { return };
    let program = "for _ in range(int(input())): print(input().upper(), end=' ')";
    assert_eq!(desk.verdict(program), "accepted");
}

#[test]
fn an_example_may_hold_prompts_and_typed_lines() {
    let silent = ("reference.py", crate::desk::RIGHT);
    for files in [
        &[ASKS, ("examples/1.out", "How many? Numbers:\n7\n")][..],
        &[ASKS, ("examples/1.out", DIALOGUE)],
        &[silent, ("examples/1.out", DIALOGUE)],
        &[("examples/1.out", DIALOGUE)],
    ] {
        let Some(desk) = Desk::with(&[files, &[IGNORE]].concat()) else { return };
        let report = desk.report("print(0)");
        assert_eq!(report["failures"][0]["expected"], "7\n", "{files:?} {report:#}");
    }
}

#[test]
fn a_dialogue_alone_is_an_example_and_reaches_a_handout() {
    let from_a_page = DIALOGUE.replace(' ', "\u{a0}");
    for (name, text) in [("1.dialogue", DIALOGUE), ("1.txt", &from_a_page), ("1.out", DIALOGUE)] {
        let Some(desk) = Desk::empty() else { return };
        for (name, text) in [IGNORE, ASKS, (&format!("examples/{name}"), text)] {
            desk.write(&format!("task/{name}"), text);
        }
        desk.run(&["export", "--exercise", "task", "--format", "turnwise", "--out", "out"]);
        desk.write("a.py", "input('n ')\nprint(min(input('all ').split()))");
        let report =
            json(&desk.run(&["check", "a.py", "--exercise", "out", "--no-locate", "--json"]));
        let failure = &report["failures"][0];
        let found = ["input", "expected", "actual"].map(|key| failure[key].as_str().unwrap());
        assert_eq!(found, ["3\n4 -2 7\n", "7\n", "-2\n"]);
    }
}

#[test]
fn a_dialogue_that_cannot_be_used_is_a_fault() {
    let dialogue = ("examples/2.dialogue", DIALOGUE);
    let wrong = ("examples/2.dialogue", "How many? 1\nNumbers:\n4\n5\n");
    for (files, words) in [
        (&[ASKS, dialogue][..], "2.dialogue is a dialogue from a terminal, which needs `prompts"),
        (&[IGNORE, dialogue], "only a reference can tell"),
        (&[IGNORE, ASKS, wrong], "does not print the dialogue in examples/2.dialogue"),
    ] {
        let Some(desk) = Desk::with(files) else { return };
        assert_refused(&desk.check("print(7)", &[]), words);
    }
}

#[test]
fn verify_suggests_the_setting() {
    for (output, code, words) in [
        ("7\n", 1, "the two differ only in prompts"),
        (DIALOGUE, 1, "the two differ only in prompts"),
        ("How many? Numbers:\n7\n", 0, "seems to ask for its input, as with `How many?`"),
        ("8\n", 1, "where `8` is expected"),
    ] {
        let Some(desk) = Desk::with(&[ASKS, ("examples/1.out", output)]) else { return };
        let verified = desk.run(&["verify", "task"]);
        assert_says(&verified.stdout, words);
        assert_eq!(verified.code, Some(code));
    }
}

#[test]
fn a_program_that_reads_for_ever_does_not_print_too_much() {
    let settings = ("exercise.toml", "prompts = \"ignore\"\noutput_limit = 1\n");
    let Some(desk) = Desk::with(&[settings]).filter(|_| has_toolchain("a.c")) else { return };
    desk.write("a.c", "int main() { while (getchar() != '.'); }");
    let checked = desk.run(&["check", "a.c", "--exercise", "task", "--no-locate", "--json"]);
    assert_eq!(json(&checked)["verdict"], "time_limit");
}

#[test]
fn a_command_is_refused() {
    let Some(desk) = Desk::with(&[IGNORE]) else { return };
    let checked = desk.run(&["check", "--exercise", "task", "--", crate::common::PYTHON, "-V"]);
    assert_refused(&checked, "needs the program's source file");
}

#[test]
fn a_dialogue_may_write_a_file_which_has_to_be_compared() {
    let Some(desk) = Desk::empty() else { return };
    let right = "name = input('Name: ')\nopen('card.txt', 'w').write('Hi ' + name)\n";
    desk.write("task/exercise.toml", "prompts = 'ignore'");
    desk.write("task/input.txt", "{word}");
    desk.write("task/reference.py", right);
    desk.write("task/examples/1.out", "Name: Ada\n");
    assert_refused(&desk.check("input()", &[]), "`card.txt` that it writes is not compared");

    desk.write("task/input.txt", "arguments: {1..9}\n{word}");
    desk.write("task/examples/1.args", "1");
    let check = |program: &str| desk.check(program, &["--tests", "20"]);
    assert_eq!(check(&right.replace("Name: ", "Who? ")).code, Some(0));
    assert_says(&check("input()").stdout, "card.txt");

    desk.write("task/input.txt", "{word}");
    desk.write("task/examples/1.args", "");
    assert_says(&check("input()").stdout, "card.txt");
}

#[test]
fn a_report_says_when_a_program_asks_again_or_its_prompt_is_not_seen() {
    let Some(desk) = Desk::empty() else { return };
    let right = std::fs::read_to_string(sample("stairs/reference.py")).unwrap();
    for (program, note) in [
        ("while True: input('Height: ')".into(), "asks for more input than this test has"),
        (format!("print('Stairs', 1 + 1)\n{right}"), "end it with `:` or `?`"),
    ] {
        desk.write("a.py", program);
        let flags = ["--tests", "40", "--no-locate"];
        let checked =
            desk.run(&[&["check", "a.py", "--exercise", &sample("stairs")], &flags[..]].concat());
        assert_says(&checked.stdout, note);
    }
}
