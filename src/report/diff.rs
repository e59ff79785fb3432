//! The differences between two lines of output, or two versions of a file.

use similar::udiff::UnifiedHunkHeader;
use similar::{ChangeTag, DiffTag};

use super::span::{self, Markup, Span, Text};
use crate::text::{changes, escape_lines};

/// Lines that share less than this are different messages, and marks would only be noise.
const LEAST_LIKENESS: f32 = 0.6;
/// Characters shown before the first difference in a line too long to show whole.
const LEAD_IN: usize = 24;

pub struct LineDiff {
    pub expected: Text,
    pub actual: Text,
    pub hard_to_see: Option<HardToSee>,
}

/// A first wrong character that a reader could overlook. Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HardToSee {
    NotAscii { column: usize, found: char },
    ExtraSpace { column: usize },
    MissingSpace { column: usize },
}

/// At most `most` characters of each line, around the first difference.
pub fn compare(expected: &str, actual: &str, most: usize) -> LineDiff {
    let [mut expected, mut actual] =
        [expected, actual].map(|line| line.chars().collect::<Vec<_>>());
    let shared = expected.iter().zip(&actual).take_while(|(one, other)| one == other).count();
    let hard_to_see = hard_to_see(&expected, &actual, shared);
    let is_long = expected.len().max(actual.len()) > most;
    for line in [&mut expected, &mut actual] {
        if is_long && shared > LEAD_IN {
            line.splice(..shared - LEAD_IN, ['…']);
        }
        if line.len() > most {
            line.splice(most - 1.., ['…']);
        }
    }
    let mut marks = [vec![false; expected.len()], vec![false; actual.len()]];
    let [old, new] = [&expected, &actual].map(String::from_iter);
    let [old, new] = [&old, &new].map(|line| line.split_inclusive(|_| true).collect::<Vec<_>>());
    let changes = changes(&old, &new);
    let is_alike = similar::diff_ratio(&changes, expected.len(), actual.len()) >= LEAST_LIKENESS;
    for change in changes.iter().filter(|it| is_alike && it.tag() != DiffTag::Equal) {
        marks[0][change.old_range()].fill(true);
        marks[1][change.new_range()].fill(true);
    }
    let [expected_marks, actual_marks] = marks;
    LineDiff {
        expected: span::marked(expected.into_iter().zip(expected_marks)),
        actual: span::marked(actual.into_iter().zip(actual_marks)),
        hard_to_see: hard_to_see.filter(|_| is_alike),
    }
}

fn hard_to_see(expected: &[char], actual: &[char], at: usize) -> Option<HardToSee> {
    // A whole word in another alphabet is plain to see.
    let is_foreign = |letter: &char| !letter.is_ascii() && letter.is_alphabetic();
    let starts_a_word = actual[at..].iter().take_while(|letter| is_foreign(letter)).count() > 2;
    let column = at + 1;
    let has_one_more = |line: &[char], other: &[char]| line.get(at + 1) == other.get(at);
    Some(match (expected.get(at), actual.get(at)) {
        (_, Some(&found)) if !found.is_ascii() && !starts_a_word => {
            HardToSee::NotAscii { column, found }
        }
        (_, Some(' ')) if has_one_more(actual, expected) => HardToSee::ExtraSpace { column },
        (Some(' '), _) if has_one_more(expected, actual) => HardToSee::MissingSpace { column },
        _ => return None,
    })
}

/// A unified diff of two files, with one line of context.
pub fn unified(before: &str, after: &str) -> Vec<Span> {
    let [old, new] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(changes(&old, &new), 1) {
        lines.push(Markup::Faint.span(UnifiedHunkHeader::new(&hunk).to_string()));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            let markup = match change.tag() {
                ChangeTag::Insert => Markup::Good,
                ChangeTag::Delete => Markup::Bad,
                ChangeTag::Equal => Markup::Faint,
            };
            lines.push(markup.span(escape_lines(&format!("{}{}", change.tag(), change.value()))));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::span::bracketed as shown;
    use crate::report::words;

    fn note(expected: &str, actual: &str) -> Option<String> {
        compare(expected, actual, 60).hard_to_see.map(words::hard_to_see)
    }

    #[test]
    fn a_lookalike_is_marked_and_named() {
        let diff = compare("Try again!", "Try \u{430}gain!", 60);
        assert_eq!(
            (shown(&diff.expected), shown(&diff.actual)),
            ("Try [a]gain!".into(), "Try [\u{430}]gain!".into())
        );
        assert_eq!(
            words::hard_to_see(diff.hard_to_see.unwrap()),
            "Character 5, `\u{430}`, is a Cyrillic letter (U+0430)."
        );
        assert_eq!(note("Try again!", "Ход: Try again!"), None);
    }

    #[test]
    fn spaces_are_counted_for_the_reader() {
        assert_eq!(note("Try again!", "Try  again!").unwrap(), "Character 5 is an extra space.");
        assert_eq!(note("0 : Won", "0: Won").unwrap(), "A space is missing at character 2.");
    }

    #[test]
    fn another_message_is_not_marked_and_escape_codes_do_nothing() {
        assert_eq!(shown(&compare("Try again!", "\x1b[2JSorry", 60).actual), r"\x1b[2JSorry");
    }

    #[test]
    fn a_long_line_is_shown_around_its_difference() {
        let line = |middle| format!("{}{middle}{}", "a".repeat(200), "b".repeat(200));
        let diff = compare(&line('x'), &line('y'), 30);
        assert_eq!(shown(&diff.actual), format!("…{}[y]bbb…", "a".repeat(LEAD_IN)));
    }
}
