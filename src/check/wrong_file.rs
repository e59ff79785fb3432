//! Which file a wrong answer is about, where all that was printed is right.

use super::compare::Difference;
use crate::interface::files::{self, ERROR_EXIT, line_of_file, name_in_deletion, name_in_heading};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrongFile {
    /// This line of it, counted from 1, is wrong, missing or extra.
    Line(String, usize),
    NotWritten(String),
    /// The test gives it, and the right answer leaves it as it is.
    NotKept(String),
}

impl WrongFile {
    /// `difference` must count the lines of both answers in their order.
    pub fn of(expected: &str, actual: &str, difference: &Difference) -> Option<Self> {
        let (printed, effects) = files::split_answer(expected);
        let first = printed.lines().count() + usize::from(effects.starts_with(ERROR_EXIT));
        let before = difference.line.checked_sub(first)?;
        let [right, wrong] = [&difference.expected, &difference.actual].map(Option::as_deref);
        if [right, wrong].into_iter().flatten().any(|line| line_of_file(line).is_some()) {
            let lines: Vec<&str> = expected.lines().skip(first).take(before).collect();
            let mut earlier = lines.iter().rev().zip(1..);
            return earlier
                .find_map(|(line, at)| Some(Self::Line(name_in_heading(line)?.into(), at)));
        }
        let Some(wrong) = wrong else {
            return Some(Self::NotWritten(name_in_heading(right?)?.into()));
        };
        // Anything else is printed, or is an error exit.
        let touched = name_in(wrong)?;
        if !effects.lines().any(|line| name_in(line) == Some(touched)) {
            return Some(Self::NotKept(touched.into()));
        }
        let name = name_in_heading(right?)?;
        let is_written = actual.lines().any(|line| name_in_heading(line) == Some(name));
        (!is_written).then(|| Self::NotWritten(name.into()))
    }
}

fn name_in(line: &str) -> Option<&str> {
    name_in_heading(line).or(name_in_deletion(line))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Comparison;

    #[test]
    fn only_a_difference_among_the_files_is_blamed_on_one() {
        let expected = "ok\nfile b:\n| 1\n| 2\nfile c:\n";
        let line = |name: &str, line| Some(WrongFile::Line(name.into(), line));
        for (actual, fault) in [
            ("ok\nfile b:\n| 1\nfile c:\n", line("b", 2)),
            ("ok\nfile b:\n| 1\n| 2\nfile c:\n| 3\n", line("c", 1)),
            ("ok\n", Some(WrongFile::NotWritten("b".into()))),
            ("ok\nfile c:\n", Some(WrongFile::NotWritten("b".into()))),
            ("ok\nfile a:\nfile b:\n", Some(WrongFile::NotKept("a".into()))),
            ("ok\n| more\nfile b:\n", None),
            ("ok\nmore\nfile b:\n", None),
            ("file b:\n| 1\n", None),
        ] {
            let how = Comparison::Exact;
            let difference = how.difference(&how.lines(expected), &how.lines(actual)).unwrap();
            assert_eq!(WrongFile::of(expected, actual, &difference), fault, "{actual}");
        }
    }
}
