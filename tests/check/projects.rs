//! Programs in several files, and finding the program in a folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::common::{Finished, PYTHON, finish, has, repo, turnwise};
use crate::solution::{source, warnings};

/// A student's folder, in which `check` is run.
pub struct Project(TempDir);

impl Project {
    /// A copy of one in `tests/programs/projects`.
    pub fn copy_of(name: &str) -> Self {
        let project = Self::of(&[]);
        let from = repo("tests/programs/projects").join(name);
        for entry in WalkDir::new(&from).into_iter().map(Result::unwrap) {
            if let Ok(text) = fs::read_to_string(entry.path()) {
                project.add(entry.path().strip_prefix(&from).unwrap(), &text);
            }
        }
        project
    }

    fn of(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        for (path, text) in files {
            project.add(path, text);
        }
        project
    }

    fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    fn add(&self, path: impl AsRef<Path>, text: &str) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{path} lacks {old:?}");
        self.add(path, &text.replace(old, new));
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = turnwise();
        command.current_dir(self.0.path()).args(["check", "--games", "40"]).args(args);
        command
    }

    fn check(&self, args: &[&str]) -> Finished {
        finish(&mut self.command(args))
    }

    fn json(&self, args: &[&str]) -> Value {
        let run = finish(self.command(args).arg("--json"));
        serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
    }
}

/// The program is found among broken neighbours. Then a slip is made at `line` of its last file,
/// which the cache must not hide and the search must find.
fn is_checked_and_searched(name: &str, tool: &str, broken: &str, files: &[&str], line: usize) {
    if !has(tool) {
        return;
    }
    let project = Project::copy_of(name);
    project.add(broken, "class Other { int main( {");
    let report = project.json(&[]);
    assert_eq!(
        (&report["verdict"], &report["files"]),
        (&json!("accepted"), &json!(files)),
        "{report}"
    );
    assert!(warnings(&report).contains(&"several-files"), "{report}");

    let (folder, rules) = (Path::new(broken).parent().unwrap(), files[files.len() - 1]);
    project.edit(folder.join(rules).to_str().unwrap(), "i > 1", "i > 2");
    let report = project.json(&["--reveal"]);
    let found = &report["locations"][0];
    assert_eq!(
        [&found["evidence"], &found["file"], &found["line"], &report["repaired_files"][0]["file"]],
        [&json!("repair"), &json!(rules), &json!(line), &json!(rules)],
        "{report}"
    );
}

macro_rules! projects {
    ($($name:ident: $tool:expr, $broken:expr, $files:expr, $line:expr;)*) => {$(
        #[test]
        fn $name() {
            is_checked_and_searched(stringify!($name), $tool, $broken, &$files, $line);
        }
    )*};
}

projects! {
    python: PYTHON, "other.py", ["game.py", "logic/rules.py"], 5;
    javascript: "node", "other.js", ["game.js", "lib/rules.js"], 4;
    java: "javac", "game/Other.java", ["Main.java", "logic/Rules.java"], 9;
    csharp: "dotnet", "Game/Other.cs", ["Program.cs", "Logic/Rules.cs"], 9;
    c: "gcc", "other.c", ["main.c", "include/rules.h", "rules.c"], 6;
    cpp: "g++", "other.cpp", ["main.cpp", "Rules.h", "Rules.cpp"], 4;
    rust: "rustc", "src/other.rs", ["main.rs", "rules.rs"], 4;
}

#[test]
fn a_solution_or_a_project_of_visual_studio_is_read_but_not_built() {
    if !has("dotnet") {
        return;
    }
    let project = Project::copy_of("csharp");
    project.add("Game/obj/Debug/Game.AssemblyInfo.cs", "broken");
    let with_a_main = "class Rules\n{\n    static void Main() {}";
    project.edit("Game/Logic/Rules.cs", "class Rules\n{", with_a_main);
    let as_a_method = "namespace Exam.First;\nclass Start { static void Main() {\nint sign =";
    project.edit("Game/Program.cs", "int sign =", as_a_method);
    project.edit("Game/Program.cs", "{rounds}\");", "{rounds}\"); } }");
    for path in ["Exam.sln", "Game/Game.csproj", "Game", "Game/Program.cs"] {
        assert_eq!(project.json(&[path])["verdict"], "accepted", "{path}");
    }
}

#[test]
fn a_crash_and_a_compile_error_name_their_own_file() {
    if !has(PYTHON) {
        return;
    }
    let project = Project::copy_of("python");
    project.edit("logic/rules.py", "return BEATEN_BY[", "return BEATEN[");
    let report = project.json(&["--no-locate"]);
    let crash = &report["failures"][0]["crash"];
    assert_eq!([&crash["file"], &crash["line"]], [&json!("logic/rules.py"), &json!(6)], "{report}");

    project.edit("logic/rules.py", "int:", "int");
    let run = project.check(&[]);
    assert!(
        run.stdout.contains("Does not compile") && run.stdout.contains("logic/rules.py"),
        "{run:?}"
    );
    assert!(!run.stdout.contains("turnwise-source"), "{run:?}");
}

