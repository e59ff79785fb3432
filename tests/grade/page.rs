//! The HTML report in a real browser.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::class::{BROKEN, Class, right, wrong};
use crate::common::{self, has};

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
    let driver = format!("<script type=module>{}</script></body>", include_str!("drive_page.js"));
    let page = class.path("driven.html");
    fs::write(&page, class.read("report.html").replace("</body>", &driver)).unwrap();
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
    if !has("python3") || !has("chromium") {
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
    if !has("python3") || !has("chromium") {
        return;
    }
    let source = fs::read_to_string(common::repo("tests/programs/memory/plain.py")).unwrap();
    let source = source.replace("// 2", "// 3  # </code><script>injected=1</script>");
    let seen = browse(&Class::of(&[("student-1.py", &source)]).locating());
    let line = "            middle = len(board) // 3  # </code><script>injected=1</script>";
    assert_eq!(seen["faultyLines"], json!([["11", line, "3"]]));
    assert_eq!(seen["injected"], 0);
}
