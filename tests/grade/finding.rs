//! What counts as a submission, whose it is, and what is said of all the rest.

use crate::class::{BROKEN, Class, right, rows, sample};
use crate::common::{self, PYTHON, has};

#[test]
fn a_download_is_sorted_into_programs_and_things_passed_over() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[
        ("Student One_17_assignsubmission_file_/01. задача.py", &right()),
        ("Student One_17_assignsubmission_file_/._01. задача.py", BROKEN),
        ("Student Two_18_assignsubmission_file_/work.RAR", ""),
        ("__MACOSX/game.py", BROKEN),
        (".git/hook.py", BROKEN),
        ("loose-rps.py", &right()),
        ("marks.txt", ""),
        ("project/Properties/AssemblyInfo.cs", ""),
        ("project/bin/game.py", BROKEN),
        ("project/env/pyvenv.cfg", ""),
        ("project/node_modules/left/index.js", ""),
        ("project/obj/Debug/Game.cs", ""),
        ("project/src/bin/game.py", &right()),
    ]);
    let json = class.json(&[]);
    assert_eq!(
        rows(&json["results"], &["student", "path", "score"]),
        [
            "loose loose-rps.py 100",
            "project project/src/bin/game.py 100",
            "Student One_17 Student One_17_assignsubmission_file_/01. задача.py 100",
        ]
    );
    assert_eq!(rows(&json["no_program"], &["student"]), ["Student Two_18"]);
    assert_eq!(
        rows(&json["passed_over"], &["reason", "path"]),
        [
            "archive Student Two_18_assignsubmission_file_/work.RAR",
            "unknown_language marks.txt",
            "build_output project/Properties/AssemblyInfo.cs",
            "build_output project/bin/",
            "build_output project/env/",
            "build_output project/node_modules/",
            "build_output project/obj/",
            "hidden .git/",
            "hidden Student One_17_assignsubmission_file_/._01. задача.py",
            "hidden __MACOSX/",
        ]
    );
}

#[test]
fn a_helper_is_passed_over_only_beside_a_solution() {
    if !has(PYTHON) {
        return;
    }
    let helper = "def double(n):\n    return 2 * n\n";
    let class =
        Class::of(&[("a/game.py", &right()), ("a/tools.py", helper), ("b/tools.py", helper)]);
    let json = class.json(&[]);
    assert_eq!(rows(&json["results"], &["path"]), ["a/game.py"]);
    assert_eq!(rows(&json["passed_over"], &["reason", "path"]), ["helper a/tools.py"]);
    assert_eq!(rows(&json["not_judged"], &["path"]), ["b/tools.py"]);
}

#[test]
fn naming_the_game_passes_over_a_students_other_games() {
    if !has(PYTHON) {
        return;
    }
    let other_game = sample("student-01/memory.py");
    let class = Class::of(&[("a/1.py", &other_game), ("a/2.py", &right()), ("b/1.py", "(")]);
    let json = class.json(&["--game", "rps"]);
    assert_eq!(
        rows(&json["results"], &["path", "game", "score"]),
        ["a/2.py rps 100", "b/1.py rps 0"]
    );
    assert_eq!(rows(&json["passed_over"], &["reason", "path"]), ["other_game a/1.py"]);
}

#[cfg(target_os = "linux")]
#[test]
fn links_pipes_and_names_that_are_not_text_do_no_harm() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    if !has(PYTHON) || !has("mkfifo") {
        return;
    }
    let class = Class::of(&[("a/game.py", &right())]);
    let folder = class.path("class");
    symlink("a/game.py", folder.join("copy.py")).unwrap();
    symlink("..", folder.join("a/loop")).unwrap();
    symlink("nowhere", folder.join("dangling.py")).unwrap();
    let made = std::process::Command::new("mkfifo").arg(folder.join("pipe.py")).status();
    assert!(made.unwrap().success());
    std::fs::write(folder.join(std::ffi::OsStr::from_bytes(b"\xc8\xe2.py")), right()).unwrap();
    let json = class.json(&[]);
    assert_eq!(rows(&json["results"], &["path", "score"]), [r"\xc8\xe2.py 100", "a/game.py 100"]);
    assert_eq!(
        rows(&json["passed_over"], &["reason", "path"]),
        ["link a/loop", "link copy.py", "link dangling.py", "special_file pipe.py"]
    );
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one() {
    // Nested beyond the longest path that the system takes, which stops even root.
    let class = Class::of(&[("a/game.py", BROKEN)]);
    let (top, spare) = (class.path("class/a"), class.path("spare"));
    for _ in 0..25 {
        std::fs::create_dir(&spare).unwrap();
        std::fs::rename(&top, spare.join("x".repeat(200))).unwrap();
        std::fs::rename(&spare, &top).unwrap();
    }
    let json = class.json(&[]);
    assert_eq!(rows(&json["not_judged"], &["student"]), ["a"]);
    assert!(rows(&json["no_program"], &["student"]).is_empty());
}

#[test]
fn a_folder_without_programs_is_a_fault_that_lists_what_is_there() {
    let class = Class::of(&[]);
    let empty = class.grade(&[]);
    assert_eq!((empty.code, &*empty.stderr), (Some(2), "error: no program was found in class\n"));

    class.add("download.7z", "");
    let packed = class.grade(&["--csv", "scores.csv"]);
    assert_eq!((packed.code, &*packed.stdout), (Some(2), ""));
    assert!(packed.stderr.contains("unpacked to be judged:\n    download.7z"), "{packed:?}");
    assert!(!class.path("scores.csv").exists());
}

#[test]
fn what_holds_no_class_is_refused() {
    let class = Class::of(&[("a.py", ""), ("a.rar", ""), ("a.zip", "")]);
    let calls = [
        ("a.py", "is not a folder or a zip file"),
        ("a.rar", "unpack it and grade the folder"),
        ("a.zip", "it is damaged"),
        ("missing", "cannot read"),
    ];
    for (name, message) in calls {
        let path = class.path("class").join(name);
        let finished = common::finish(common::turnwise().args(["grade", "--no-sandbox"]).arg(path));
        assert_eq!(finished.code, Some(2));
        assert!(finished.stderr.contains(message), "{finished:?}");
    }
}

#[test]
fn a_class_of_one_student_is_pointed_out() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("week 1/a.py", BROKEN), ("week 1/b.py", BROKEN)]);
    let warning = class.grade(&[]).stderr;
    assert!(warning.contains("week 1 holds the class, grade that instead"), "{warning}");
}
