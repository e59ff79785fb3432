//! Which files a program takes, in folders as students leave them.

use super::*;

type Folder<'a> = &'a [(&'a str, &'a str)];

fn write(files: Folder) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The other files of the program that starts in the first.
fn taken(files: Folder) -> Vec<String> {
    let program = open(&write(files).path().join(files[0].0)).unwrap();
    program.source.files.into_iter().skip(1).map(|file| file.name).collect()
}

fn programs(files: Folder) -> Vec<String> {
    let mut all = candidates(write(files).path()).unwrap();
    all.retain(|candidate| candidate.can_start);
    all.iter().map(|it| it.path.file_name().unwrap().to_string_lossy().into()).collect()
}

#[test]
fn python_takes_a_neighbour_for_a_library_only_if_it_has_what_is_used() {
    let game =
        "import math, secrets, random\nfrom queue import *\nmath.floor(random.choice(Line()))";
    let files = [
        ("week/game.py", game),
        ("week/math.py", "def floor(): pass"),
        ("week/random.py", "choice = input()"),
        ("week/queue.py", "class Line: pass"),
        ("secrets.py", "input()"),
    ];
    assert_eq!(taken(&files), ["queue.py"]);
}

#[test]
fn python_takes_what_a_package_lists() {
    let files = [
        ("a.py", "from p import *"),
        ("p/__init__.py", "__all__ = ['b']"),
        ("p/b.py", ""),
        ("p/c.py", ""),
    ];
    assert_eq!(taken(&files), ["p/__init__.py", "p/b.py"]);
}

#[test]
fn what_cannot_be_put_together_gets_no_verdict() {
    let cases: [(Folder, &str); 2] = [
        (&[("main.rs", "use game::rules; fn main() {}"), ("lib.rs", "")], "it needs Cargo"),
        (&[("a.js", "import b from './b.js'; function f(x) {}"), ("b.js", "")], "Use `require`"),
    ];
    for (files, reason) in cases {
        let error = open(&write(files).path().join(files[0].0)).err().unwrap();
        assert!(error.to_string().contains(reason), "{error}");
    }
    assert!(taken(&[("main.rs", "use std::io; fn main() {}"), ("lib.rs", "")]).is_empty());
}

#[test]
fn a_test_does_not_hide_the_program_that_it_tests() {
    let game = ("game.py", "import unittest\ninput()");
    assert_eq!(programs(&[game, ("check.py", "import unittest, game")]), ["game.py"]);
    assert_eq!(programs(&[game, ("test_game.py", "import game")]), ["game.py", "test_game.py"]);
    assert_eq!(programs(&[game, ("main.py", "import game")]), ["main.py"]);
}

#[test]
fn cpp_tells_methods_of_one_name_apart() {
    let files = [
        ("main.cpp", "#include \"all.h\"\nint main() {}"),
        (
            "all.h",
            "struct A { void reset(); }; namespace n { template <class T> class B { void reset(); }; }",
        ),
        ("a.cpp", "void A::reset() {}"),
        ("other.cpp", "void C::reset() {}"),
        ("src/b.cpp", "template <class T> void n::B<T>::reset() {}"),
    ];
    assert_eq!(taken(&files), ["all.h", "a.cpp", "src/b.cpp"]);
}

#[test]
fn c_takes_what_is_called_but_no_old_copy_and_no_other_exercise() {
    let files = [
        ("main.c", "#include <game.h>\nint main() { f(); g(); }"),
        ("include/game.h", ""),
        ("another.c", "void f() {}\nint main() {}"),
        ("rules - Copy.c", "void f() {}"),
        ("rules.c", "void f() {}"),
        ("tested.c", "void g() {}\n#ifdef TEST\nint main() {}\n#endif\n"),
    ];
    assert_eq!(taken(&files), ["include/game.h", "rules.c", "tested.c"]);
}

#[test]
fn a_project_of_visual_studio_says_which_sources_count() {
    let project =
        r#"<Project><ClCompile Include="main.cpp"/><ClCompile Include="new.cpp"/></Project>"#;
    let files = [
        ("main.cpp", "#include \"pch.h\"\n#include \"stdafx.h\"\nvoid f(); int main() {}"),
        ("pch.h", "#include <iostream>"),
        ("stdafx.h", "#include <tchar.h>"),
        ("game.vcxproj", project),
        ("a.cpp", "void f() {}"),
        ("new.cpp", "void f() {}"),
    ];
    assert_eq!(taken(&files), ["pch.h", "new.cpp"]);
}

