//! A line of a student's source, cut into what is marked and what is not.

use std::iter;
use std::ops::Range;

use super::span::{self, Markup, Text};

/// Each tab becomes four spaces. An empty mark takes the character after it.
pub fn spans(line: &str, marks: &[Range<usize>]) -> Text {
    let is_marked =
        |offset: usize| marks.iter().any(|mark| mark.contains(&offset) || mark.start == offset);
    let end = is_marked(line.len()).then_some((line.len(), ' '));
    span::marked(line.char_indices().chain(end).flat_map(|(offset, character)| {
        let (character, times) = if character == '\t' { (' ', 4) } else { (character, 1) };
        iter::repeat_n((character, is_marked(offset)), times)
    }))
}

/// The same without its indentation, and cut to about `most` characters around the first mark.
pub fn excerpt(line: &str, marks: &[Range<usize>], most: usize) -> Text {
    let first_mark = marks.first().map_or(line.len(), |mark| mark.start);
    let mut start = (line.len() - line.trim_start().len()).min(first_mark);
    let is_cut_before = !marks.is_empty()
        && line[start..].chars().count() > most
        && line[start..first_mark].chars().count() > most * 2 / 3;
    if is_cut_before {
        start = line[..first_mark].char_indices().nth_back(most / 3).map_or(start, |(at, _)| at);
    }
    let rest = line[start..].trim_end();
    let is_too_long = rest.chars().count() > most;
    let end = rest.char_indices().nth(most - 2).filter(|_| is_too_long).map(|(at, _)| at);
    let shifted = marks.iter().map(|mark| mark.start - start..mark.end - start);
    let shifted: Vec<_> = shifted.filter(|mark| end.is_none_or(|end| mark.start < end)).collect();
    let dots = |is_cut: bool| is_cut.then(|| Markup::Plain.span("…"));
    let shown = spans(&rest[..end.unwrap_or(rest.len())], &shifted);
    dots(is_cut_before).into_iter().chain(shown).chain(dots(end.is_some())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::span::bracketed;

    #[test]
    fn marks_stay_on_their_characters() {
        assert_eq!(bracketed(&spans("\tя < \x1b", &[4..5, 7..7])), r"    я [<] \x1b[ ]");
    }

    #[test]
    fn a_long_line_is_cut_around_its_mark() {
        let line = format!("    {}<{}", "я".repeat(100), "b".repeat(100));
        let shown = bracketed(&excerpt(&line, &[204..205, 300..301], 30));
        assert_eq!(shown, format!("…{}[<]{}…", "я".repeat(11), "b".repeat(16)));
    }
}
