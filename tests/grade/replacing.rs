//! What becomes of a file that is where a report should go.

use std::fs;

use crate::class::{Class, parse, rows, zip_of};
use crate::common;

const REPORTS: [&str; 4] = ["--gradebook", "--csv", "--html", "--junit"];

/// Checks that writing to `path` is refused, and that `input` stays as it is.
#[track_caller]
fn assert_refused(class: &Class, flags: &[&str], input: &str, reason: &str) {
    let before = fs::read(class.path(input)).ok();
    let finished = class.grade(flags);
    assert_eq!((finished.code, &*finished.stdout), (Some(2), ""), "{flags:?}");
    assert!(finished.stderr.contains(reason), "{flags:?}: {finished:?}");
    assert_eq!(fs::read(class.path(input)).ok(), before);
}

/// The backups that a run has told of.
fn backups(class: &Class, flags: &[&str]) -> Vec<String> {
    let told = class.grade(flags).stderr.replace('\\', "/");
    told.lines().filter_map(|line| Some(line.split_once(" is kept as ")?.1.into())).collect()
}

#[test]
fn the_download_and_the_submissions_are_refused() {
    let zipped = Class::zipped(&[("a/x.zip", "")]);
    for flag in REPORTS {
        assert_refused(&zipped, &[flag, "./class.zip"], "class.zip", "is work of the class");
    }
    let files = [("a/notes.csv", "1"), ("b.py", "2"), ("c_11_text.html", "3")];
    let class = Class::of(&files);
    class.add("download.zip", zip_of(&files));
    for path in
        ["class/a/notes.csv", "class/a/../b.py", "class/c_11_text.html", "class/download.zip"]
    {
        assert_refused(&class, &["--csv", path], path, "is work of the class");
    }
}

#[test]
fn the_exercise_is_refused_but_a_report_may_lie_beside_it() {
    let class = Class::of(&[("a/x.zip", "")]);
    common::finish(common::turnwise().arg("new").arg(class.path("task")));
    fs::write(class.path("handout.zip"), "a handout").unwrap();
    let calls = [
        ("task", "--csv", "task/reference.py"),
        ("task", "--html", "task/examples/1.out"),
        ("task", "--junit", "task/handout.json"),
        ("task", "--feedback", "task/mistakes"),
        ("handout.zip", "--gradebook", "handout.zip"),
    ];
    for (exercise, flag, path) in calls {
        assert_refused(&class, &["--exercise", exercise, flag, path], path, "part of the exercise");
    }
    if common::has(common::PYTHON) {
        fs::write(class.path("task/marks.csv"), "mine").unwrap();
        let flags = ["--exercise", "task", "--gradebook", "task/marks.csv"];
        assert_eq!(backups(&class, &flags), ["task/turnwise-backup/marks.csv"]);
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_refused_under_any_name() {
    use std::os::unix::fs::symlink;

    let class = Class::of(&[("a/game.py", "1")]);
    common::finish(common::turnwise().arg("new").arg(class.path("task")));
    for (name, input, reason) in
        [("a", "class/a/game.py", "of the class"), ("b", "task/input.txt", "of the exercise")]
    {
        let [soft, hard, page] = [".soft", ".hard", "/a.html"].map(|end| format!("{name}{end}"));
        fs::create_dir(class.path(name)).unwrap();
        symlink(class.path(input), class.path(&soft)).unwrap();
        symlink(class.path(input), class.path(&page)).unwrap();
        fs::hard_link(class.path(input), class.path(&hard)).unwrap();
        for flags in [["--csv", &soft], ["--csv", &hard], ["--feedback", name]] {
            assert_refused(&class, &[&["--exercise", "task"], &flags[..]].concat(), input, reason);
        }
    }
}

#[test]
fn every_other_file_is_kept_and_no_backup_is_replaced() {
    for flag in REPORTS {
        let class = Class::of(&[("a/x.zip", "")]);
        let kept = ["turnwise-backup/old.txt", "turnwise-backup/old-2.txt"];
        for path in kept {
            fs::write(class.path("old.txt"), path).unwrap();
            assert_eq!(backups(&class, &[flag, "old.txt", "--json"]), [path]);
        }
        assert_eq!(kept.map(|path| class.read(path)), kept);
    }
}

#[test]
fn only_edited_reports_are_kept_and_none_becomes_a_student() {
    let class = Class::of(&[("a/x.zip", "")]);
    let flags = ["--feedback", "class/pages", "--gradebook", "class/marks", "--json"];
    class.grade(&flags);
    class.add("b/x.zip", "");
    assert_eq!(backups(&class, &flags), [""; 0]);
    assert!(class.read("class/marks").contains("\nb,"));

    class.add("marks", "my marks");
    class.add("pages/b.html", "my page");
    let kept = ["class/turnwise-backup/marks", "class/pages/turnwise-backup/b.html"];
    assert_eq!(backups(&class, &flags), kept);
    let again = class.grade(&flags);
    assert!(!again.stderr.contains("kept"), "{again:?}");
    assert_eq!(rows(&parse(&again)["not_judged"], &["student"]), ["a", "b"]);
    assert_eq!(rows(&parse(&again)["no_program"], &["student"]), [""; 0]);
    assert_eq!(kept.map(|path| class.read(path)), ["my marks", "my page"]);
}

#[test]
fn the_same_command_works_again_without_the_cache() {
    let class = Class::of(&[("a/x.zip", "")]);
    let mut command = class.command(&["--feedback", "class/pages", "--csv", "class/scores.csv"]);
    let [first, second] =
        ["one", "two"].map(|home| common::finish(command.env("TURNWISE_HOME", class.path(home))));
    assert_eq!(first, second);
}

#[test]
fn a_file_that_cannot_be_backed_up_is_not_replaced() {
    let class = Class::of(&[("a/x.zip", "")]);
    fs::write(class.path("turnwise-backup"), "a file where the folder should be").unwrap();
    fs::write(class.path("marks.csv"), "mine").unwrap();
    let finished = class.grade(&["--gradebook", "marks.csv"]);
    assert!(finished.stderr.contains("cannot keep the old file"), "{finished:?}");
    assert_eq!(class.read("marks.csv"), "mine");
}
