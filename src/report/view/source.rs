//! The program's files, with the lines that the search has found highlighted.

use super::block::{Block, SourceLine};
use super::options::Files;
use crate::check::{MarkedLine, Report, Verdict};
use crate::language::SourceFile;
use crate::report::span::Markup;
use crate::report::{source_line, words};
use crate::text::elide;

/// In characters.
const LONGEST_LINE: usize = 2000;
const LINES_AROUND_A_MARK: usize = 150;
/// Of a file that is shown whole.
const MOST_LINES: usize = 2000;

pub fn files(report: &Report, files: Files) -> Vec<Block> {
    let has_no_lead = report.marked_lines().next().is_none() && report.verdict != Verdict::Accepted;
    let fold = |(index, file): (usize, &SourceFile)| {
        let marked: Vec<_> = report.marked_lines().filter(|line| line.file == index).collect();
        let lines = lines(&file.text, &marked, files, has_no_lead);
        let digits = lines.last()?.number.to_string().len();
        let is_cut = lines.len() < file.text.trim_end().lines().count();
        let title = if is_cut { &words::part_of_file(&file.name) } else { &file.name };
        Some(Block::Fold {
            title: Markup::Plain.span(title),
            is_open: !marked.is_empty() || has_no_lead,
            blocks: vec![Block::Source { lines, digits, message: None }],
        })
    };
    report.source.files.iter().enumerate().filter_map(fold).collect()
}

/// One line of the main file, with nothing marked.
#[cfg(feature = "web-check")]
pub fn line(report: &Report, number: usize, width: usize) -> Block {
    let text = source_line::excerpt(report.source.line(0, number).unwrap_or_default(), &[], width);
    let lines = vec![SourceLine { file: None, number, text, is_highlighted: false }];
    Block::Source { lines, digits: 0, message: None }
}

fn lines(text: &str, marked: &[&MarkedLine], files: Files, has_no_lead: bool) -> Vec<SourceLine> {
    let mut lines = Vec::new();
    for (number, text) in (1..).zip(text.trim_end().lines()) {
        let is_near = marked.iter().any(|line| line.number.abs_diff(number) <= LINES_AROUND_A_MARK);
        let is_shown = match files {
            Files::None => false,
            // A teacher cannot review a mark without the code.
            Files::NearMarkedLines => is_near || has_no_lead && number <= 2 * LINES_AROUND_A_MARK,
            Files::All => is_near || number <= MOST_LINES,
        };
        if is_shown {
            let here = marked.iter().filter(|line| line.number == number);
            let marks: Vec<_> = here.clone().flat_map(|line| line.marks.clone()).collect();
            let text = source_line::spans(&elide(text, LONGEST_LINE), &marks);
            lines.push(SourceLine { file: None, number, text, is_highlighted: here.count() > 0 });
        }
    }
    lines
}
