//! `turnwise export`: what each format holds, and how it treats what is already at the path.
//! The real judges' view of the packages is the job of `.ci/judges`.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, read_to_string};
use std::path::Path;

use common::{Finished, example, feed, finish, turnwise};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

const FORMATS: [&str; 5] = ["icpc", "icpc-2025", "oj", "softuni", "zerojudge"];

type Tree = BTreeMap<String, Vec<u8>>;

/// Runs `turnwise export` in `folder` with `GAME FORMAT PATH [OPTION]...`.
fn export(folder: &TempDir, call: &str) -> Finished {
    let words: Vec<&str> = call.split(' ').collect();
    let args = ["export", words[0], "--format", words[1], "--out"];
    finish(turnwise().current_dir(folder).args(args).args(&words[2..]))
}

/// A new folder after an export into it.
fn exported(call: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let finished = export(&folder, call);
    assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""), "{call}");
    folder
}

/// Every file and folder under `root`. A folder's name ends with `/`.
fn tree(root: impl AsRef<Path>) -> Tree {
    let entries = walkdir::WalkDir::new(&root).min_depth(1).into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        match entry.file_type().is_dir() {
            true => (name + "/", Vec::new()),
            false => (name, fs::read(entry.path()).unwrap()),
        }
    };
    entries.map(read).collect()
}

fn unzip(bytes: &[u8]) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let indexes = 0..zip.len();
    let read = |index| {
        let file = zip.by_index(index).unwrap();
        assert_eq!(file.last_modified(), Some(zip::DateTime::DEFAULT));
        (String::from_utf8(file.name_raw().into()).unwrap(), read_to_string(file).unwrap())
    };
    indexes.map(read).collect()
}

/// Checks that the call exits with 2 and changes nothing.
#[track_caller]
fn assert_refused(folder: &TempDir, call: &str, reason: &str) {
    let before = tree(folder);
    let finished = export(folder, call);
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(2), ""), "{call}");
    assert!(finished.stderr.contains(reason), "{call}: {}", finished.stderr);
    assert!(tree(folder) == before, "{call} changed something");
}

#[test]
fn the_seed_decides_the_bytes() {
    for format in FORMATS {
        let [first, again, other] =
            [7, 7, 8].map(|seed| tree(exported(&format!("rps {format} out --seed {seed}"))));
        assert!(first == again, "{format}");
        assert!(first != other, "{format}");
    }
}

#[test]
fn softuni_holds_the_examples_and_right_answers() {
    let files = unzip(&tree(exported("memory softuni tests.zip"))["tests.zip"]);
    assert_eq!(files["test.000.003.in.txt"], example("memory-3.in"));
    assert_eq!(files["test.000.003.out.txt"], example("memory-3.out"));
    let secrets = files.len() / 2 - 3;
    assert!((10..=97).contains(&secrets));
    for number in 1..=secrets {
        let run = feed(&["run", "memory", "--strict"], &files[&format!("test.{number:03}.in.txt")]);
        assert_eq!(run.code, Some(0));
        assert_eq!(run.stdout, files[&format!("test.{number:03}.out.txt")]);
    }
}

#[test]
fn zerojudge_keeps_to_the_importers_rules() {
    for game in ["memory", "rps"] {
        let file = &tree(exported(&format!("{game} zerojudge a.zjson")))["a.zjson"];
        let problem: Value = serde_json::from_slice(file).unwrap();
        let list = |key: &str| problem[key].as_array().unwrap();
        for key in ["testinfiles", "testoutfiles", "timelimits", "scores"] {
            assert_eq!(problem["testfilelength"], list(key).len(), "{key}");
        }
        let numbers = |key| list(key).iter().map(|value| value.as_u64().unwrap());
        assert_eq!(numbers("scores").sum::<u64>(), 100);
        assert!(numbers("timelimits").sum::<u64>() <= 40);
        assert!(numbers("scores").chain(numbers("timelimits")).all(|number| number > 0));
        assert!(list("problemimages").is_empty());
        assert_eq!(problem["sampleinput"], example(&format!("{game}-1.in")));
        assert_eq!(list("testoutfiles")[0], example(&format!("{game}-1.out")));
        assert!(problem["theoutput"].as_str().unwrap().contains("<code>"));
    }
}

#[test]
fn an_icpc_zip_holds_what_the_folder_does() {
    let folder = tree(exported("rps icpc rps").path().join("rps"));
    let zip = unzip(&tree(exported("rps icpc rps.zip"))["rps.zip"]);
    assert_eq!(zip.len() + 1, folder.keys().filter(|name| !name.ends_with('/')).count());
    assert!(zip.iter().all(|(name, text)| folder[name] == text.as_bytes()));
}

