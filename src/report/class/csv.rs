//! A class's results for a spreadsheet. These columns are a promise: more may come at the end.

use serde::Serialize;

use super::{mistake_ids, title};
use crate::grade::{Class, Outcome, Submission};
use crate::text::escape;

/// Without it, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// East Asian spreadsheets take the full-width forms too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Serialize)]
struct Row {
    student: String,
    path: String,
    game: Option<String>,
    language: Option<&'static str>,
    verdict: &'static str,
    score: Option<usize>,
    games_passed: Option<usize>,
    games_run: Option<usize>,
    mistakes: String,
    note: String,
}

pub fn render(class: &Class) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    class.submissions.iter().try_for_each(|submission| writer.serialize(row(submission)))?;
    writer.into_inner().map_err(|unflushed| unflushed.into_error().into())
}

fn row(submission: &Submission) -> Row {
    let report = submission.report();
    let note = match &submission.outcome {
        Outcome::Judged(report) => {
            report.warnings.iter().map(|warning| &*warning.message).collect::<Vec<_>>().join(" ")
        }
        Outcome::NotJudged(reason) => reason.clone(),
        Outcome::NoProgram => String::new(),
    };
    Row {
        student: as_text(&submission.student),
        path: as_text(&submission.path),
        game: submission.exercise().map(as_text),
        language: report.and_then(|report| report.language).map(|language| language.id()),
        verdict: title(submission),
        score: submission.score(),
        games_passed: report.map(|report| report.cases.run - report.cases.failed),
        games_run: report.map(|report| report.cases.run),
        mistakes: as_text(&mistake_ids(submission).join(" ")),
        note: as_text(&note),
    }
}

/// Puts `'` before whatever could start a formula. That can also be after a semicolon, where
/// spreadsheets split cells in countries that write a decimal comma.
fn as_text(text: &str) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(FORMULA_STARTS) { format!("'{part}") } else { part.to_owned() }
    };
    escape(text).split_inclusive(';').map(defuse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        assert_eq!(
            ["=1+1", " @A1", "＋1", "a;-2", "a;\"=1", "\t=1"].map(as_text),
            ["'=1+1", "' @A1", "'＋1", "a;'-2", "a;'\"=1", r"\t=1"]
        );
    }

    #[test]
    fn ordinary_names_are_left_alone() {
        for name in ["student-01", "Ученик 1", "学生; 2"] {
            assert_eq!(as_text(name), name);
        }
    }
}
