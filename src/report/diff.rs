//! An expected line beside the actual one, with the characters that differ marked.

use similar::DiffOp;

use crate::text::{changes, escape};

/// Lines that share less than this are different messages, and marks would only be noise.
const LEAST_LIKENESS: f32 = 0.6;
/// Characters shown before the first difference in a line too long to show whole.
const LEAD_IN: usize = 24;

/// A run of text, safe to show.
#[derive(Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub differs: bool,
}

pub struct LineDiff {
    pub expected: Vec<Span>,
    pub actual: Vec<Span>,
    /// Names the first wrong character where it is hard to see.
    pub note: Option<String>,
}

/// At most `most` characters of each line, around the first difference.
pub fn compare(expected: &str, actual: &str, most: usize) -> LineDiff {
    let [mut expected, mut actual] =
        [expected, actual].map(|line| line.chars().collect::<Vec<_>>());
    let shared = expected.iter().zip(&actual).take_while(|(one, other)| one == other).count();
    let note = hard_to_see(&expected, &actual, shared);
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
    for change in
        changes.iter().filter(|change| is_alike && !matches!(change, DiffOp::Equal { .. }))
    {
        marks[0][change.old_range()].fill(true);
        marks[1][change.new_range()].fill(true);
    }
    LineDiff {
        expected: spans(&expected, &marks[0]),
        actual: spans(&actual, &marks[1]),
        note: note.filter(|_| is_alike),
    }
}

fn spans(line: &[char], marks: &[bool]) -> Vec<Span> {
    let marked: Vec<_> = line.iter().zip(marks).collect();
    let span = |run: &[(&char, &bool)]| Span {
        text: escape(&run.iter().map(|(character, _)| **character).collect::<String>()),
        differs: *run[0].1,
    };
    marked.chunk_by(|one, other| one.1 == other.1).map(span).collect()
}

fn hard_to_see(expected: &[char], actual: &[char], at: usize) -> Option<String> {
    let (wanted, found) = (expected.get(at).copied(), actual.get(at).copied());
    // A whole word in another alphabet is plain to see.
    let is_foreign = |letter: &char| !letter.is_ascii() && letter.is_alphabetic();
    let starts_a_word = actual[at..].iter().take_while(|letter| is_foreign(letter)).count() > 2;
    match (wanted, found) {
        (_, Some(found)) if !found.is_ascii() && !starts_a_word => {
            let kind = match found {
                '\u{feff}' => "a byte order mark",
                '\u{370}'..='\u{3ff}' => "a Greek letter",
                '\u{400}'..='\u{4ff}' => "a Cyrillic letter",
                '\u{ff01}'..='\u{ff5e}' => "a full-width character",
                _ if found.is_whitespace() => "a special space",
                _ => "not an ASCII character",
            };
            let shown = escape(&found.to_string());
            Some(format!(
                "Character {}, `{shown}`, is {kind} (U+{:04X}).",
                at + 1,
                u32::from(found)
            ))
        }
        (_, Some(' ')) if actual.get(at + 1) == expected.get(at) => {
            Some(format!("Character {} is a space too many.", at + 1))
        }
        (Some(' '), _) if expected.get(at + 1) == actual.get(at) => {
            Some(format!("A space is missing at character {}.", at + 1))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(spans: &[Span]) -> String {
        spans
            .iter()
            .map(|span| if span.differs { format!("[{}]", span.text) } else { span.text.clone() })
            .collect()
    }

    #[test]
    fn a_lookalike_is_marked_and_named() {
        let diff = compare("Try again!", "Try \u{430}gain!", 60);
        assert_eq!(
            (shown(&diff.expected), shown(&diff.actual)),
            ("Try [a]gain!".into(), "Try [\u{430}]gain!".into())
        );
        assert_eq!(diff.note.unwrap(), "Character 5, `\u{430}`, is a Cyrillic letter (U+0430).");
        assert_eq!(compare("Try again!", "Ход: Try again!", 60).note, None);
    }

    #[test]
    fn spaces_are_counted_for_the_reader() {
        assert_eq!(
            compare("Try again!", "Try  again!", 60).note.unwrap(),
            "Character 5 is a space too many."
        );
        assert_eq!(
            compare("0 : Won", "0: Won", 60).note.unwrap(),
            "A space is missing at character 2."
        );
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
