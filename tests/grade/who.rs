//! No student is merged or dropped: each gets a row, or the grading stops.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::class::{BROKEN, Class, rows, zip_of};
use crate::common::{PYTHON, has};

/// A class with a program at each path, as a folder and as a zip file.
fn both_forms(paths: &[&str]) -> [Class; 2] {
    let files: Vec<_> = paths.iter().map(|&path| (path, BROKEN)).collect();
    [Class::of(&files), Class::zipped(&files)]
}

/// The name and id in each row of the gradebook.
fn students(class: &Class) -> Vec<String> {
    let finished = class.grade(&["--gradebook", "marks.csv"]);
    assert!(class.path("marks.csv").exists(), "{finished:?}");
    let student = |row: &str| row.split(',').take(2).collect::<String>();
    class.read("marks.csv").lines().skip(1).map(student).collect()
}

#[track_caller]
fn assert_stops(class: &Class, reason: &str) {
    let finished = class.grade(&["--gradebook", "marks.csv"]);
    assert_eq!((finished.code, &*finished.stdout), (Some(2), ""), "{reason}");
    assert!(finished.stderr.contains(reason), "{finished:?}");
    assert!(!class.path("marks.csv").exists());
}

#[test]
fn a_student_may_have_the_name_of_a_build_folder() {
    if !has(PYTHON) {
        return;
    }
    let paths = ["a/x.py", "a/bin/y.py", "bin/x.py", "bin/out/y.py", "out/x.docx", "target/x.py"];
    let tools = ["obj/X.class", "venv/x.py", "build/CMakeCache.txt", "build/a/x.c"];
    for class in both_forms(&[&paths[..], &tools].concat()) {
        assert_eq!(students(&class), ["a", "bin", "out", "target"]);
        let json = class.json(&[]);
        assert_eq!(rows(&json["results"], &["path"]), ["a/x.py", "bin/x.py", "target/x.py"]);
    }
    for paths in [["dist/a/x.py", "dist/bin/x.py"], ["a/x.py", "bin/x.py"]] {
        assert_eq!(students(&both_forms(&paths)[1]), ["a", "bin"]);
    }
}

#[test]
fn a_program_beside_a_build_tools_mark_is_judged() {
    if !has(PYTHON) {
        return;
    }
    let paths = [
        "a/src/x.py",
        "a/pyvenv.cfg",
        "a/lib/site-packages/y.py",
        "b/c/x.py",
        "b/c/CMakeCache.txt",
    ];
    for class in both_forms(&paths) {
        assert_eq!(rows(&class.json(&[])["results"], &["path"]), ["a/src/x.py", "b/c/x.py"]);
    }
}

#[test]
fn a_name_in_moodle_may_start_with_a_dot() {
    let paths =
        [". One_1", "._. One_1", "Two_2"].map(|it| format!("{it}_assignsubmission_file/x.zip"));
    for class in both_forms(&paths.each_ref().map(String::as_str)) {
        assert_eq!(students(&class), [". One1", "Two2"]);
    }
}

#[test]
fn files_that_may_be_from_several_students_stop_the_grading() {
    let calls: [(&[&str], &str); 7] = [
        (
            &["hw - Student One.py", "hw - Student One(1).py"],
            "One(1).py and hw - Student One.py may",
        ),
        (&["a - Student One.py", "b - Student One.py", "a - Student Two.py"], "One.py may be from"),
        (&["main.py", "main(1).py", "main (2).py"], "main (2).py, main(1).py and main.py may be"),
        (&["main.py", "main.py.txt", "a.py"], "main.py and main.py.txt may be"),
        (&["lab_1_17_one.py", "lab_1_18_two.py"], "one.py and lab_1_18_two.py may be"),
        (&["week 1/a/x.py", "week 1/b/x.py", "task.pdf"], "week 1/ would be one student with 2"),
        (&["7a/a/x.py", "7a/b/x.py", "7b/c/x.py", "7b/d/x.py"], "7b/ would be one student with 2"),
    ];
    for (paths, reason) in calls.into_iter().filter(|_| has(PYTHON)) {
        both_forms(paths).iter().for_each(|class| assert_stops(class, reason));
    }
}

#[test]
fn names_that_are_clear_do_not_stop_it() {
    let calls: [(&[&str], &[&str]); 6] = [
        // As the message advises.
        (&["One/hw - One.py", "One/hw - One(1).py", "hw - Two.py"], &["One", "Two"]),
        (&["One (1).py", "One (2).py"], &["One (1)", "One (2)"]),
        (&["t1 - One.py", "t2 - One.py", "t1 - Two.py", "t2 - Two.py"], &["One", "Two"]),
        (&["a/t1/x.py", "a/t2/x.py", "b/t1/x.py", "b/t2/x.py"], &["a", "b"]),
        (&["a/2026-10-01-10/x.py", "a/2026-10-01-11/x.py", "b.7z"], &["a", "b"]),
        (&["One/x.py", "one/x.py"], &["One", "one"]),
    ];
    for (paths, names) in calls.into_iter().filter(|_| has(PYTHON)) {
        let files: Vec<_> = paths.iter().map(|&path| (path, BROKEN)).collect();
        assert_eq!(students(&Class::zipped(&files)), names);
    }
}

#[test]
fn two_names_that_look_the_same_stop_the_grading() {
    let [folder, zip] = both_forms(&["Zo\u{eb}/x.7z", "Zoe\u{308}/x.7z"]);
    assert_stops(&zip, "Zoë/ is there twice");
    if cfg!(target_os = "linux") {
        assert_stops(&folder, "Zoë/ is there twice");
    }

    // The library writes no name twice, so one is changed afterwards.
    let mut twice = zip_of(&[("one/x.7z", "1"), ("two/x.7z", "2")]);
    while let Some(at) = twice.windows(4).position(|bytes| bytes == b"two/") {
        twice[at..at + 3].copy_from_slice(b"one");
    }
    fs::write(zip.path("class.zip"), twice).unwrap();
    assert_stops(&zip, "several files with the same name");
}

#[test]
fn a_download_inside_the_class_is_not_one_student() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[
        ("7a/One_1_assignsubmission_file/x.py", BROKEN),
        ("7a/Two_2_assignsubmission_file/x.py", BROKEN),
    ]);
    class.add("7b.zip", zip_of(&[("three_13_501_x.py", BROKEN), ("four_14_502_x.py", BROKEN)]));
    assert_stops(&class, "7a/ holds the work of 2 students; grade it by itself\n  7b.zip holds");
}

#[test]
fn a_zip_file_that_is_cut_short_is_not_read_as_one_inside_it() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["a/work.zip", "b/work.zip"] {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(&zip_of(&[("x.zip", ""), ("y.zip", "")])).unwrap();
    }
    let whole = zip.finish().unwrap().into_inner();
    let class = Class::zipped(&[("a.zip", &whole[..whole.len() / 2])]);
    assert!(rows(&class.json(&[])["not_judged"], &["message"])[0].contains("cut short"));
    for length in [40, whole.len() / 2, whole.len() - 30] {
        fs::write(class.path("class.zip"), &whole[..length]).unwrap();
        assert_stops(&class, "it is damaged or cut short");
    }
    // One that unpacks itself starts with a program.
    fs::write(class.path("class.zip"), [b"#!/bin/sh\n", &whole[..]].concat()).unwrap();
    assert_eq!(students(&class), ["a", "b"]);
}
