//! Output against expected output, as the exercises' judges compare them.

use crate::exercise::BlankLines;

/// Stands at the end of a last line without a line feed, where bytes are compared.
const NO_LINE_FEED: &str = " (no line feed)";

#[derive(Clone, Copy, Debug)]
pub enum Comparison {
    /// Lines are trimmed, and line-end style and these empty lines do not count.
    Tolerant(BlankLines),
    Exact,
}

impl Comparison {
    /// The lines that count. Two outputs are the same if these are.
    pub fn lines(self, output: &str) -> Vec<String> {
        let Self::Tolerant(skipped) = self else {
            let whole = |line: &str| {
                line.strip_suffix('\n')
                    .map_or_else(|| format!("{line}{NO_LINE_FEED}"), str::to_owned)
            };
            return output.split_inclusive('\n').map(whole).collect();
        };
        let output = match skipped {
            BlankLines::AtTheEnd => output.trim_ascii_end(),
            BlankLines::AtBothEnds | BlankLines::Anywhere => output.trim_ascii(),
        };
        let lines = output.lines().flat_map(|line| line.split('\r')).map(str::trim_ascii);
        let counts = |line: &&str| skipped != BlankLines::Anywhere || !line.is_empty();
        lines.filter(counts).map(str::to_owned).collect()
    }
}

/// The first line of output that differs. `None` is no line at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Counted from 0.
    pub line: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

impl Difference {
    /// How many bytes at the start of the line are right.
    pub fn column(&self) -> usize {
        let expected = self.expected.as_deref().unwrap_or_default().bytes();
        let actual = self.actual.as_deref().unwrap_or_default().bytes();
        expected.zip(actual).take_while(|(one, other)| one == other).count()
    }
}

pub fn first_difference(expected: &[String], actual: &[String]) -> Option<Difference> {
    let line = (0..expected.len().max(actual.len()))
        .find(|&line| expected.get(line) != actual.get(line))?;
    Some(Difference {
        line,
        expected: expected.get(line).cloned(),
        actual: actual.get(line).cloned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOLERANT: Comparison = Comparison::Tolerant(BlankLines::AtTheEnd);
    const WITHOUT_BLANKS: Comparison = Comparison::Tolerant(BlankLines::Anywhere);

    fn same(comparison: Comparison, actual: &str) -> bool {
        first_difference(&comparison.lines("a b\nc\n"), &comparison.lines(actual)).is_none()
    }

    #[test]
    fn the_ends_of_lines_and_of_the_output_do_not_count() {
        for actual in ["a b\nc", "a b\r\nc\r\n", "a b\rc\r", " a b \t\nc\n\n \n"] {
            assert!(same(TOLERANT, actual), "{actual:?}");
            assert!(!same(Comparison::Exact, actual), "{actual:?}");
        }
        assert!(same(Comparison::Exact, "a b\nc\n"));
    }

    #[test]
    fn inner_spaces_case_and_invisible_characters_count() {
        for actual in [
            "a  b\nc\n",
            "A b\nc\n",
            "\u{feff}a b\nc\n",
            "a\u{a0}b\nc\n",
            "a b\n",
            "a b\nc\nd\n",
            "",
        ] {
            assert!(!same(TOLERANT, actual), "{actual:?}");
        }
    }

    #[test]
    fn other_empty_lines_count_unless_the_exercise_says_not() {
        for actual in ["\na b\nc\n", "a b\n\nc\n"] {
            assert!(!same(TOLERANT, actual) && same(WITHOUT_BLANKS, actual), "{actual:?}");
        }
        let trimmed = Comparison::Tolerant(BlankLines::AtBothEnds);
        assert!(same(trimmed, " \n\na b\nc\n") && !same(trimmed, "a b\n\nc\n"));
    }

    #[test]
    fn the_difference_is_the_first_and_may_be_a_missing_line() {
        let difference =
            |actual| first_difference(&TOLERANT.lines("a\nb\nc"), &TOLERANT.lines(actual)).unwrap();
        assert_eq!(
            difference("a\nx\ny"),
            Difference { line: 1, expected: Some("b".into()), actual: Some("x".into()) }
        );
        assert_eq!(
            difference("a\nb"),
            Difference { line: 2, expected: Some("c".into()), actual: None }
        );
        assert_eq!(
            difference("a\nb\nc\nd"),
            Difference { line: 3, expected: None, actual: Some("d".into()) }
        );
    }
}