#[test]
fn a_solution_whose_project_is_damaged_says_so() {
    let folder = write(&[("a.sln", r#""gone.csproj" "a.csproj""#), ("a.csproj", "<Project")]);
    let error = candidates(&folder.path().join("a.sln")).err().unwrap().to_string();
    assert!(error.contains("a.csproj: it is not valid XML"), "{error}");
}

#[test]
fn java_takes_a_class_with_a_main_only_if_something_of_it_is_used() {
    let with_main = |name| format!("class {name} {{ public static void main(String[] a) {{}} }}");
    let files = [
        ("Main.java", "class Main extends Base { List x = new Game(a.b.Rules.f()); }"),
        ("Base.java", &with_main("Base")),
        ("Game.java", &with_main("Game")),
        ("List.java", &with_main("List")),
        ("a/b/Rules.java", "package a.b; public class Rules {}"),
    ];
    assert_eq!(taken(&files), ["a/b/Rules.java", "Base.java", "Game.java"]);
}

#[test]
fn csharp_takes_the_rest_of_its_program_but_no_homemade_linq_and_no_backup() {
    let files = [
        ("Program.cs", "using Game; Play(new Rules().Select(1));"),
        ("Backup/Rules.cs", "namespace Game { class Rules {} }"),
        ("Homework.cs", "static class H { public static void Select(this Rules r, int n) {} }"),
        ("Logic/Rules.cs", "namespace Game { class Rules {} }"),
        ("More.cs", "partial class Program { static void Play(int n) {} }"),
    ];
    assert_eq!(taken(&files), ["Logic/Rules.cs", "More.cs"]);
}

#[test]
fn a_file_with_a_syntax_error_is_taken_so_that_its_own_error_shows() {
    let cases: [Folder; 3] = [
        &[
            ("M.java", "class M { int x = R.f(); }"),
            ("R.java", "class R\n static int f() { return 1; } }"),
        ],
        &[
            ("M.cs", "using G; R.F();"),
            ("R.cs", "namespace G;\nclass R\n public static void F() { } }"),
        ],
        &[
            ("m.cpp", "#include \"r.h\""),
            ("r.h", "struct R { int f(); };"),
            ("r.cpp", "int R::f()\n if (1) return 1; }"),
        ],
    ];
    for files in cases {
        assert_eq!(taken(files).last().map(String::as_str), Some(files[files.len() - 1].0));
    }
}

/// The programs that the first file is a helper of.
fn users(files: Folder) -> Vec<String> {
    let folder = write(files);
    let users = users_of(&folder.path().join(files[0].0));
    let name =
        |it: &Candidate| it.path.strip_prefix(&folder).unwrap().to_string_lossy().into_owned();
    users.iter().map(|user| name(user).replace('\\', "/")).collect()
}

#[test]
fn a_helper_leads_to_the_program_that_uses_it() {
    let java =
        "package app; import model.Board; class Main { public static void main(String[] a) {} }";
    let package = ("Cargo.toml", "[package]\nname = 'game'");
    let cases: [Folder; 8] = [
        &[
            ("src/model/Board.java", "package model; public class Board {}"),
            ("src/app/Main.java", java),
        ],
        &[("Rules.cs", "class Rules {}"), ("Program.cs", "new Rules();")],
        &[("include/a.h", ""), ("src/main.c", "#include \"a.h\"\nint main() {}")],
        &[("a.c", "void f() {}"), ("other.c", "int main() {}"), ("main.c", "int main() { f(); }")],
        &[
            ("src/a.rs", ""),
            ("src/lib.rs", "mod a;"),
            package,
            ("src/main.rs", "fn main() { game::f() }"),
        ],
        &[
            ("lib/a.py", "'Doc'\nN = 1\ndef f(): input()"),
            ("lib/b.py", "from . import a"),
            ("main.py", "import lib.b\nprint()"),
        ],
        &[
            ("lib/a.js", "exports.f = (a) => 1; exports.g = (a) => 2"),
            ("index.js", "require('./lib/a')"),
        ],
        &[("a.js", "module.exports = (a) => 1"), ("memory.js", "require('./a')")],
    ];
    for files in cases {
        assert_eq!(users(files), [files[files.len() - 1].0]);
    }
}

#[test]
fn a_solution_is_no_helper_of_what_tries_it_out() {
    let cases: [Folder; 3] = [
        &[("a.py", "print(input())"), ("memory.py", "import a\nprint()")],
        &[
            ("a.js", "function f(l) { g() }\nfunction g() {}\nmodule.exports = { f, g }"),
            ("run.js", "require('./a')"),
        ],
        &[("a.py", "def f(): pass"), ("test_a.py", "import a\na.f()")],
    ];
    for files in cases {
        assert!(users(files).is_empty(), "{files:?}");
    }
}

#[test]
fn a_program_that_needs_cargo_is_told_the_commands() {
    let main = r#"use my_game::f; fn main() { f(": Won at round", ": Lost at round") }"#;
    let renamed = "[[bin]]\nname = 'play'\npath = 'src/main.rs'";
    for (start, more, name) in [
        ("src/main.rs", "", "my-game"),
        ("src/main.rs", renamed, "play"),
        ("src/bin/b.rs", "", "b"),
    ] {
        let manifest = format!("[package]\nname = 'my-game'\n{more}");
        let folder = write(&[(start, main), ("src/lib.rs", ""), ("Cargo.toml", &manifest)]);
        let error = open(&folder.path().join(start)).err().unwrap().to_string();
        let commands = format!("  cargo build\n  turnwise check --game rps -- target/debug/{name}");
        assert!(error.ends_with(&commands), "{error}");
    }
}

#[test]
fn what_cmake_generates_is_no_program() {
    let main = "int main() {}";
    let files = [("main.c", main), ("cmake-build-debug/a.c", main), ("debug/CMakeFiles/b.c", main)];
    assert_eq!(programs(&files), ["main.c"]);
}
