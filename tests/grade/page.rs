//! The HTML report in a real browser.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::class::{BROKEN, Class, right, wrong};
use crate::common::{self, PYTHON, has};

const QUIET_BROWSER: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

/// What `drive_page.js` sees on the class's page.
fn browse(class: &Class) -> Value {
    class.grade(&["--html", "report.html"]);
    drive(class, "report.html", include_str!("drive_page.js"))
}

/// What `script` leaves in `seen` after it has run on the page at `path`.
fn drive(class: &Class, path: &str, script: &str) -> Value {
    let driver =
        format!("<script type=module>{script}{}</script></body>", include_str!("tell_seen.js"));
    let page = class.path("driven.html");
    // A page that allows no script would not run this one. Injected ones get their chance too.
    let html = class.read(path).replace("Content-Security-Policy", "None");
    fs::write(&page, html.replace("</body>", &driver)).unwrap();
    let mut browser = Command::new("chromium");
    browser.args(QUIET_BROWSER).arg(format!("--user-data-dir={}", class.path("profile").display()));
    // Chromium does not start as root otherwise.
    #[cfg(unix)]
    browser.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dump = common::finish(browser.arg("--dump-dom").arg(page));
    let result = dump.stdout.split_once(r#"<script type="application/json">"#);
    let (_, result) = result.unwrap_or_else(|| panic!("the driver did not finish: {dump:?}"));
    serde_json::from_str(result.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_sorts_and_shows_markup_as_text() {
    if !has(PYTHON) || !has("chromium") {
        return;
    }
    let markup = "</samp><script>injected=1</script><b>";
    let hostile = if cfg!(windows) { "x'&lt;" } else { "x\"><img src=x onerror=injected=1>" };
    let class = Class::of(&[
        ("student-1/notes.txt", ""),
        ("student-2.py", &right()),
        ("student-10.py", &wrong()),
        ("student-11.py", &BROKEN.replace("print(", "print('<b>', ")),
        (&format!("{hostile}/rps.py"), &format!("print('{markup}')")),
        (&format!("{hostile}.txt"), ""),
    ]);
    assert_eq!(
        browse(&class),
        json!({
            "atFirst": ["student-1", "student-2", "student-10", "student-11", hostile],
            "byScore": {
                "students": ["student-11", hostile, "student-10", "student-2", "student-1"],
                "order": "ascending",
            },
            "byScoreAgain": {
                "students": ["student-2", "student-10", "student-11", hostile, "student-1"],
                "order": "descending",
            },
            "chart": ["1 student"],
            "barIsDrawn": true,
            "games": ["0\n1\n2\n", "0\n1\n0\n"],
            "got": ["0 : Lost at round 1", markup],
            "marked": true,
            "faultyLines": [],
            "injected": 0,
            "linksLead": true,
            "fetched": 0,
        })
    );
}

#[test]
fn the_page_shows_the_source_with_the_faulty_line_marked() {
    if !has(PYTHON) || !has("chromium") {
        return;
    }
    let source = fs::read_to_string(common::repo("tests/programs/memory/plain.py")).unwrap();
    let source = source.replace("// 2", "// 3  # </code><script>injected=1</script>");
    let seen = browse(&Class::of(&[("student-1.py", &source)]).locating());
    let line = "            middle = len(board) // 3  # </code><script>injected=1</script>";
    assert_eq!(seen["faultyLines"], json!([["11", line, "3"]]));
    assert_eq!(seen["injected"], 0);
}

#[test]
fn a_students_page_shows_their_name_and_source_as_text_and_fetches_nothing() {
    if !has(PYTHON) || !has("chromium") {
        return;
    }
    let markup = "# </code><script>injected=1</script><b>";
    let name = "<img src=x onerror=injected=1>";
    let class = Class::zipped(&[(&format!("{name}/<b>.py"), format!("{markup}\n{}", wrong()))]);
    class.grade(&["--feedback", "."]);
    let script = r#"window.seen = [
        ...["h1", "h2", ".source code"].map((part) => document.querySelector(part).textContent),
        document.querySelectorAll("img, b").length + Number("injected" in window),
        performance.getEntriesByType("resource").length,
    ];"#;
    let seen = drive(&class, "_img src_x onerror_injected_1_.html", script);
    assert_eq!(seen, json!([name, "<b>.py", markup, 0, 0]));
}

#[test]
fn a_phone_shows_every_score_and_no_page_scrolls_sideways() {
    if !has(PYTHON) || !has("chromium") {
        return;
    }
    let long_name =
        "Student With A Long Name_1234567_assignsubmission_file_/rock_paper_scissors.py";
    let class = Class::of(&[(long_name, &wrong()), ("b.py", &right())]).locating();
    class.grade(&["--html", "report.html", "--feedback", "."]);
    let on_a_phone = |page| drive(&class, page, include_str!("drive_phone.js"));
    assert_eq!(
        on_a_phone("report.html"),
        json!({ "cellsInView": 4, "scrolls": 0, "brokenNames": 0 })
    );
    assert_eq!(on_a_phone("Student With A Long Name_1234567.html")["scrolls"], 0);
}
