//! One failure: its input, the line that went wrong, and what is known of the cause.

use std::io;

use textwrap::core::display_width;

use super::page::{LABEL_WIDTH, Page, Room};
use crate::check::{Failure, Report};
use crate::report::diff::Span;
use crate::report::style::{BAD, FAINT, GOOD, STRONG, pad, paint};
use crate::report::wording;
use crate::text::{count, elide, escape};

/// Longer inputs are shown by their start and the lines around the wrong step.
const MOST_INPUT_LINES: usize = 12;

impl Page<'_> {
    pub fn failure(&mut self, report: &Report, index: usize) -> io::Result<()> {
        let failure = &report.failures[index];
        self.line(if self.setting.is_own_input {
            paint(BAD, format!("✗ {} in this {}:", failure.title(), report.nouns.test))
        } else {
            let title = paint(BAD, format!("✗ {}", wording::failure_title(failure, report)));
            format!("{title} {}", wording::input_lead(failure))
        })?;
        self.gap()?;
        self.input(failure)?;
        self.gap()?;
        self.outputs(failure)?;
        if !failure.mistakes.is_empty() || !failure.notes.is_empty() {
            self.gap()?;
        }
        self.causes(failure, Some(report))?;
        // One screen has room for every command of one failure, or the first of each.
        let most = match self.room {
            Room::Plenty if report.failures.len() == 1 => usize::MAX,
            Room::Plenty => 1,
            Room::OneFailure | Room::Tight => 0,
        };
        let commands = self.setting.commands.get(index).into_iter().flatten();
        for (number, (purpose, command)) in commands.take(most).enumerate() {
            if number == 0 {
                self.gap()?;
            }
            self.labelled(purpose, &escape(command))?;
        }
        Ok(())
    }

    /// With the `report`, it also says what share of the failures a mistake is behind.
    pub fn causes(&mut self, failure: &Failure, report: Option<&Report>) -> io::Result<()> {
        for mistake in &failure.mistakes {
            let lead = paint(STRONG, "Likely mistake:");
            self.wrapped("  ", &format!("{lead} {}.", escape(&mistake.summary)))?;
        }
        failure.notes.iter().try_for_each(|note| self.wrapped("  ", &escape(note)))?;
        if let Some(report) =
            report.filter(|it| !failure.mistakes.is_empty() && it.cases.failed > 1)
        {
            self.wrapped("  ", &wording::share(failure, report))?;
        }
        for mistake in failure.mistakes.iter().filter(|mistake| !mistake.hint.is_empty()) {
            self.wrapped("  ", &format!("{} {}", paint(STRONG, "Hint:"), escape(&mistake.hint)))?;
        }
        Ok(())
    }

    fn input(&mut self, failure: &Failure) -> io::Result<()> {
        let lines: Vec<&str> = failure.case.input().lines().collect();
        if lines.is_empty() {
            return self.line(paint(FAINT, "    (no input)"));
        }
        let marked = failure.step.as_ref().map(|step| step.input_line);
        let focus = marked.unwrap_or(lines.len() - 1);
        let (whole, around) = if self.room == Room::Tight { (5, 0) } else { (MOST_INPUT_LINES, 3) };
        let is_shown = |line: usize| {
            lines.len() <= whole
                || line <= around
                || (focus.saturating_sub(around)..=focus + 1).contains(&line)
        };
        let numbers: Vec<_> = (0..lines.len()).collect();
        for run in numbers.chunk_by(|&one, &next| !is_shown(one) && !is_shown(next)) {
            let text = format!("    {}", escape(&elide(lines[run[0]], 200)));
            match &failure.step {
                _ if run.len() > 1 => {
                    self.line(paint(FAINT, format!("    … {} more lines", run.len())))?
                }
                Some(step) if marked == Some(run[0]) => {
                    let lead = format!("{}  {} ", pad(&text, 11), paint(BAD, "←"));
                    self.wrapped(&lead, &format!("{}: {}", step.label, step.rule))?;
                }
                _ if lines[run[0]].is_empty() => self.line(paint(FAINT, "    (an empty line)"))?,
                _ if lines[run[0]].starts_with(' ') => {
                    self.line(format!("{text}  {}", paint(FAINT, indentation(lines[run[0]]))))?
                }
                _ => self.line(text)?,
            }
        }
        Ok(())
    }

    fn outputs(&mut self, failure: &Failure) -> io::Result<()> {
        if let Some(step) = &failure.step {
            self.labelled(step.state_name, &step.state)?;
        }
        if let Some(position) = wording::position(failure) {
            self.labelled("at", &position)?;
        }
        let room = self.setting.width.saturating_sub(LABEL_WIDTH + 2).max(60);
        let (expected, actual) =
            (failure.difference.expected.as_deref(), failure.difference.actual.as_deref());
        let diff = wording::line_diff(failure, room);
        let ending = wording::ending(failure, self.setting.limits);
        let label = wording::expected_label(failure);
        let aside = |text: &str| paint(FAINT, format!("({text})"));
        match expected {
            Some("") => self.labelled(label, &aside("an empty line"))?,
            Some(_) => self.marked(
                label,
                &diff.expected,
                GOOD,
                !diff.actual.iter().any(|span| span.differs),
            )?,
            None => self.labelled(label, &aside(wording::nothing_expected(failure)))?,
        }
        match actual {
            Some("") => self.labelled("got", &aside("an empty line"))?,
            Some(_) => self.marked("got", &diff.actual, BAD, true)?,
            None if ending.is_some() => {}
            None => self.labelled("got", &aside(wording::nothing_printed(failure)))?,
        }
        if let Some(note) = diff.note {
            self.labelled("", &note)?;
        }
        match ending {
            Some(ending) => {
                self.abnormal_end(if actual.is_some() { "then" } else { "got" }, &ending, failure)
            }
            None => Ok(()),
        }
    }

    /// With `carets`, the marks are repeated under the line, where they show without colour.
    fn marked(
        &mut self,
        label: &str,
        spans: &[Span],
        style: anstyle::Style,
        carets: bool,
    ) -> io::Result<()> {
        let coloured = |span: &Span| {
            if span.differs { paint(style.underline(), &span.text) } else { span.text.clone() }
        };
        self.labelled(label, &spans.iter().map(coloured).collect::<String>())?;
        let under =
            |span: &Span| if span.differs { "^" } else { " " }.repeat(display_width(&span.text));
        let marks: String = spans.iter().map(under).collect();
        if carets && marks.contains('^') {
            self.labelled("", &paint(style, marks.trim_end()))
        } else {
            Ok(())
        }
    }

    fn abnormal_end(&mut self, label: &str, ending: &str, failure: &Failure) -> io::Result<()> {
        let Some(place) = failure.crash.as_ref().and_then(|crash| crash.place.as_ref()) else {
            return self.labelled(label, &paint(BAD, ending));
        };
        let source = self.setting.source;
        let (file, line) = (source.index_of(place.file.as_deref()), place.line);
        let place = paint(FAINT, format!("({}, line {line})", escape(&source.files[file].name)));
        let code = source.line(file, line).unwrap_or_default();
        if LABEL_WIDTH + display_width(ending) + display_width(&place) + 4 <= self.setting.width {
            self.labelled(label, &format!("{}  {place}", paint(BAD, ending)))?;
        } else {
            self.labelled(label, &paint(BAD, ending))?;
            self.labelled("", &place)?;
        }
        self.labelled(
            "",
            &format!("{} {}", paint(FAINT, format!("{line} |")), escape(&elide(code.trim(), 100))),
        )
    }
}

/// Spaces at the start of a line are hard to see, and to count.
fn indentation(line: &str) -> String {
    let spaces = line.len() - line.trim_start_matches(' ').len();
    format!("(starts with {})", count(spaces, "space"))
}
