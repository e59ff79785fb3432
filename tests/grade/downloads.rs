//! A zip file from each learning platform, graded as it comes.

use std::fs;

use crate::class::{BROKEN, Class, right, rows, sample, wrong, zip_of};
use crate::common::{self, PYTHON, has};

/// A program in two files.
fn project() -> [String; 2] {
    let read = |path| fs::read_to_string(common::repo("tests/programs/projects/python").join(path));
    let game = read("game.py").unwrap().replace("from logic import", "import");
    [game, read("logic/rules.py").unwrap()]
}

/// As a text box in a browser keeps it.
fn as_online_text(program: &str) -> String {
    let escaped = program.replace('&', "&amp;").replace('<', "&lt;").replace("  ", "&nbsp; ");
    let lines: String = escaped.lines().map(|line| format!("<p>{line}<br></p>")).collect();
    format!("<!DOCTYPE html><html><body>{lines}</body></html>")
}

/// The rows of the gradebook, without its headings.
fn gradebook(class: &Class) -> String {
    class.grade(&["--gradebook", "marks.csv"]);
    class.read("marks.csv").trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

#[test]
fn moodle() {
    if !has(PYTHON) {
        return;
    }
    let [game, rules] = project();
    let packed = zip_of(&[("проект/game.py", &game), ("проект/rules.py", &rules)]);
    let class = Class::zipped(&[
        ("Student A_11_assignsubmission_file_/game.py", right().into_bytes()),
        ("Student A_12_assignsubmission_file_/game.py.txt", wrong().into()),
        ("Ученик Б_13_assignsubmission_file_/работа.zip", packed),
        (
            "Student C_14_assignsubmission_onlinetext_/onlinetext.html",
            as_online_text(&right()).into(),
        ),
        ("Student D_15_assignsubmission_onlinetext_/onlinetext.html", "<p>I was ill.</p>".into()),
        (
            "Student E_16_assignsubmission_onlinetext_/onlinetext.html",
            as_online_text(BROKEN).into(),
        ),
        ("Student F_17_assignsubmission_file_/game.rar", "Rar!".into()),
        ("Student G_18_assignsubmission_file_/game.docx", "PK".into()),
        ("Student H_19_assignsubmission_file_/game.zip", "PK".into()),
    ]);
    insta::assert_snapshot!(gradebook(&class), @r#"
    name,id,rps,note
    Student A,11,100,
    Student A,12,85,rps: 15 off for a logic mistake: `Won` and `Lost` are swapped.
    Student C,14,100,
    Student D,15,,No program: the online text shows no program in a known language.
    Student E,16,,"Not judged (onlinetext.py): the online text does not compile as Python. The text box may have changed its indentation or quotes, or it holds more than the program, so ask for the file."
    Student F,17,,"No program: only zip files are opened, so game.rar must be unpacked first."
    Student G,18,,No program: no file has the ending of a program in a known language: game.docx.
    Student H,19,,"Not judged (game.zip): cannot open game.zip: it is damaged, or is no zip file."
    Ученик Б,13,100,
    "#);
    assert_eq!(
        rows(&class.json(&[])["results"], &["student", "name", "id", "path"])[3],
        "Ученик Б_13 Ученик Б 13 Ученик Б_13_assignsubmission_file_/работа.zip/проект/game.py"
    );
}

#[test]
fn canvas() {
    if !has(PYTHON) {
        return;
    }
    let [game, rules] = project();
    let class = Class::zipped(&[
        ("studenta_101_9001_game-1.py", game.clone()),
        ("studenta_101_9002_rules-1.py", rules),
        ("studenta_101_9003_memory.py", sample("student-01/memory.py")),
        ("studenta_101_9004_notes.pdf", String::new()),
        ("studentb_LATE_102_9005_rps.py", wrong()),
        // Another student's file is not there for this one.
        ("studentc_103_9006_game.py", game),
        ("studentd_104_text.html", as_online_text(&right())),
    ]);
    insta::assert_snapshot!(gradebook(&class), @r#"
    name,id,memory,rps,note
    studenta,101,100,100,
    studentb,102,,85,Handed in late. No program for memory. rps: 15 off for a logic mistake: `Won` and `Lost` are swapped.
    studentc,103,,0,"No program for memory. rps (for review): Turnwise could not explain every failure, so it estimates 0: the program passes no game."
    studentd,104,,100,No program for memory.
    "#);
}

#[test]
fn google_classroom() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::zipped(&[
        ("Week 3/rps - Student One(1).py", right()),
        ("Week 3/screen - Student One.png", String::new()),
        ("Week 3/screen - Student One(1).png", String::new()),
        ("Week 3/homework - 学生二.py", wrong()),
        ("Week 3/homework - Student Three.docx", String::new()),
    ]);
    insta::assert_snapshot!(gradebook(&class), @r"
    name,id,rps,note
    Student One,,100,
    Student Three,,,No program: no file has the ending of a program in a known language: homework - Student Three.docx.
    学生二,,85,rps: 15 off for a logic mistake: `Won` and `Lost` are swapped.
    ");
}

#[test]
fn github_classroom() {
    if !has(PYTHON) {
        return;
    }
    let [game, rules] = project();
    let test = "import unittest\nimport game\n".to_owned();
    let class = Class::zipped(&[
        ("hw-3-submissions/hw-3-user-a/.git/config", String::new()),
        ("hw-3-submissions/hw-3-user-a/src/game.py", game),
        ("hw-3-submissions/hw-3-user-a/src/rules.py", rules),
        ("hw-3-submissions/hw-3-user-a/src/test_game.py", test),
        ("hw-3-submissions/hw-3-user-b/main.py", wrong()),
        ("hw-3-submissions/hw-3-user-c/README.md", String::new()),
    ]);
    insta::assert_snapshot!(gradebook(&class), @r"
    name,id,rps,note
    user-a,,100,
    user-b,,85,rps: 15 off for a logic mistake: `Won` and `Lost` are swapped.
    user-c,,,No program: no file has the ending of a program in a known language: README.md.
    ");
    assert_eq!(rows(&class.json(&[])["results"], &["student"]), ["user-a", "user-b"]);
}

#[test]
fn a_download_beside_its_unpacked_files_is_no_student() {
    let files = [("a/x.7z", ""), ("b/x.zip", "")];
    let class = Class::of(&files);
    class.add("download.zip", zip_of(&files));
    class.add("c.zip", zip_of(&[("a/x.7z", ""), ("y.7z", "")]));
    class.add("later.zip", zip_of(&[("a/new.7z", ""), ("b/new.7z", "")]));
    let json = class.json(&[]);
    assert_eq!(rows(&json["no_program"], &["student"]), ["a", "c", "later"]);
    assert!(
        rows(&json["passed_over"], &["reason", "path"]).contains(&"unpacked download.zip".into())
    );
}

#[test]
fn names_are_read_in_the_code_page_that_windows_packed_them_in() {
    let encoded = |encoding: &'static encoding_rs::Encoding, name| encoding.encode(name).0.to_vec();
    let names = [
        ("Ученик Първи", encoded(encoding_rs::IBM866, "Ученик Първи")),
        ("第一个学生", encoded(encoding_rs::GBK, "第一个学生")),
        ("せいと その一", encoded(encoding_rs::SHIFT_JIS, "せいと その一")),
        ("Élève numéro un", b"\x90l\x8ave num\x82ro un".to_vec()),
        ("Schüler Eins", b"Sch\x81ler Eins".to_vec()),
        // As macOS writes it, with the accent apart.
        ("Élève", "E\u{301}le\u{300}ve".into()),
    ];
    let mut found = Vec::new();
    for (_, raw) in &names {
        // The library writes only UTF-8, so the bytes take the place of a name as long.
        let stand_in = "#".repeat(raw.len());
        let mut zip = zip_of(&[(&format!("{stand_in}\\a.zip"), ""), ("b/a.zip", "")]);
        while let Some(at) = zip.windows(raw.len()).position(|it| it == stand_in.as_bytes()) {
            zip[at..at + raw.len()].copy_from_slice(raw);
        }
        let class = Class::zipped(&[("", "")]);
        fs::write(class.path("class.zip"), zip).unwrap();
        found.extend(
            rows(&class.json(&[])["not_judged"], &["student"]).into_iter().filter(|it| it != "b"),
        );
    }
    assert_eq!(found, names.map(|(name, _)| name));
}
