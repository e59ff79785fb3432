//! Marks and pages that go back into the course system.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use serde_json::json;

use crate::class::{Class, right, rows, wrong};
use crate::common::{PYTHON, has};
use crate::homework::{FLAGS, GREET, LARGEST, set_homework};
use crate::importers::{canvas_grades, canvas_recipient, cells, moodle_grades, moodle_recipient};

const FILL: [&str; 2] = ["--worksheet=sheet.csv", "--gradebook=marks.csv"];
const ENGLISH: [&str; 4] = ["Identifier", "Grade", "Last modified (grade)", "Participant "];
const WORKSHEET: &str =
    "\u{feff}Identifier,\"Full name\",\"ID number\",Status,Grade,\"Maximum Grade\",\
\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 17\",\"Student O'One, Jr.\",007,Submitted,,6.00,Yes,-,\"=1, \"\"so\"\"\nfar\"
\"Participant 18\",\"Student Two\",008,Submitted,1.00,6.00,Yes,-,
\"Participant 20\",\"Student Four\",009,\"No submission\",2.50,6.00,Yes,-,
";

/// Marks of 100, 85 and 100.
fn moodle_class() -> Class {
    Class::zipped(&[
        ("Student O'One, Jr._17_assignsubmission_file/rps.py", right()),
        ("Student Two_18_assignsubmission_file/rps.py", wrong()),
        ("Student Three_19_assignsubmission_file/rps.py", right()),
    ])
}

/// Each page by its name.
fn pages(class: &Class) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(File::open(class.path("pages.zip")).unwrap()).unwrap();
    let indexes = 0..zip.len();
    let page = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into_owned(), text)
    };
    indexes.map(page).collect()
}

#[test]
fn moodle_takes_the_worksheet_and_the_pages_of_a_homework_back() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::zipped(&[
        ("Student O'One, Jr._17_assignsubmission_file/1.py", LARGEST),
        ("Student O'One, Jr._17_assignsubmission_file/2.py", GREET),
        ("Student Two_18_assignsubmission_file/1.py", GREET),
        ("Student Three_19_assignsubmission_file/1.py", GREET),
    ]);
    set_homework(&class);
    class.write("sheet.csv", WORKSHEET);
    let table = class.grade(&[&FLAGS[..], &FILL, &["--feedback=pages.zip"]].concat()).stdout;
    for line in [
        "Read as a download from Moodle.",
        "not in it:\n    Student Three_19",
        "were:\n    Student Four",
        "replaces:\n    Student Two",
    ] {
        assert!(table.contains(line), "{line} in {table}");
    }
    let copy = class.read("marks.csv");
    assert_eq!(moodle_grades(&copy, ENGLISH, 6.0), [(17, 4.5), (18, 1.5), (20, 2.5)].into());
    let mut expected = cells(WORKSHEET, b',');
    (expected[1][4], expected[2][4]) = ("4.50".into(), "1.50".into());
    assert_eq!((cells(&copy, b','), class.read("sheet.csv")), (expected, WORKSHEET.into()));

    let pages = pages(&class);
    let by_id: BTreeMap<_, _> =
        pages.iter().map(|(name, page)| (moodle_recipient(name).unwrap(), page)).collect();
    assert_eq!(Vec::from_iter(by_id.keys().map(|it| it.0)), [17, 18, 19]);
    let page = by_id[&(18, "feedback.html")];
    assert!(page.contains("Student Two") && page.contains("5 of 20") && !page.contains("Three"));
}

