//! Files as people really save them, and as they change them.

use crate::desk::*;

#[test]
fn an_exercise_gives_one_report_however_its_files_are_saved() {
    let description = "# Counted.\n{n: 1..20}\nrepeat 1:\n  {-100..100 x n}\n";
    let mistake = format!("# starts from 0\n{STARTS_AT_ZERO}");
    let files = [
        EXAMPLE[0],
        EXAMPLE[1],
        REFERENCE,
        ("input.txt", description),
        ("exercise.toml", "time_limit = 3\n"),
        ("mistakes/zero.py", &mistake),
    ];
    let report = |save: fn(&str) -> Vec<u8>| {
        let desk = Desk::empty()?;
        files.iter().for_each(|(name, text)| desk.write(&format!("task/{name}"), save(text)));
        Some(desk.report(STARTS_AT_ZERO))
    };
    let clean = report(|text| text.into());
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace("\n  ", "\n\t").replace(" -2 ", "\t-2  ").replace('\n', " \t\n").into(),
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}\n\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (number, save) in ways.into_iter().enumerate() {
        assert_eq!(report(save), clean, "way {number}");
    }
}

#[test]
fn a_program_may_have_the_txt_that_notepad_adds() {
    let files =
        [DESCRIPTION, ("reference.py.txt", RIGHT), ("mistakes/zero.py.TXT", STARTS_AT_ZERO)];
    let Some(desk) = Desk::with(&files) else { return };
    assert_eq!(desk.report(STARTS_AT_ZERO)["failures"][0]["mistakes"][0], "zero");
}

#[test]
fn an_accent_may_be_saved_as_a_character_of_its_own() {
    let Some(desk) = Desk::with(&[("examples/1.out", "caf\u{e9}\n")]) else { return };
    assert_eq!(desk.verdict("print('cafe\u{301}')"), "accepted");
    assert_eq!(desk.verdict("print('cafe')"), "wrong_answer");
}

#[test]
fn no_answer_is_kept_from_before_the_reference_changed() {
    let Some(desk) = Desk::with(&[DESCRIPTION, REFERENCE]) else { return };
    assert_eq!(desk.verdict(STARTS_AT_ZERO), "wrong_answer");
    desk.write("task/reference.py", STARTS_AT_ZERO);
    assert_eq!(desk.verdict(STARTS_AT_ZERO), "accepted");
}