#[test]
fn domjudge_finds_a_statement_and_a_time_limit() {
    for (game, seconds) in [("rps", 3), ("typing", 15)] {
        let zip = unzip(&tree(exported(&format!("{game} icpc a.zip")))["a.zip"]);
        assert_eq!(zip["domjudge-problem.ini"], format!("timelimit = {seconds}\n"));
        let page = &zip["problem_statement/problem.html"];
        assert!(page.contains("<h2>Input</h2>") && page.contains("<pre><code>"), "{page}");
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let folder = tempdir().unwrap();
    assert_refused(&folder, "typing softuni out", "cannot hold an interactive game");
    assert_refused(&folder, "typing zerojudge out", "these can: icpc, icpc-2025, oj");
    assert_refused(&folder, "rps icpc new/Week-3", "try `week3`");
    assert_refused(&folder, "rps icpc-2025 my_rps.zip", "try `myrps.zip`");
}

#[test]
fn an_export_is_replaced_only_by_force() {
    for format in FORMATS {
        let folder = exported(&format!("rps {format} out"));
        assert_refused(&folder, &format!("rps {format} out --seed 1"), "--force");
        let finished = export(&folder, &format!("rps {format} out --seed 1 --force"));
        assert_eq!((finished.code, finished.stderr.as_str()), (Some(0), ""));
        assert!(tree(folder) == tree(exported(&format!("rps {format} out --seed 1"))), "{format}");
    }
}

#[test]
fn force_removes_an_earlier_exports_files_and_no_others() {
    let (folder, fresh) = (exported("rps icpc out"), exported("rps oj out"));
    for root in [&folder, &fresh] {
        fs::create_dir_all(root.path().join("out/submissions")).unwrap();
        fs::write(root.path().join("out/submissions/mine.py"), "mine").unwrap();
    }
    assert_eq!(export(&folder, "rps oj out --force").code, Some(0));
    assert!(tree(folder) == tree(fresh));
}

#[test]
fn a_folder_of_other_work_loses_nothing() {
    let folder = tempdir().unwrap();
    let own_test = folder.path().join("test/secret-002.in");
    fs::create_dir(folder.path().join("test")).unwrap();
    fs::write(&own_test, "mine").unwrap();
    assert_refused(&folder, "rps oj .", "is not empty");
    assert_refused(&folder, "rps oj . --force", "secret-002.in is in the way");
    assert_refused(&folder, "rps softuni . --force", "is not a file");
    assert_refused(&folder, "rps oj test/secret-002.in --force", "is not a folder");

    fs::rename(own_test, folder.path().join("test/mine.in")).unwrap();
    let finished = export(&folder, "rps oj . --force");
    assert!(finished.stderr.contains("holds other files"), "{finished:?}");
    assert_eq!(tree(&folder)["test/mine.in"], b"mine");
    assert_eq!(tree(&folder)["test/sample-001.in"], example("rps-1.in").as_bytes());
}

#[test]
fn an_empty_folder_needs_no_force() {
    assert!(tree(exported("rps oj .")) == tree(exported("rps oj a/b").path().join("a/b")));
}

#[test]
fn a_file_that_is_no_export_is_backed_up() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    assert_refused(&folder, "rps zerojudge notes", "already exists");
    let finished = export(&folder, "rps zerojudge notes --force");
    let told = finished.stderr.replace('\\', "/");
    assert_eq!(told, "warning: the old notes is kept as turnwise-backup/notes\n");
    assert_eq!(tree(&folder)["turnwise-backup/notes"], b"mine");
}

#[test]
fn the_edited_files_of_an_earlier_export_are_backed_up() {
    let folder = exported("rps oj out");
    fs::write(folder.path().join("out/test/secret-002.in"), "mine").unwrap();
    let told = export(&folder, "rps oj out --seed 1 --force").stderr.replace('\\', "/");
    let kept = "out/turnwise-backup/test/secret-002.in";
    assert_eq!(told, format!("warning: the old out/test/secret-002.in is kept as {kept}\n"));
    assert_eq!(export(&folder, "rps oj out --seed 2 --force").stderr, "");
    assert_eq!(tree(&folder)[kept], b"mine");
}

#[test]
fn an_export_never_changes_its_own_exercise() {
    let folder = tempdir().unwrap();
    finish(turnwise().current_dir(&folder).args(["new", "task"]));
    for rest in [
        "zerojudge task/reference.py",
        "softuni task/examples/1.in",
        "oj task/tests",
        "oj task",
        "turnwise task/examples/..",
    ] {
        let call = format!("--exercise=task {rest} --force");
        assert_refused(&folder, &call, "is the exercise or a part of it");
    }
}

#[test]
fn a_failure_half_way_puts_everything_back() {
    let folder = exported("rps oj out");
    // A file where the package needs a folder, which sorts after those that it can write.
    fs::write(folder.path().join("out/submissions"), "mine").unwrap();
    assert_refused(&folder, "rps icpc out --force", "cannot write the export");
}

#[test]
fn the_list_of_files_cannot_reach_outside_its_folder() {
    let folder = exported("rps oj out");
    let (list, outside) = (folder.path().join("out/turnwise-export.txt"), folder.path().join("a"));
    fs::write(&outside, "mine").unwrap();
    let listed = fs::read_to_string(&list).unwrap();
    fs::write(list, format!("{listed}../a\n{}\n", outside.display())).unwrap();
    assert_eq!(export(&folder, "rps oj out --force").code, Some(0));
    assert!(outside.exists());
}