#[test]
fn a_worksheet_may_be_in_any_language_and_saved_by_a_spreadsheet() {
    if !has(PYTHON) {
        return;
    }
    let words = ["Идентификатор", "Оценка", "Последна промяна (оценка)", "Участник"];
    let sheet = "Идентификатор;Пълно име;Състояние;Оценка;Максимална оценка;Може да се променя;Последна промяна (оценка)\r\n\
                 Участник17;Student O'One, Jr.;Предадена;;10,00;Да;-\r\n\
                 Участник18;Student Two;Предадена;;10,00;Да;-\r\n;;;;;;\r\n";
    let utf16 = format!("\u{feff}{}", sheet.replace(';', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let class = moodle_class();
    for bytes in [
        encoding_rs::WINDOWS_1251.encode(sheet).0.into_owned(),
        utf16,
        format!("sep=;\r\n{sheet}Среден успех;;;6;;;\r\n").into(),
    ] {
        class.write("sheet.csv", bytes);
        class.grade(&FILL);
        let copy = class.read("marks.csv");
        assert_eq!(moodle_grades(&copy, words, 10.0), [(17, 10.0), (18, 8.5)].into());
        assert_eq!(cells(&copy, b',')[2][3], "8,50");
    }
}

#[test]
fn a_groups_id_never_puts_its_mark_into_the_row_of_a_participant_with_that_id() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::zipped(&[
        ("Team A_17_assignsubmission_file/rps.py", right()),
        ("Team B_18_assignsubmission_file/rps.py", wrong()),
    ]);
    let heading = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)\n";
    let row = |(id, group)| format!("Participant {id},Student {id},Submitted,{group},,100,-\n");
    class.write(
        "sheet.csv",
        heading.to_owned() + &[(17, "Team B"), (18, "Team A"), (19, "Team A")].map(row).concat(),
    );
    class.grade(&FILL);
    assert_eq!(
        moodle_grades(&class.read("marks.csv"), ENGLISH, 100.0),
        [(17, 85.0), (18, 100.0), (19, 100.0)].into()
    );

    class.write("sheet.csv", WORKSHEET);
    let refused = class.grade(&FILL);
    assert!(
        refused.code == Some(2) && refused.stderr.contains("no student of the download has a row"),
        "{refused:?}"
    );
}

#[test]
fn folders_of_the_teachers_own_find_their_rows_by_name() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[("two, student/rps.py", &wrong()), ("17/rps.py", &right())]);
    class.write("sheet.csv", WORKSHEET);
    assert_eq!(class.json(&FILL)["worksheet"]["only_in_download"], json!(["17"]));
    assert_eq!(
        moodle_grades(&class.read("marks.csv"), ENGLISH, 6.0),
        [(18, 5.1), (20, 2.5)].into()
    );
}

