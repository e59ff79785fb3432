//! From ranges of a source's whole text to the lines that a report shows.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::check::MarkedLine;
use crate::language::Source;
use crate::language::syntax::line_at;
use crate::text::line_start;

/// A highlight that spans several lines is shown on its first. Those that overlap are merged.
pub fn marked_lines(source: &Source, highlights: &[Range<usize>]) -> Vec<MarkedLine> {
    let text = &source.text();
    let mut highlights = highlights.to_vec();
    highlights.sort_by_key(|highlight| highlight.start);
    let mut lines: BTreeMap<usize, Vec<Range<usize>>> = BTreeMap::new();
    for highlight in highlights {
        let first_line = text[highlight.clone()].lines().next().unwrap_or_default();
        let start = highlight.start - line_start(text, highlight.start);
        let columns = start..start + first_line.trim_end().len();
        let on_line = lines.entry(line_at(text, highlight.start)).or_default();
        match on_line.last_mut() {
            Some(last) if overlap(last, &columns) => last.end = last.end.max(columns.end),
            _ => on_line.push(columns),
        }
    }
    let line = |(number, marks)| {
        let (file, number) = source.place_of(number);
        MarkedLine { file, number, marks }
    };
    lines.into_iter().map(line).collect()
}

/// An empty range overlaps one that is around it, and itself.
pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one == other || one.start < other.end && other.start < one.end
}
