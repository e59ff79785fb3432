//! CSV that every spreadsheet opens as text.

use crate::text::escape;

/// Without it, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// East Asian spreadsheets take the full-width forms too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// `rows` are lists of cells, or structs whose fields give the headings.
pub fn write(rows: impl IntoIterator<Item = impl serde::Serialize>) -> csv::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        // This has a cell with a semicolon quoted. LibreOffice would split it otherwise.
        .comment(Some(b';'))
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.into_inner().map_err(|unflushed| unflushed.into_error().into())
}

/// Puts `'` before whatever could start a formula. That can also be after a semicolon, where
/// spreadsheets split cells in countries that write a decimal comma.
pub fn as_text(text: &str) -> String {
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
    fn a_cell_with_a_semicolon_is_quoted() {
        assert_eq!(write([["a;b", "c"]]).unwrap(), "\u{feff}\"a;b\",c\r\n".as_bytes());
    }

    #[test]
    fn ordinary_names_are_left_alone() {
        for name in ["student-01", "Ученик 1", "学生; 2"] {
            assert_eq!(as_text(name), name);
        }
    }
}