#[test]
fn canvas_takes_its_gradebook_and_the_pages_back() {
    if !has(PYTHON) {
        return;
    }
    let class = Class::zipped(&[
        ("onestudent_11_501_rps.py", right()),
        ("team_1_LATE_12_502_rps-1.py", wrong()),
        ("threestudent_13_503_rps.py", right()),
        ("fourstudent_14_text.html", format!("<pre>{}</pre>", right().replace('<', "&lt;"))),
    ]);
    let export = "Student;ID;SIS Login ID;Section;Quiz (70);Lab 2 (71);Labs Current Score (2026)\n\
                  ;;;;;Manual Posting;\n    Points Possible;;;;5,00;20,00;(read only)\n\
                  One, Student;11;s1;A;4,00;;80\nTwo, Student;12;s2;A;;;\nThree, Student;13;s3;A;;EX;\n";
    class.write("sheet.csv", export);
    let refused = class.grade(&FILL);
    assert!(
        refused.code == Some(2)
            && refused.stderr.contains(r#"--column: "Quiz (70)" and "Lab 2 (71)""#),
        "{refused:?}"
    );

    let finished = class.grade(&[FILL[0], FILL[1], "--column=lab 2", "--feedback=pages.zip"]);
    let grades = [((11, 70), "4.00"), ((11, 71), "20.00"), ((12, 71), "17.00"), ((13, 71), "EX")];
    assert_eq!(
        canvas_grades(&class.read("marks.csv")),
        grades.map(|(key, it)| (key, it.into())).into()
    );
    let recipients: Vec<_> = pages(&class).keys().map(|name| canvas_recipient(name)).collect();
    assert_eq!(recipients, [None, Some((11, 501)), Some((12, 502)), Some((13, 503))]);
    assert!(
        finished.stderr.contains("Canvas will skip the pages of fourstudent_14"),
        "{finished:?}"
    );
}

#[test]
fn names_that_differ_only_in_an_underscore_each_get_a_page() {
    if !has(PYTHON) {
        return;
    }
    let names =
        ["a_11_501_rps.py", "b_12_502_rps.py", "c_13_503_rps.py", "ann_lee.py", "ann-lee.py"];
    let class = Class::zipped(&names.map(|name| (name, right())));
    let finished = class.grade(&["--feedback=pages.zip"]);
    let pages = pages(&class);
    assert!(
        pages.contains_key("ann-lee.html") && pages.contains_key("ann-lee (2).html"),
        "{finished:?}"
    );
}

#[test]
fn a_sheet_that_cannot_be_filled_in_is_refused_before_anything_is_judged() {
    let class = moodle_class();
    for (sheet, cause) in [
        ("name,mark\nStudent Two,\n", "neither Moodle's grading worksheet"),
        (&WORKSHEET.replace("6.00", "\"Fail\nPass\""), "not on a scale"),
        ("PK\x03\x04", "save it as CSV"),
        ("", "it is empty"),
    ] {
        class.write("sheet.csv", sheet);
        let refused = class.grade(&FILL);
        assert!(
            refused.code == Some(2) && refused.stdout.is_empty() && refused.stderr.contains(cause),
            "{refused:?}"
        );
    }
    assert!(class.grade(&[FILL[0], "--gradebook=./sheet.csv"]).stderr.contains("is the worksheet"));
}

#[test]
fn each_systems_download_is_named_and_read() {
    if !has(PYTHON) {
        return;
    }
    let list = "submission_101:\n  :submitters:\n  - :name: Student One\n    :sid: '017'\n  :created_at: 2026-10-01 10:11:12.0 Z\n\
                submission_102:\n  :submitters:\n  - :name: Student Two\n    :sid: 18\n  - :name: Student Three\n    :sid:\n";
    let (right, wrong) = (&right(), &wrong());
    let downloads: [&[(&str, &str)]; 6] = [
        &[
            ("One Student 17 s1/2026-10-01-10-11-12/a.py", right),
            ("One Student 17 s1/2026-10-01-10-11-12.ceg/grade.txt", "1"),
            ("One Student 17 s1/2026-10-02-09-00-00/a.py", wrong),
            ("Report.txt", ""),
        ],
        &[
            ("a_export/submission_101/a.py", right),
            ("a_export/submission_102/a.py", wrong),
            ("a_export/submission_metadata.yml", list),
        ],
        &[
            ("c-hw_submissions_2026/c-hw-7/a.py", right),
            ("c-hw_submissions_2026/c-hw-8/a.py", wrong),
            ("c-hw_submissions_2026/scores.csv", ""),
        ],
        &[
            ("1001-77 - Student One - Dec 5, 2026 1149 AM - Main.py", right),
            ("index.html", ""),
            ("late.py", wrong),
        ],
        &[("Lab 1_s1_attempt_2026-10-01-10-11-12_main.py", right)],
        &[("s1/a.py", right), ("s2.py", wrong)],
    ];
    let describe = |files| {
        let class = Class::zipped(files);
        let json = class.json(&["--feedback=pages.zip"]);
        let warnings = json.get("warnings").map(|it| rows(it, &["message"])).unwrap_or_default();
        format!(
            "{} {:?} {:?} {warnings:?}",
            json["system"],
            rows(&json["results"], &["student", "mark"]),
            pages(&class).keys()
        )
    };
    insta::assert_snapshot!(downloads.map(describe).join("\n"), @r#"
    "vpl" ["One Student_17 85"] ["One Student_17.html"] []
    "gradescope" ["Student One_017 100", "Student Two & Student Three_18 85"] ["Student One_017.html", "Student Two _ Student Three_18.html"] []
    "classroom_50" ["7 100", "8 85"] ["7.html", "8.html"] []
    "brightspace" ["late 85", "Student One_1001 100"] ["1001-77 - Student One - Dec 5, 2026 1149 AM - feedback.html", "late.html"] ["Not named as Brightspace names a submission, and so each taken for a student: late."]
    "blackboard" ["s1 100"] ["s1.html"] []
    null ["s1 100", "s2 85"] ["s1.html", "s2.html"] []
    "#);
}
