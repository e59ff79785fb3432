//! A student's source, with the lines marked that the search has found.

use askama::Template;

use crate::check::{MarkedLine, Report, Verdict};
use crate::exercise::SourceFile;
use crate::report::diff::Span;
use crate::report::source_line;
use crate::text::{elide, escape};

/// In characters.
const LONGEST_LINE: usize = 2000;
const LINES_AROUND_A_MARK: usize = 150;
/// Of a file that is shown whole.
const MOST_LINES: usize = 2000;

#[derive(Template)]
#[template(path = "source.html")]
pub struct FileView {
    name: String,
    lines: Vec<SourceLine>,
    is_open: bool,
    is_cut: bool,
}

struct SourceLine {
    number: usize,
    is_marked: bool,
    spans: Vec<Span>,
}

/// The files that have a marked line, or `all` of them.
pub fn files(report: &Report, all: bool) -> Vec<FileView> {
    let locations = report.finding.iter().flat_map(|finding| &finding.locations);
    let marked: Vec<&MarkedLine> = locations.flat_map(|location| &location.lines).collect();
    let has_no_lead = marked.is_empty() && report.verdict != Verdict::Accepted;
    let view = |(index, file): (usize, &SourceFile)| {
        let marked: Vec<_> = marked.iter().copied().filter(|line| line.file == index).collect();
        let lines = lines(&file.text, &marked, all);
        let is_cut = lines.len() < file.text.trim_end().lines().count();
        let is_open = !marked.is_empty() || has_no_lead;
        (!lines.is_empty()).then(|| FileView { name: escape(&file.name), lines, is_open, is_cut })
    };
    report.source.files.iter().enumerate().filter_map(view).collect()
}

fn lines(text: &str, marked: &[&MarkedLine], all: bool) -> Vec<SourceLine> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.trim_end().lines()) {
        let is_near = marked.iter().any(|line| line.number.abs_diff(number) <= LINES_AROUND_A_MARK);
        if is_near || all && number <= MOST_LINES {
            let here = marked.iter().filter(|line| line.number == number);
            let marks: Vec<_> = here.clone().flat_map(|line| line.marks.clone()).collect();
            let spans = source_line::spans(&elide(text, LONGEST_LINE), &marks);
            lines.push(SourceLine { number, is_marked: here.count() > 0, spans });
        }
    }
    lines
}
