//! Output against expected output, as the exercises' judges compare them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::tolerances::{are_alike, unpaired};
use crate::exercise::{BlankLines, Exercise, Outcome, Tolerances};
use crate::interface::transcript;

/// Stands at the end of a last line without a line feed, where bytes are compared.
const NO_LINE_FEED: &str = " (no line feed)";

#[derive(Clone, Copy, Debug)]
pub enum Comparison {
    /// Lines are trimmed, and line-end style and these empty lines do not count.
    Tolerant(BlankLines),
    /// As an exercise's author has chosen.
    Chosen(Tolerances),
    Exact,
}

impl Comparison {
    pub fn of(exercise: &dyn Exercise) -> Self {
        match exercise.answer_key().tolerances() {
            tolerances if tolerances == Tolerances::default() => {
                Self::Tolerant(exercise.game().map_or(BlankLines::AtTheEnd, |it| it.blank_lines()))
            }
            tolerances => Self::Chosen(tolerances),
        }
    }

    /// A transcript of calls is not the program's own output, so its bytes mean nothing.
    pub fn for_check(exercise: &dyn Exercise, is_exact: bool) -> Self {
        if is_exact && exercise.interface().calls.is_none() {
            Self::Exact
        } else {
            Self::of(exercise)
        }
    }

    pub fn tolerances(self) -> Tolerances {
        if let Self::Chosen(tolerances) = self { tolerances } else { Tolerances::default() }
    }

    /// The lines that count. Where only words do, each is a line.
    pub fn lines(self, output: &str) -> Vec<String> {
        // `é` can be one character, or an `e` and an accent. Nobody can see which.
        let output = match self {
            Self::Tolerant(_) | Self::Chosen(_) if !output.is_ascii() => output.nfc().collect(),
            _ => Cow::Borrowed(output),
        };
        let skipped = match self {
            Self::Tolerant(skipped) => skipped,
            Self::Chosen(Tolerances { by_words: true, .. }) => {
                return output.split_ascii_whitespace().map(str::to_owned).collect();
            }
            // The last line may have been moved anywhere, and an empty one with it.
            Self::Chosen(Tolerances { any_order: true, .. }) => BlankLines::Anywhere,
            Self::Chosen(Tolerances { ignore_empty_lines: true, .. }) => BlankLines::Anywhere,
            Self::Chosen(_) => BlankLines::AtTheEnd,
            Self::Exact => {
                let whole = |line: &str| {
                    line.strip_suffix('\n')
                        .map_or_else(|| format!("{line}{NO_LINE_FEED}"), str::to_owned)
                };
                return output.split_inclusive('\n').map(whole).collect();
            }
        };
        let output = match skipped {
            BlankLines::AtTheEnd | BlankLines::Anywhere => output.trim_ascii_end(),
            BlankLines::AtBothEnds => output.trim_ascii(),
        };
        let trim =
            if self.tolerances().keep_indentation { str::trim_ascii_end } else { str::trim_ascii };
        if let Some(printing) = self.tolerances().calls {
            return output
                .lines()
                .filter_map(|it| transcript::counted(it, printing, trim))
                .collect();
        }
        let lines = output.lines().flat_map(|line| line.split('\r')).map(trim);
        let counts = |line: &&str| skipped != BlankLines::Anywhere || !line.is_empty();
        lines.filter(counts).map(str::to_owned).collect()
    }

    /// Between two results of [`Self::lines`].
    pub fn difference(self, expected: &[String], actual: &[String]) -> Option<Difference> {
        let tolerances = self.tolerances();
        let (line, (expected, actual)) = if tolerances.has_lines_in_any_order() {
            (0, unpaired(tolerances, expected, actual))
        } else {
            let pairs = expected.iter().zip(actual);
            let line = pairs.take_while(|(one, other)| are_alike(tolerances, one, other)).count();
            (line, (expected.get(line).map(String::as_str), actual.get(line).map(String::as_str)))
        };
        let (expected, actual) = (expected.map(str::to_owned), actual.map(str::to_owned));
        (expected.is_some() || actual.is_some()).then_some(Difference { line, expected, actual })
    }

    pub fn are_same(self, expected: &str, actual: &str) -> bool {
        self.difference(&self.lines(expected), &self.lines(actual)).is_none()
    }

    /// Whether two programs did the same on one case.
    pub fn agree(self, one: &Outcome, other: &Outcome) -> bool {
        match (one, other) {
            (Outcome::Prints(one), Outcome::Prints(other)) => self.are_same(one, other),
            _ => one == other,
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    const TOLERANT: Comparison = Comparison::Tolerant(BlankLines::AtTheEnd);
    const WITHOUT_BLANKS: Comparison = Comparison::Tolerant(BlankLines::Anywhere);

    fn same(comparison: Comparison, actual: &str) -> bool {
        comparison.are_same("a b\nc\n", actual)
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
    fn a_letter_and_its_accent_may_be_one_character_or_two() {
        let (composed, decomposed) = ("caf\u{e9} \u{439}\n", "cafe\u{301} \u{438}\u{306}\n");
        assert!(TOLERANT.are_same(composed, decomposed) && TOLERANT.are_same(decomposed, composed));
        assert!(!Comparison::Exact.are_same(composed, decomposed));
        assert!(!TOLERANT.are_same("x\u{b2}", "x2"));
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
        let difference = |actual| {
            TOLERANT.difference(&TOLERANT.lines("a\nb\nc"), &TOLERANT.lines(actual)).unwrap()
        };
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
