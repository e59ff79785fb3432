//! A report as the page gets it.

use serde::Serialize;

use super::program::WebProgram;
use crate::check::{MarkedLine, Report};
use crate::report::json::{self, CheckJson};
use crate::report::view::{self, Block, Options};
use crate::report::words;
use crate::text::escape;

#[derive(Serialize)]
pub struct View {
    blocks: Vec<Block>,
    /// For a screen reader.
    summary: String,
    /// For the editor to mark.
    faulty_lines: Vec<FaultyLine>,
    /// Whether a check with `traces` would show more steps.
    has_more_steps: bool,
    /// As `check --json` prints it.
    json: String,
}

#[derive(Serialize)]
struct FaultyLine {
    number: usize,
    /// In units of UTF-16, as an editor counts.
    marks: Vec<[usize; 2]>,
}

impl View {
    pub fn of(report: &Report, program: &WebProgram) -> Self {
        let options = Options {
            time_factor: program.time_factor,
            shows_repair: true,
            has_stepper: true,
            ..Options::new(program.run_limits())
        };
        let faulty = |&MarkedLine { file, number, ref marks }| {
            let text = report.source.line(file, number).unwrap_or_default();
            let units = |offset| text[..text.floor_char_boundary(offset)].encode_utf16().count();
            let marks = marks.iter().map(|mark| [mark.start, mark.end].map(units)).collect();
            FaultyLine { number, marks }
        };
        // A compiler often names the line after a slip.
        let error_line = program.error_line().filter(|_| report.marked_lines().next().is_none());
        let mut blocks = view::whole(report, &options);
        blocks.extend(error_line.map(|number| view::line(report, number, options.source_width)));
        let error_line = error_line.map(|number| FaultyLine { number, marks: Vec::new() });
        Self {
            blocks,
            summary: summary(report),
            faulty_lines: report.marked_lines().map(faulty).chain(error_line).collect(),
            has_more_steps: report
                .failures
                .iter()
                .any(|it| !it.trace.as_ref().is_some_and(|it| it.is_whole)),
            json: json::line(&CheckJson::new(report, false)),
        }
    }
}

fn summary(report: &Report) -> String {
    let first = report.failures.first();
    let title = first.map(|first| words::failure_title(first, report).0).unwrap_or_else(|| {
        let (title, rest) = words::headline(report);
        title + &rest
    });
    let mut parts = vec![title];
    let mistakes = first.iter().flat_map(|first| &first.mistakes);
    parts.extend(mistakes.map(|it| format!("{} {}.", words::LIKELY_MISTAKE, it.summary)));
    if report.localisation.as_ref().is_some_and(|it| it.repair.is_some()) {
        parts.push(words::look_at(&report.source, report.marked_lines()));
    }
    escape(&parts.join(" "))
}
