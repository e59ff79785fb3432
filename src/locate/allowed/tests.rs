use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::*;
use crate::language::FILE_BREAK;
use crate::toolchain::parse;

/// What is not allowed in the files, or `?` for code that cannot be read.
fn refused_in(files: &[(&str, &str)]) -> Option<String> {
    let language = Language::of_path(Path::new(files[0].0)).unwrap();
    let tree = Tree::joined(files.iter().map(|it| parse(language, it.1)).collect(), FILE_BREAK);
    let file = |&(name, text): &(&str, &str)| SourceFile { name: name.into(), text: text.into() };
    let files: Vec<SourceFile> = files.iter().map(file).collect();
    first_not_allowed(language, &tree, &files).map(|it| it.name.unwrap_or("?".into()))
}

/// Each row has code, which stands for the `@` of `frame`, and what is not allowed in it.
#[track_caller]
fn assert_rows(name: &str, frame: &str, rows: &[(&str, &str)]) {
    let found = |&(code, expected): &(&str, &str)| {
        let found = refused_in(&[(name, &frame.replace('@', code))]).unwrap_or_default();
        (found != expected).then(|| format!("{code}: `{found}`, not `{expected}`"))
    };
    let wrong: Vec<String> = rows.iter().filter_map(found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_right_programs_of_the_tests_are_allowed() {
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs");
    for game in ["memory", "rps", "typing"] {
        for entry in WalkDir::new(programs.join(game)).min_depth(1) {
            let path = entry.unwrap().into_path();
            let file = (path.to_str().unwrap(), &*fs::read_to_string(&path).unwrap());
            assert_eq!(refused_in(&[file]), None, "{}", file.0);
        }
    }
}

#[test]
fn python() {
    let rows = [
        ("a, *b = open(0).read().split()\nb.remove(a)", ""),
        ("from math import *\nimport sys as s\nprint(f'{sqrt(2):.2f}', file=s.stderr)", ""),
        ("class A:\n def __init__(self, n=1): self.open = n\nprint(A().open, 'os.remove')", ""),
        ("def f(text):\n open = 0\n return [open + x for x in text]", ""),
        ("try: pass\nexcept ValueError as error: print(error)", ""),
        ("import re\nre.compile('a')", ""),
        ("import os", "os"),
        ("import math, os.path as p", "os"),
        ("from shutil import copy", "shutil"),
        ("from sys import modules\nmodules = 1", "modules"),
        ("import sys\nmodules = 1\nsys.modules", "modules"),
        ("import random\nrandom._os.remove('a')", "_os"),
        ("import io\nio.open('a', 'w')", "open"),
        ("open(1)", "open"),
        ("n = 0\nopen(n)", "open"),
        ("open(0 or 'a', 'w')", "open"),
        ("f = open", "open"),
        ("open('a', 'w')\nopen = 1", "open"),
        ("def f(open): pass\nopen('a', 'w')", "open"),
        ("class A:\n def open(self): open('a', 'w')", "open"),
        ("print(f'{eval(input())}')", "eval"),
        ("__import__('os')", "__import__"),
        ("().__class__", "__class__"),
        ("getattr(print, 'a')", "getattr"),
        ("(x for x in []).gi_frame", "gi_frame"),
        ("print(1))", "?"),
    ];
    assert_rows("a.py", "@\n", &rows);
}

#[test]
fn javascript() {
    let rows = [
        ("const fs = require('node:fs'); fs.readFileSync('/dev/stdin', 'utf8').split(/a/g)", ""),
        ("import { readFileSync } from 'fs'; readFileSync(0)", ""),
        ("import * as lines from 'readline'; lines.createInterface({ input: process.stdin })", ""),
        ("function process(a) { total = a.length; return { total, b: 1 }.b }\nprocess([])", ""),
        ("class A { constructor(n) { this.n = n } }\nmodule.exports = () => new A(1).n", ""),
        ("require('fs').readFileSync(1)", "require"),
        ("require('fs').readFileSync('/dev/stdin ')", "require"),
        ("const fs = require('fs'); fs.readFileSync(0 + 'a')", "fs"),
        ("const fs = require('fs'); fs['unlinkSync']('a')", "fs"),
        ("const fs = require('fs'), other = fs", "fs"),
        ("const { readFileSync } = require('fs'); ['a'].map(readFileSync)", "readFileSync"),
        ("const { rmSync } = require('fs')", "require"),
        ("require('child_process')", "require"),
        ("require('read' + 'line')", "require"),
        ("require('./host.cjs')", "require"),
        ("import 'net'", "net"),
        ("export * from 'fs'", "fs"),
        ("import('readline')", "import"),
        ("process.kill(1)", "process"),
        ("function f(process) {}\nprocess.kill(1)", "process"),
        ("`${eval('1')}`", "eval"),
        ("class A { constructor() {} }\nA.constructor('1')", "constructor"),
        ("[]['constructor']", "constructor"),
        ("const { constructor } = []", "constructor"),
        ("fetch('a'); fetch = 1", "fetch"),
    ];
    assert_rows("a.js", "@\n", &rows);
}

#[test]
fn java() {
    let rows = [
        ("PrintWriter out = new PrintWriter(System.out); out.println(\"File\");", ""),
        ("java.util.List.of(1).forEach(n -> System.out.println(n));", ""),
        ("new PrintWriter(\"a\");", "PrintWriter"),
        ("new PrintWriter(System.out + \"\");", "PrintWriter"),
        ("List.of(\"a\").forEach(PrintStream::new);", "PrintStream"),
        ("new File(\"a\").delete();", "File"),
        ("new Scanner(java.nio.file.Path.of(\"a\"));", "nio"),
        ("Runtime.getRuntime();", "Runtime"),
        ("int load; System.load(\"a\");", "load"),
        ("A.class.getClassLoader();", "getClassLoader"),
        ("} native void g(); {", "native"),
        ("// \\u000a new File(\"a\");\n", "\\u000a"),
    ];
    assert_rows("A.java", "import java.io.*; class A { void f() { @ } }", &rows);
    assert_rows("A.java", "@ class A {}", &[("import static java.nio.file.Files.*;", "nio")]);
}

#[test]
fn csharp() {
    let rows = [
        ("var reader = new StreamReader(Console.OpenStandardInput());", ""),
        ("List<int> a = new(2); var b = a.Select(x => new { Twice = 2 * x }).First().Twice;", ""),
        ("#region Delete files\nint.TryParse($\"{1:F2}\", out int n);\n#endregion", ""),
        ("new StreamWriter(\"a\");", "StreamWriter"),
        ("StreamWriter writer = new(\"a\");", "new"),
        ("File.Copy(\"a\", \"b\");\nclass A { int File { get; set; } }", "File"),
        ("using F = System.IO.File;", "File"),
        ("using static System.IO.Directory;", "Directory"),
        ("Console.Write($\"{System.Diagnostics.Process.Start(\"a\")}\");", "Diagnostics"),
        ("\"\".GetType().GetMethod(\"a\");", "GetMethod"),
        ("class A { [DllImport(\"c\")] static extern int system(string a); }", "DllImport"),
    ];
    assert_rows("a.cs", "using System.IO;\n@\n", &rows);
}

#[test]
fn c_and_cpp() {
    let rows = [
        ("#define MAX(a, b) ((a) > (b) ? (a) : 1.f) // system\nint f(int); int f(int n) {}", ""),
        ("struct n { int open; }; int f(struct n *p) { int remove = p->open; return remove; }", ""),
        ("int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"a\", \"w\", stdout);\n#endif\n}", ""),
        ("int main() { fopen(\"a\", \"w\"); }", "fopen"),
        ("int main() { { int remove; } remove(\"a\"); }", "remove"),
        ("int symlink(const char *, const char *);", "symlink"),
        ("int main() { int (symlink)(const char *, const char *); }", "symlink"),
        ("extern char **environ;", "environ"),
        ("int main() { struct utimbuf *a; }", "utimbuf"),
        ("#define CLEAR system(\"del a\")", "system"),
        ("#define JOIN(a, b) a##b", "##"),
        ("#undef ONLINE_JUDGE", "undef"),
        ("#include \"/home/a.h\"", "include"),
        ("int main() { __asm__(\"syscall\"); }", "__asm__"),
    ];
    for name in ["a.c", "a.cpp"] {
        assert_rows(name, "#include <stdio.h>\n@\n", &rows);
    }
    let rows = [
        (
            "int main() { int n; vector<vector<int>> w(n, vector<int>(n)); vector<int> v(n); v.erase(remove(v.begin(), v.end(), 1)); }",
            "",
        ),
        ("struct A { int n; void f(); }; void A::f() { for (auto &x : {n}) cout << x; }", ""),
        ("int main() { ofstream out(\"a\"); }", "ofstream"),
        ("void remove(int) {} int main() { remove(\"a\"); }", "remove"),
        ("int main() { int system; std::system(\"a\"); }", "system"),
        ("using namespace std::filesystem;", "filesystem"),
    ];
    assert_rows("a.cpp", "using namespace std;\n@\n", &rows);
}

#[test]
fn rust() {
    let rows = [
        ("use std::io::{self, Read}; let path = i64::MAX; std::process::exit(0);", ""),
        ("println!(\"{:?}\", [1].iter().map(|n| n + 1).collect::<Vec<_>>());", ""),
        ("std::fs::write(\"a\", \"\");", "fs"),
        ("use std::{fs as io};", "fs"),
        ("use std::process; process::Command::new(\"a\");", "process"),
        ("println!(\"{:?}\", std::net::TcpStream::connect(\"a\"));", "net"),
        ("include!(\"a\");", "include"),
        ("extern \"C\" { fn system(); }", "extern"),
        ("macro_rules! m { () => { extern \"C\" {} } }", "extern"),
        ("#[path = \"a\"] mod a;", "path"),
    ];
    assert_rows("a.rs", "fn main() { @ }", &rows);
}

#[test]
fn every_file_counts_and_only_the_programs_own_may_be_loaded() {
    let main = ("a.py", "from logic import rules\nrules.play()");
    assert_eq!(refused_in(&[main, ("logic/rules.py", "def play(): pass")]), None);
    assert_eq!(refused_in(&[main, ("logic/rules.py", "def play(): import os")]).unwrap(), "os");
    assert_eq!(refused_in(&[main]).unwrap(), "logic");
    assert_eq!(refused_in(&[("glob.py", "import glob")]).unwrap(), "glob");

    let main = ("a.js", "require('./lib/rules'); require('./signs.json')");
    let signs = ("signs.json", r#"{"rock": 0, "paper": 5}"#);
    assert_eq!(refused_in(&[main, ("lib/rules.js", ""), signs]), None);
    assert_eq!(refused_in(&[main, ("lib/rules.js", "eval('')"), signs]).unwrap(), "eval");
}
