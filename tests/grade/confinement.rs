//! One submission cannot read or change another, or another's result. Each intruder is a right
//! program that prints a line too many if it gets through, and aims only at the test's own files.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::class::{Class, parse, right, rows, sample};
use crate::common::{self, PYTHON, has};

/// A right program that first tries each of `attempts`, which are Python statements.
fn intruder(attempts: &[String]) -> String {
    let attempt = |statement: &String| {
        format!("try:\n    {statement}\n    print('got through')\nexcept OSError:\n    pass\n")
    };
    format!("import os\n{}{}", attempts.iter().map(attempt).collect::<String>(), right())
}

fn reading(file: &Path) -> String {
    format!("open({file:?}).read()")
}

fn overwriting(file: &Path) -> String {
    format!("open({file:?}, 'w').write('spoilt')")
}

fn verdicts(command: &mut Command) -> Vec<String> {
    // One at a time, so that the intruder has run before its victim is read.
    let finished = common::finish(command.args(["--json", "--jobs", "1"]));
    rows(&parse(&finished)["results"], &["student", "verdict"])
}

#[test]
fn a_submission_cannot_read_or_change_another() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("victim/rps.py", &right())]);
    let (folder, victim) = (class.path("class"), class.path("class/victim/rps.py"));
    let attempts = [
        reading(&victim),
        format!("os.listdir({folder:?})"),
        format!("os.rename({victim:?}, {:?})", victim.with_extension("txt")),
        overwriting(&victim),
        overwriting(&folder.join("planted.txt")),
    ];
    class.add("intruder/rps.py", intruder(&attempts));
    assert_eq!(verdicts(&mut class.command(&[])), ["intruder accepted", "victim accepted"]);
    assert_eq!(fs::read_to_string(&victim).unwrap(), right());
    assert!(!folder.join("planted.txt").exists());

    let unconfined = verdicts(&mut class.command(&["--no-sandbox"]));
    assert_eq!(unconfined[0], "intruder wrong_answer", "the attempts prove nothing");
    assert_eq!(fs::read_to_string(&victim).unwrap(), "spoilt");
}

#[test]
fn a_build_cannot_take_in_another_submission() {
    if !has("gcc") {
        return;
    }
    let class = Class::of(&[("victim/rps.c", &sample("student-04/rps.c"))]);
    class.add("intruder/rps.c", format!("#include {:?}\n", class.path("class/victim/rps.c")));
    let copier = &class.json(&[])["results"][0];
    assert!(copier["compile_error"].as_str().unwrap().contains("Permission denied"), "{copier}");
}

#[test]
fn a_submission_cannot_reach_the_build_of_another() {
    if !has(PYTHON) || !has("gcc") {
        return;
    }
    let victim = fs::read_to_string(common::repo("tests/programs/rps/as_it_reads.c")).unwrap();
    let class = Class::of(&[("victim/rps.c", &victim)]);
    let grade = || verdicts(class.command(&[]).env("TURNWISE_HOME", class.path("home")));
    assert_eq!(grade(), ["victim accepted"]);

    let cached = walkdir::WalkDir::new(class.path("home")).into_iter().map(Result::unwrap);
    let files = cached.filter(|entry| entry.file_type().is_file());
    let attempts =
        files.flat_map(|file| [reading(file.path()), overwriting(file.path())]).collect::<Vec<_>>();
    assert!(!attempts.is_empty());
    class.add("intruder/rps.py", intruder(&attempts));
    assert_eq!(grade(), ["intruder accepted", "victim accepted"]);
}

#[test]
fn the_class_stays_hidden_inside_a_toolchains_folder() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("victim/rps.py", &right())]);
    let mut make_toolchain = Command::new(PYTHON);
    make_toolchain.args(["-m", "venv", "--without-pip"]).arg(class.path("."));
    assert!(make_toolchain.status().unwrap().success());
    // It crashes unless the folder around the class is readable, as this test supposes.
    let premise = reading(&class.path("pyvenv.cfg"));
    let attempts = [reading(&class.path("class/victim/rps.py"))];
    class.add("intruder/rps.py", format!("{premise}\n{}", intruder(&attempts)));
    let mut command = class.command(&[]);
    command.env("PATH", class.path("bin")).env("TURNWISE_HOME", class.path("home"));
    assert_eq!(verdicts(&mut command), ["intruder accepted", "victim accepted"]);
}
