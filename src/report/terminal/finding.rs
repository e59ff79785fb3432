//! Where the fault is. It follows a report that has been shown already.

use std::io;

use textwrap::core::display_width;

use super::page::{Page, Room};
use crate::check::{Evidence, Failure, Finding, Location, Report, Source};
use crate::report::diff::Span;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, paint};
use crate::report::{source_line, wording};
use crate::text::escape;

impl Page<'_> {
    /// `shown` are the failures as the report had them before the search.
    pub fn finding(
        &mut self,
        report: &Report,
        finding: &Finding,
        shown: &[Failure],
    ) -> io::Result<()> {
        let is_proved = finding.repair.is_some();
        if is_proved {
            self.repair(finding)?;
        }
        if let Some(note) = &finding.note {
            self.gap()?;
            self.wrapped("  ", &escape(note))?;
        }
        // The failure has shown the line of its crash.
        let is_new = |location: &&Location| !is_proved && location.evidence != Evidence::Crash;
        if let Some(lead) = finding.locations.iter().find(is_new) {
            self.gap()?;
            let file = lead.lines.first().map_or(0, |line| line.file);
            self.wrapped("  ", &format!("In {}:", escape(&report.source.files[file].name)))?;
            self.location(finding, lead)?;
        }
        self.new_names(report, shown)?;
        match &finding.repair {
            Some(repair) if self.setting.reveals => self.diff(repair),
            _ => Ok(()),
        }
    }

    fn repair(&mut self, finding: &Finding) -> io::Result<()> {
        let lines = finding.locations.iter().flat_map(|it| &it.lines);
        let places = wording::places(self.setting.source, lines);
        self.gap()?;
        self.wrapped("  ", &paint(STRONG, format!("Look at {places}:")))?;
        finding.locations.iter().try_for_each(|location| self.location(finding, location))
    }

    fn location(&mut self, finding: &Finding, location: &Location) -> io::Result<()> {
        let numbers = finding.locations.iter().flat_map(|it| &it.lines).map(|line| line.number);
        let digits = numbers.max().unwrap_or_default().to_string().len();
        let margin = |label: &str| paint(FAINT, format!("    {label:>digits$} |"));
        let room = self.setting.width.saturating_sub(digits + 7).max(40);
        let source = self.setting.source;
        let marked = || finding.locations.iter().flat_map(|it| &it.lines);
        let mut last_file = None;
        self.gap()?;
        for line in &location.lines {
            let names_other_files = location.evidence == Evidence::Repair
                && marked().any(|other| other.file != line.file);
            if last_file.replace(line.file) != Some(line.file) && names_other_files {
                self.line(paint(FAINT, format!("    {}", escape(&source.files[line.file].name))))?;
            }
            let text = source.line(line.file, line.number).unwrap_or_default();
            let spans = source_line::excerpt(text, &line.marks, room);
            let coloured =
                |span: &Span| if span.differs { paint(BAD, &span.text) } else { span.text.clone() };
            let under = |span: &Span| {
                if span.differs { "^" } else { " " }.repeat(display_width(&span.text))
            };
            let carets: String = spans.iter().map(under).collect();
            self.line(format!(
                "{} {}",
                margin(&line.number.to_string()),
                spans.iter().map(coloured).collect::<String>()
            ))?;
            if carets.contains('^') {
                self.line(format!("{} {}", margin(""), paint(BAD, carets.trim_end())))?;
            }
        }
        self.wrapped(&" ".repeat(digits + 7), &location.message)
    }

    /// The mistakes that only the search has brought out.
    fn new_names(&mut self, report: &Report, shown: &[Failure]) -> io::Result<()> {
        let mut named: Vec<_> = shown.iter().map(|failure| &failure.mistakes).collect();
        for (index, failure) in report.failures.iter().enumerate() {
            if failure.mistakes.is_empty() || named.contains(&&failure.mistakes) {
                continue;
            }
            named.push(&failure.mistakes);
            self.gap()?;
            let is_same = |other: &Failure| {
                other.case == failure.case && other.difference == failure.difference
            };
            if self.room == Room::Plenty && !shown.iter().any(is_same) {
                self.failure(report, index)?;
            } else {
                self.causes(&Failure { notes: Vec::new(), ..failure.clone() }, None)?;
            }
        }
        Ok(())
    }

    fn diff(&mut self, repair: &Source) -> io::Result<()> {
        self.gap()?;
        self.wrapped(
            "  ",
            "The change that was tried. It passes, but there may be a plainer one:",
        )?;
        let files = self.setting.source.files.iter().zip(&repair.files);
        for (before, after) in files.filter(|(before, after)| before != after) {
            self.gap()?;
            if repair.has_several_files() {
                self.line(paint(FAINT, format!("    {}", escape(&after.name))))?;
            }
            self.changes(&before.text, &after.text)?;
        }
        Ok(())
    }

    fn changes(&mut self, before: &str, after: &str) -> io::Result<()> {
        for line in wording::changes(before, after).lines() {
            let style = match line.chars().next() {
                Some('+') => GOOD,
                Some('-') => BAD,
                _ => FAINT,
            };
            self.line(format!("    {}", paint(style, line)))?;
        }
        Ok(())
    }
}
