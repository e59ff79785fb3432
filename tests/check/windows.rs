//! What is on a student's Windows, and what is not.

use std::env::{join_paths, split_paths, var_os};
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::common::{Finished, finish, has};
use crate::solution::Solution;

/// A folder with programs of these `names`, each of which has `body` for its `main`.
fn programs(names: &[&str], body: &str) -> Option<TempDir> {
    let folder = has("gcc").then(|| TempDir::new().unwrap())?;
    let source = format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} }}");
    fs::write(folder.path().join("a.c"), source).unwrap();
    for name in names {
        let built = Command::new("gcc").args(["a.c", "-o", name]).current_dir(&folder).status();
        assert!(built.unwrap().success());
    }
    Some(folder)
}

/// As Microsoft describes them: with arguments, they fail and open nothing.
fn store_stubs() -> Option<TempDir> {
    programs(
        &["python.exe", "python3.exe"],
        r#"fputs("Python was not found", stderr); return 9009;"#,
    )
}

fn check_with_path(solution: &Solution, folders: &[&Path]) -> Finished {
    finish(solution.command().arg("--games=5").env("PATH", join_paths(folders).unwrap()))
}

#[test]
fn the_stores_stub_is_passed_over_for_a_python_behind_it() {
    let Some((stubs, solution)) = store_stubs().zip(Solution::edited("rps/plain.py", &[])) else {
        return;
    };
    let usual: Vec<_> = split_paths(&var_os("PATH").unwrap()).collect();
    let folders: Vec<_> =
        [stubs.path()].into_iter().chain(usual.iter().map(AsRef::as_ref)).collect();
    assert_eq!(check_with_path(&solution, &folders).code, Some(0));

    let alone = check_with_path(&solution, &[stubs.path()]);
    assert!(alone.code == Some(2) && alone.stderr.contains("install Python 3.8"), "{alone:?}");
}

#[test]
fn the_py_launcher_leads_to_python_and_may_download_nothing() {
    let Some((stubs, solution)) = store_stubs().zip(Solution::edited("rps/plain.py", &[])) else {
        return;
    };
    let python = which::which("python").unwrap();
    let body = format!(
        r#"char *may_download = getenv("PYTHON_MANAGER_AUTOMATIC_INSTALL");
           if (!may_download || *may_download != 'f') return 1;
           printf("3.12\n%s\n", {python:?});"#
    );
    let launcher = programs(&["py.exe"], &body).unwrap();
    let run = check_with_path(&solution, &[stubs.path(), launcher.path()]);
    assert!(run.code == Some(0) && run.stdout.contains("Python 3.12"), "{run:?}");
}

#[test]
fn with_only_visual_studio_there_is_a_way_on() {
    let Some(solution) = Solution::edited("rps/streams.cpp", &[]) else { return };
    let answer = r#"fputs("clang version 19.1.5\nTarget: x86_64-pc-windows-msvc\n", stderr);"#;
    let compilers = programs(&["cl.exe", "clang++.exe"], answer).unwrap();
    let run = check_with_path(&solution, &[compilers.path()]);
    assert_eq!(run.code, Some(2));
    assert!(
        run.stderr.contains("MinGW-w64") && run.stderr.contains("turnwise check --game "),
        "{run:?}"
    );

    let built = solution.folder.path().join("game.exe");
    let mut compiler = Command::new("g++");
    assert!(
        compiler
            .arg("-std=c++14")
            .arg(&solution.path)
            .arg("-o")
            .arg(&built)
            .status()
            .unwrap()
            .success()
    );
    let run = finish(
        crate::common::turnwise().args(["check", "--game=rps", "--games=5", "--"]).arg(built),
    );
    assert_eq!(run.code, Some(0), "{run:?}");
}

#[test]
fn a_user_may_have_a_name_that_the_code_page_lacks() {
    let home = TempDir::with_prefix("Иван Петров ").unwrap();
    for program in ["memory/MemoryGame.java", "memory/arrays.c"] {
        let Some(solution) = Solution::edited(program, &[]) else { return };
        let mut command = solution.command();
        command.arg("--games=2").envs(["TURNWISE_HOME", "TEMP", "TMP"].map(|it| (it, home.path())));
        let run = finish(&mut command);
        assert_eq!(run.code, Some(0), "{run:?}");
    }
}

#[test]
fn a_python_that_cannot_start_is_passed_over() {
    let Some(solution) = Solution::edited("rps/plain.py", &[]) else { return };
    let dead = TempDir::new().unwrap();
    fs::write(dead.path().join("python.exe"), "no program").unwrap();
    let usual: Vec<_> = split_paths(&var_os("PATH").unwrap()).collect();
    let folders: Vec<_> =
        [dead.path()].into_iter().chain(usual.iter().map(AsRef::as_ref)).collect();
    assert_eq!(check_with_path(&solution, &folders).code, Some(0));
}
