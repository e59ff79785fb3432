//! A check's result for a student to read, in about one screen.

mod failure;
mod finding;
mod page;

use std::io::{self, Write};

use anstream::StripStream;
pub use page::Setting;
use page::{Page, Room};
use textwrap::core::display_width;

use super::style::{BAD, FAINT, GOOD, STRONG, WARNING, paint};
use super::wording;
use crate::check::{Failure, Limits, Report, Transcript, Verdict, Warning};
use crate::text::{count, elide, escape, escape_lines};

const MOST_COMPILER_LINES: usize = 20;

/// All but where the fault is. Gives the number of rows that it took.
pub fn write(out: &mut dyn Write, report: &Report, setting: &Setting<'_>) -> io::Result<usize> {
    fit(out, setting, |page| page.report(report))
}

/// Where the fault is. `shown` are the failures as [`write()`] was given them.
pub fn write_finding(
    out: &mut dyn Write,
    report: &Report,
    shown: &[Failure],
    setting: &Setting<'_>,
) -> io::Result<()> {
    let Some(finding) = &report.finding else { return Ok(()) };
    fit(out, setting, |page| page.finding(report, finding, shown)).map(drop)
}

/// Writes as much as there is room for, and gives the number of rows.
fn fit(
    out: &mut dyn Write,
    setting: &Setting<'_>,
    fill: impl Fn(&mut Page) -> io::Result<()>,
) -> io::Result<usize> {
    let height = setting.height.unwrap_or(usize::MAX);
    let mut text = Vec::new();
    for room in [Room::Plenty, Room::OneFailure, Room::Tight] {
        text.clear();
        fill(&mut Page { out: &mut text, setting, room })?;
        if rows(&text, setting.width).sum::<usize>() <= height {
            break;
        }
    }
    // What is left over is cut from the end, so that the start stays in view.
    let mut used = 0;
    for (line, rows) in text.split_inclusive(|&byte| byte == b'\n').zip(rows(&text, setting.width))
    {
        if used + rows > height {
            break;
        }
        used += rows;
        out.write_all(line)?;
    }
    Ok(used)
}

/// The whole report, without colours or commands.
pub fn plain_text(report: &Report, limits: Limits) -> String {
    let setting = Setting {
        width: 100,
        height: None,
        limits,
        source: &report.source,
        is_own_input: false,
        reveals: false,
        commands: &[],
    };
    let mut text = StripStream::new(Vec::new());
    write(&mut text, report, &setting).expect("a Vec takes any write");
    write_finding(&mut text, report, &report.failures, &setting).expect("a Vec takes any write");
    String::from_utf8_lossy(&text.into_inner()).trim_end().to_owned()
}

/// How many rows of a terminal each line of `text` takes.
fn rows(text: &[u8], width: usize) -> impl Iterator<Item = usize> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    lines.map(move |line| display_width(line.trim_end()).div_ceil(width).max(1))
}

impl Page<'_> {
    fn report(&mut self, report: &Report) -> io::Result<()> {
        self.line(paint(FAINT, wording::heading(report)))?;
        self.gap()?;
        if let Some(transcript) = report.transcript.as_ref().filter(|_| self.room == Room::Plenty) {
            self.transcript(transcript)?;
        }
        match &report.compile_error {
            Some(message) => self.compile_error(message)?,
            None if report.failures.is_empty() => self.acceptance(report)?,
            None => self.failures(report)?,
        }
        if let Some(sentence) = wording::stopped_short(report) {
            self.paragraph(&sentence)?;
        }
        if let Some(scope) = &report.scope {
            self.paragraph(&escape(scope))?;
        }
        self.warnings(&report.warnings)
    }

    fn transcript(&mut self, transcript: &Transcript) -> io::Result<()> {
        for (title, text) in
            [("Output", &transcript.stdout), ("Standard error", &transcript.stderr)]
        {
            if text.is_empty() {
                self.line(paint(FAINT, format!("{title}: none.")))?;
            } else {
                self.line(paint(STRONG, format!("{title}:")))?;
                escape_lines(text).lines().try_for_each(|line| self.line(format!("    {line}")))?;
            }
            self.gap()?;
        }
        Ok(())
    }

    fn warnings(&mut self, warnings: &[Warning]) -> io::Result<()> {
        for warning in warnings.iter().filter(|warning| !warning.is_minor) {
            self.gap()?;
            self.wrapped(&paint(WARNING, "! "), &escape(&warning.message))?;
        }
        match warnings.iter().filter(|warning| warning.is_minor).count() {
            0 => Ok(()),
            minor => {
                let inputs = count(minor, "odd input");
                let text = format!(
                    "It also has its own answer to {inputs} that the exercise leaves open. That is no fault."
                );
                self.paragraph(&paint(FAINT, text))
            }
        }
    }

    fn failures(&mut self, report: &Report) -> io::Result<()> {
        let shown = if self.room == Room::Plenty { report.failures.len() } else { 1 };
        for index in 0..shown {
            if index > 0 {
                self.gap()?;
            }
            self.failure(report, index)?;
        }
        match report.failures.len() - shown {
            0 => wording::other_failures(report).map_or(Ok(()), |note| self.paragraph(&note)),
            more => {
                let faults = count(more, "more fault");
                self.paragraph(&format!("No room for {faults}. A check without --watch shows all."))
            }
        }
    }

    fn acceptance(&mut self, report: &Report) -> io::Result<()> {
        let title = report.verdict.title();
        let (mark, style) = if report.unchecked.run == 0 { ("✓", GOOD) } else { ("!", WARNING) };
        let headline = format!("{}: {}.", paint(style, title), wording::what_was_checked(report));
        self.wrapped(&paint(style, format!("{mark} ")), &headline)
    }

    fn compile_error(&mut self, message: &str) -> io::Result<()> {
        self.line(paint(BAD, format!("✗ {}.", Verdict::CompileError.title())))?;
        self.gap()?;
        let mut lines = message.lines();
        for line in lines.by_ref().take(MOST_COMPILER_LINES) {
            self.line(format!("    {}", escape_lines(&elide(line, 300))))?;
        }
        match lines.count() {
            0 => Ok(()),
            more => self.line(paint(FAINT, format!("    … and {}", count(more, "more line")))),
        }
    }
}
