//! Zip files that are built to do harm. Each costs only its own student a verdict.

use std::fs;
use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::class::{Class, parse, right, rows, zip_of};
use crate::common::{self, PYTHON, has};

/// Grades `hostile` as student `a`'s work, beside student `b`, who must be accepted.
fn grade_beside_a_good_student(hostile: Vec<u8>) -> (Class, Value) {
    let class = Class::zipped(&[("a/work.zip", hostile), ("b/game.py", right().into())]);
    let mut command = class.command(&["--json", "--jobs=1"]);
    fs::create_dir(class.path("scratch")).unwrap();
    command.env("TMPDIR", class.path("scratch"));
    let json = parse(&common::finish(&mut capped(command)));
    assert!(
        rows(&json["results"], &["student", "verdict"]).contains(&"b accepted".into()),
        "{json}"
    );
    (class, json)
}

/// With 400 MB of memory, 30 s of processor time and no file over 64 MB, where Linux can cap them.
fn capped(command: std::process::Command) -> std::process::Command {
    if !cfg!(target_os = "linux") || !has("prlimit") {
        return command;
    }
    let mut capped = std::process::Command::new("prlimit");
    capped.args(["--data=400000000:", "--cpu=30:", "--fsize=64000000:"]);
    capped.arg(command.get_program()).args(command.get_args());
    capped.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    capped.current_dir(command.get_current_dir().unwrap());
    capped
}

fn assert_not_judged(hostile: Vec<u8>, reason: &str) {
    if !has(PYTHON) {
        return;
    }
    let (_, json) = grade_beside_a_good_student(hostile);
    let not_judged = rows(&json["not_judged"], &["student", "message"]);
    let is_told = |row: &String| row.starts_with("a ") && row.contains(reason);
    assert!(!not_judged.is_empty() && not_judged.iter().all(is_told), "{not_judged:?}");
    assert_eq!(rows(&json["results"], &["student"]), ["b"]);
}