#[test]
fn several_programs_are_listed_until_one_is_left() {
    if !has(PYTHON) {
        return;
    }
    let project = Project::of(&[
        ("a.py", &source("rps/plain.py", &[])),
        ("week 2/b.py", &source("memory/plain.py", &[])),
        ("hello.py", "print('Hello')"),
    ]);
    let run = project.check(&[]);
    assert_eq!((run.code, &*run.stdout), (Some(2), ""));
    insta::assert_snapshot!(run.stderr.replace('\\', "/").replace('"', "'"), @r"
    error: this folder holds 3 programs. Name the one to check:
      a.py  (rps)
      'week 2/b.py'  (memory)
      hello.py
    ");
    assert_eq!(project.json(&["--game", "rps"])["verdict"], "accepted");
    assert_eq!(project.json(&["week 2"])["game"], "memory");
}

#[test]
fn a_folder_without_a_program_says_so() {
    let run = Project::of(&[("notes.txt", ""), ("bin/game.py", "")]).check(&[]);
    assert_eq!(run.code, Some(2));
    assert!(run.stderr.contains("no program was found in this folder"), "{run:?}");
}

#[test]
fn another_exercise_under_the_name_of_a_library_is_not_imported() {
    if !has(PYTHON) {
        return;
    }
    let game = format!("from typing import List\n{}", source("rps/plain.py", &[]));
    let project = Project::of(&[("game.py", &game), ("typing.py", "print(input())")]);
    let report = project.json(&["game.py"]);
    assert_eq!((&report["verdict"], warnings(&report)), (&json!("accepted"), vec![]), "{report}");
}

#[test]
fn a_program_that_builds_alone_is_not_broken_by_a_neighbour() {
    if !has("gcc") || !has("javac") {
        return;
    }
    let c = format!("int leftover(int);\n{}", source("rps/as_it_reads.c", &[]));
    let project = Project::of(&[
        ("game.c", &c),
        ("old.c", "int leftover(int n) { return missing; }"),
        ("MemoryGame.java", &source("memory/MemoryGame.java", &[])),
        ("Math.java", "package exam.retake; class Math { int max; }"),
    ]);
    for file in ["game.c", "MemoryGame.java"] {
        let report = project.json(&[file]);
        assert_eq!(
            (&report["verdict"], warnings(&report)),
            (&json!("accepted"), vec![]),
            "{report}"
        );
    }
}

#[test]
fn python_imports_from_a_folder_that_the_program_adds_to_its_path() {
    if !has(PYTHON) {
        return;
    }
    let project = Project::copy_of("python");
    project.edit("game.py", "from logic import", "import sys\nsys.path.append('logic')\nimport");
    assert_eq!(project.json(&[])["verdict"], "accepted");
}

#[test]
fn a_notebook_runs_from_top_to_bottom_and_its_lines_are_those_of_its_cells() {
    if !has(PYTHON) {
        return;
    }
    let program = source("rps/plain.py", &[("i >= 2", "i > 2")]);
    let (first, second) = program.split_once("\n\n").unwrap();
    let notebook = json!({ "cells": [
        { "cell_type": "markdown", "source": "# My game" },
        { "cell_type": "code", "source": ["%matplotlib inline\n", first] },
        { "cell_type": "code", "source": second },
    ]});
    let report = Project::of(&[("game.ipynb", &notebook.to_string())]).json(&[]);
    let found = &report["locations"][0];
    assert_eq!(
        [&found["file"], &found["line"]],
        [&json!("game.ipynb, code cell 2"), &json!(5)],
        "{report}"
    );
    assert!(warnings(&report).contains(&"notebook"), "{report}");

    let run = Project::of(&[("game.ipynb", "{")]).check(&[]);
    assert!(run.code == Some(2) && run.stderr.contains("it is not a notebook"), "{run:?}");
}

#[test]
fn a_notebook_saved_as_json_is_checked_and_graded() {
    if !has(PYTHON) {
        return;
    }
    let setup = "try:\n    import math\nexcept ImportError:\n    !pip install math";
    let program = source("rps/plain.py", &[("rounds = int(", "%time rounds = int(")]);
    let cells = [setup, &program].map(|code| json!({ "cell_type": "code", "source": code }));
    let project = Project::of(&[("class/Ana.ipynb.json", &json!({ "cells": cells }).to_string())]);
    for path in ["class", "class/Ana.ipynb.json"] {
        let report = project.json(&[path]);
        assert_eq!(report["verdict"], "accepted", "{report}");
    }
    let flags = ["--game=rps", "--games=20", "--no-sandbox", "--json"];
    let run = finish(turnwise().arg("grade").arg(project.path("class")).args(flags));
    assert!(run.stdout.contains("\"Ana\"") && run.stdout.contains("\"accepted\""), "{run:?}");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_broken_module_matters_only_if_it_is_loaded() {
    for (tool, program, slip, [name, helper], [never, later, always]) in [
        (
            PYTHON,
            "rps/plain.py",
            ("i >= 2", "i > 2"),
            ["game.py", "old.py"],
            ["def unused():\n    import old\n", "if True:\n    import old\n", "import old\n"],
        ),
        (
            "node",
            "rps/whole_input.js",
            ("last + 1", "last + 2"),
            ["game.js", "old.js"],
            [
                "if (false) require('./old');\n",
                "if (true) require('./old');\n",
                "require('./old');\n",
            ],
        ),
    ] {
        if !has(tool) {
            continue;
        }
        let report = |start: &str, edits: &[(&str, &str)], flag: &str| {
            let text = start.to_owned() + &source(program, edits);
            let project = Project::of(&[(name, &text), (helper, "x = = 1\n")]);
            project.json(&[name, "--game=rps", flag])
        };
        assert_eq!(report(never, &[], "--no-locate")["verdict"], "accepted", "{name}");
        assert_eq!(report(always, &[], "--no-locate")["verdict"], "compile_error", "{name}");
        let crash = report(later, &[], "--no-locate")["failures"][0]["crash"].to_string();
        assert!(crash.contains("SyntaxError"), "{crash}");
        if cfg!(target_os = "linux") {
            let report = report(never, &[slip], "--reveal");
            assert_eq!(report["locations"][0]["evidence"], "repair", "{report}");
        }
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_usings_of_a_project_are_added_and_removed() {
    if !has("dotnet") {
        return;
    }
    let items = r#"<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
        <Using Include="System.Text;System.Timers" />
        <Using Include="System.Console" Static="True" />
        <Using Include="Game.Rules"><Alias>R</Alias></Using>
        <Using Remove="System.Threading" />
    </ItemGroup></Project>"#;
    // `Timer` is in two namespaces, and `List` in an implicit one that stays.
    let program = "List<Timer> none = new(); Write(new StringBuilder(R.Word));";
    let project = Project::of(&[
        ("Game.csproj", items),
        ("Program.cs", program),
        ("Rules.cs", r#"namespace Game { class Rules { public const string Word = "five"; } }"#),
        ("game.txt", "0\n1\n0\n"),
    ]);
    let mut command = turnwise();
    let flags = ["check", "--game=rps", "--input=game.txt", "--no-locate", "--fresh", "--json"];
    let run = finish(command.current_dir(project.path("")).args(flags).arg("Program.cs"));
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(report["failures"][0]["actual"], "five", "{report}");
    assert_eq!(report["files"], json!(["Program.cs", "Game.csproj", "Rules.cs"]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_kept_although_an_optimiser_drops_its_calls() {
    let body = r#"int main() { int *none = 0; *none = 1; return twice(1); }"#;
    for (start, files) in [
        ("#include \"rules.h\"", json!(["main.c", "rules.h", "rules.c"])),
        ("int twice(int);", json!(["main.c", "rules.c"])),
    ] {
        let project = Project::of(&[
            ("main.c", &format!("{start}\n{body}")),
            ("rules.h", "int twice(int);"),
            ("rules.c", "int twice(int n) { return 2 * n; }"),
        ]);
        let report = project.json(&["--game", "rps", "--no-locate"]);
        let line = &report["failures"][0]["crash"]["line"];
        assert_eq!([&report["files"], line], [&files, &json!(2)], "{report}");
    }
}

#[test]
fn a_helper_or_a_build_file_leads_to_its_program() {
    if !has(PYTHON) {
        return;
    }
    let project = Project::copy_of("python");
    project.add("pyproject.toml", "");
    for (path, notice) in [
        ("logic/rules.py", "Checking game.py, which uses logic/rules.py\n"),
        ("pyproject.toml", "Checking game.py\n"),
    ] {
        let run = project.check(&[path]);
        assert_eq!((run.code, &*run.stderr), (Some(0), notice), "{run:?}");
    }
}

#[test]
fn a_helper_of_several_programs_lists_them() {
    let main = "int main() { f(); }";
    let run = Project::of(&[("f.c", "void f() {}"), ("a.c", main), ("b.c", main)]).check(&["f.c"]);
    let error = "error: f.c is a part of 2 programs. Name the one to check:\n  a.c\n  b.c\n";
    assert_eq!((run.code, &*run.stderr), (Some(2), error));
}

#[test]
fn a_name_without_its_ending_gets_a_suggestion() {
    let run = Project::of(&[("3.game.py", ""), ("3.game.in", "")]).check(&["3.game"]);
    let error = "error: cannot read 3.game: there is no such file. Did you mean 3.game.py?\n";
    assert_eq!((run.code, &*run.stderr), (Some(2), error));
}

#[test]
fn the_cache_holds_no_program() {
    let project = Project::of(&[("home/cache/builds/1/files/solution.py", "input()")]);
    let run = finish(project.command(&[]).env("TURNWISE_HOME", "home"));
    assert!(run.stderr.contains("no program was found"), "{run:?}");
}