/// `count` files of a mebibyte of blank lines each, which are packed only once.
fn blank_files(count: usize, ending: &str) -> Vec<u8> {
    let mut one =
        zip::ZipArchive::new(Cursor::new(zip_of(&[("a", vec![b'\n'; 1 << 20])]))).unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..count {
        zip.raw_copy_file_rename(one.by_index(0).unwrap(), format!("{number}.{ending}")).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Overwrites a field in the first file's own header and in the list of files.
fn with_field(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let list = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for start in [offset, list + offset + 2] {
        zip[start..start + value.len()].copy_from_slice(value);
    }
    zip
}

const FLAGS: usize = 6;
const METHOD: usize = 8;
const UNPACKED_SIZE: usize = 22;

#[test]
fn too_much_when_unpacked() {
    assert_not_judged(blank_files(900, "bin"), "unpacks to more than 256 MiB");
    assert_not_judged(blank_files(200, "py"), "more than 16 MiB of source code");
    let claims_gigabytes = with_field(blank_files(1, "py"), UNPACKED_SIZE, &[0, 0, 0, 0xf0]);
    assert_not_judged(claims_gigabytes, "unpacks to more than 256 MiB");
}

#[test]
fn the_limits_hold_for_all_of_a_students_zip_files_together() {
    let part = blank_files(200, "bin");
    assert_not_judged(zip_of(&[("1.zip", &part), ("2.zip", &part)]), "more than 256 MiB");
}

#[test]
fn a_file_that_is_larger_than_it_claims() {
    for ending in ["py", "zip"] {
        let liar = with_field(blank_files(1, ending), UNPACKED_SIZE, &[9, 0, 0, 0]);
        assert_not_judged(liar, &format!("work.zip/0.{ending}: it "));
    }
}

#[test]
fn too_many_files() {
    let empty_files = |count: usize, name_length: usize| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for number in 0..count {
            zip.start_file(format!("{number:0name_length$}.py"), stored).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    assert_not_judged(empty_files(1001, 4), "more than 1000 files");
    assert_not_judged(empty_files(10_000, 900), "it lists too many files");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn too_many_programs() {
    let files = |text: fn(usize) -> String| {
        (0..900).map(|n| (format!("m{n}.py"), text(n))).collect::<Vec<_>>()
    };
    let zip = |files: &[(String, String)]| {
        zip_of(&files.iter().map(|(name, text)| (name.as_str(), text)).collect::<Vec<_>>())
    };
    let chain = files(|number| format!("import m{}", number + 1));
    assert_not_judged(zip(&chain), "more than 100 programs");

    let mut shared = files(|_| "import big".into());
    shared.push(("big.py".into(), "#".repeat(1 << 20)));
    assert_not_judged(zip(&shared), "more than 100 programs");

    let mut year = files(|number| format!("print({number})"));
    assert_not_judged(zip(&year), "more than 100 programs");
    year.push(("exam.py".into(), right()));
    if has(PYTHON) {
        let (_, json) = grade_beside_a_good_student(zip(&year));
        assert_eq!(rows(&json["results"], &["student", "score"]), ["a 100", "b 100"]);
    }
}

#[test]
fn nested_too_deep() {
    let nested = |depth| {
        (1..depth).fold(zip_of(&[("game.py", right())]), |zip, _| zip_of(&[("x.zip", zip)]))
    };
    assert_not_judged(nested(4), "zip files more than 3 deep");
    if has(PYTHON) {
        let (_, json) = grade_beside_a_good_student(nested(3));
        assert_eq!(rows(&json["results"], &["path"])[0], "a/work.zip/x.zip/x.zip/game.py");
    }
}

#[test]
fn locked_damaged_or_packed_in_an_unknown_way() {
    let zip = zip_of(&[("game.py", right())]);
    assert_not_judged(with_field(zip.clone(), FLAGS, &[1]), "locked with a password");
    assert_not_judged(with_field(zip.clone(), METHOD, &[14]), "compression method not supported");
    assert_not_judged(zip[..zip.len() / 2].to_vec(), "it is damaged");
}

#[test]
fn no_name_or_link_leads_out() {
    if !has(PYTHON) {
        return;
    }
    let outside = tempfile::tempdir().unwrap();
    let absolute = outside.path().join("absolute.py").to_string_lossy().into_owned();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.add_symlink("link", outside.path().to_string_lossy(), options).unwrap();
    for name in ["../up.py", r"x\..\..\..\up.py", &absolute, "C:/drive.py", "link/game.py"] {
        zip.start_file(name, options).unwrap();
        zip.write_all(right().as_bytes()).unwrap();
    }
    let (class, json) = grade_beside_a_good_student(zip.finish().unwrap().into_inner());
    assert_eq!(rows(&json["results"], &["path"]), ["a/work.zip/link/game.py", "b/game.py"]);
    assert_eq!(
        rows(&json["passed_over"], &["reason"]),
        ["unsafe_name", "unsafe_name", "unsafe_name", "unsafe_name", "link"]
    );
    let count = |folder| fs::read_dir(folder).unwrap().count();
    assert_eq!(
        [outside.path().into(), class.path("scratch"), class.path(".")].map(count),
        [0, 0, 2]
    );
}

#[test]
fn libraries_in_a_project_count_as_one_file() {
    if !has(PYTHON) {
        return;
    }
    let names = (0..1500).map(|number| format!("env/lib/{number}.py")).collect::<Vec<_>>();
    let mut files = names.iter().map(|name| (name.as_str(), String::new())).collect::<Vec<_>>();
    files.extend([("env/pyvenv.cfg", String::new()), ("game.py", right())]);
    let (_, json) = grade_beside_a_good_student(zip_of(&files));
    assert_eq!(rows(&json["results"], &["student", "score"]), ["a 100", "b 100"]);
    assert_eq!(rows(&json["passed_over"], &["reason", "path"]), ["build_output a/work.zip/env/"]);
}
