//! A check's result for a student to read, in about one screen.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::diff::{self, Span};
use super::style::{BAD, FAINT, GOOD, STRONG, WARNING, pad, paint};
use crate::check::{Failure, Report, Verdict};
use crate::program::Limits;
use crate::text::{count, elide, escape, escape_lines};

/// Longer games are shown by their start and the lines around the wrong step.
const MOST_GAME_LINES: usize = 12;
const MOST_COMPILER_LINES: usize = 20;
const LABEL_WIDTH: usize = 10;

/// What the report needs to know of the call.
pub struct Setting<'a> {
    pub width: usize,
    pub limits: Limits,
    /// The name and text of the program's file.
    pub source: Option<(&'a str, &'a str)>,
    /// The game was the user's own, so it is not called the smallest.
    pub is_own_game: bool,
    /// For each failure, the commands that show it again, each after what it is for.
    pub commands: &'a [Vec<(&'static str, String)>],
}

pub fn write(out: &mut dyn Write, report: &Report, setting: &Setting<'_>) -> io::Result<()> {
    let mut page = Page { out, setting };
    let games = (report.games.run > 0).then(|| count(report.games.run, "game"));
    let heading =
        [report.game.map(|game| game.to_string()), Some(escape(&report.toolchain)), games];
    page.line(paint(FAINT, Vec::from_iter(heading.into_iter().flatten()).join(" · ")))?;
    page.line("")?;
    match &report.compile_error {
        Some(message) => page.compile_error(message)?,
        None if report.failures.is_empty() => page.acceptance(report)?,
        None => (0..report.failures.len()).try_for_each(|index| page.failure(report, index))?,
    }
    if report.games.run < report.games.planned {
        let planned = report.games.planned;
        page.line("")?;
        page.wrapped(
            "",
            &format!(
                "The check stopped short of its {planned} games, as each such failure takes long."
            ),
        )?;
    }
    for warning in &report.warnings {
        page.line("")?;
        page.wrapped(&paint(WARNING, "! "), &escape(&warning.message))?;
    }
    Ok(())
}

/// What a run did in place of printing the expected line, for any verdict but a wrong answer.
pub fn ending(failure: &Failure, limits: Limits) -> Option<String> {
    let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
    Some(match failure.verdict {
        Verdict::RuntimeError => escape(&elide(&failure.crash.as_ref()?.message, 200)),
        Verdict::TimeLimit => {
            format!("no end within the time limit of {} s", limits.cpu.as_secs_f64())
        }
        Verdict::MemoryLimit => {
            format!("more than {} MB of memory in use", megabytes(limits.memory))
        }
        Verdict::OutputLimit => format!("more than {} MB of output", megabytes(limits.output)),
        Verdict::Idle => "no whole line, while the program waits for input".to_owned(),
        Verdict::Accepted | Verdict::WrongAnswer | Verdict::CompileError => return None,
    })
}

struct Page<'a> {
    out: &'a mut dyn Write,
    setting: &'a Setting<'a>,
}

impl Page<'_> {
    fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.out, "{}", text.as_ref().trim_end())
    }

    /// `text` after `lead`, wrapped to stand clear of it.
    fn wrapped(&mut self, lead: &str, text: &str) -> io::Result<()> {
        let indent = " ".repeat(display_width(lead));
        let options = textwrap::Options::new(self.setting.width)
            .initial_indent(lead)
            .subsequent_indent(&indent)
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.line(textwrap::fill(text, options))
    }

    fn labelled(&mut self, label: &str, text: &str) -> io::Result<()> {
        self.line(format!("  {}{text}", paint(FAINT, pad(label, LABEL_WIDTH))))
    }

    fn acceptance(&mut self, report: &Report) -> io::Result<()> {
        let summary = match report.games.run {
            1 => "the game did not fail".to_owned(),
            games => format!("all {games} games passed"),
        };
        self.line(format!("{}: {summary}.", paint(GOOD, "✓ Accepted")))
    }

    fn compile_error(&mut self, message: &str) -> io::Result<()> {
        self.line(paint(BAD, format!("✗ {}.", Verdict::CompileError.title())))?;
        self.line("")?;
        let mut lines = message.lines();
        for line in lines.by_ref().take(MOST_COMPILER_LINES) {
            self.line(format!("    {}", escape_lines(&elide(line, 300))))?;
        }
        match lines.count() {
            0 => Ok(()),
            more => self.line(paint(FAINT, format!("    … and {}", count(more, "more line")))),
        }
    }

    fn failure(&mut self, report: &Report, index: usize) -> io::Result<()> {
        let failure = &report.failures[index];
        if index > 0 {
            self.line("")?;
        }
        let title = failure.verdict.title();
        self.line(match failure.games {
            _ if self.setting.is_own_game => paint(BAD, format!("✗ {title} in this game:")),
            games => format!(
                "{} The smallest:",
                paint(BAD, format!("✗ {title} in {}.", count(games, "game")))
            ),
        })?;
        self.line("")?;
        self.game(failure)?;
        self.line("")?;
        self.outputs(failure)?;
        self.line("")?;
        for mistake in &failure.mistakes {
            self.wrapped(
                "  ",
                &format!("{} {}.", paint(STRONG, "Likely mistake:"), mistake.summary),
            )?;
        }
        failure.notes.iter().try_for_each(|note| self.wrapped("  ", &escape(note)))?;
        if !failure.mistakes.is_empty() && report.games.failed > 1 {
            match report.games.failed {
                2 if failure.games == 2 => self.line("  This explains both failures.")?,
                all if all == failure.games => {
                    self.line(format!("  This explains all {all} failures."))?
                }
                all => {
                    self.line(format!("  This shows in {} of the {all} failures.", failure.games))?
                }
            }
        }
        failure.mistakes.iter().try_for_each(|mistake| {
            self.wrapped("  ", &format!("{} {}", paint(STRONG, "Hint:"), mistake.hint))
        })?;
        if !failure.mistakes.is_empty() || !failure.notes.is_empty() {
            self.line("")?;
        }
        // One screen has room for every command of one failure, or the first of each.
        let room = if report.failures.len() == 1 { usize::MAX } else { 1 };
        let commands = self.setting.commands.get(index).into_iter().flatten();
        commands
            .take(room)
            .try_for_each(|(purpose, command)| self.labelled(purpose, &escape(command)))
    }

    fn game(&mut self, failure: &Failure) -> io::Result<()> {
        let lines = Vec::from_iter(failure.input.lines());
        let marked = failure.step.as_ref().map(|step| step.input_line);
        let focus = marked.unwrap_or(lines.len() - 1);
        let is_shown = |line: usize| {
            lines.len() <= MOST_GAME_LINES
                || line < 4
                || (focus.saturating_sub(3)..=focus + 1).contains(&line)
        };
        let numbers = Vec::from_iter(0..lines.len());
        for run in numbers.chunk_by(|&one, &next| !is_shown(one) && !is_shown(next)) {
            let text = format!("    {}", elide(lines[run[0]], 200));
            match &failure.step {
                _ if run.len() > 1 => {
                    self.line(paint(FAINT, format!("    … {} more lines", run.len())))?
                }
                Some(step) if marked == Some(run[0]) => {
                    let lead = format!("{}  {} ", pad(&text, 11), paint(BAD, "←"));
                    self.wrapped(&lead, &format!("{}: {}", step.label, step.rule))?;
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
        let room = self.setting.width.saturating_sub(LABEL_WIDTH + 2).max(60);
        let (expected, actual) =
            (failure.difference.expected.as_deref(), failure.difference.actual.as_deref());
        let diff = diff::compare(expected.unwrap_or_default(), actual.unwrap_or_default(), room);
        let ending = ending(failure, self.setting.limits);
        match expected {
            Some(_) => self.marked(
                "expected",
                &diff.expected,
                GOOD,
                !diff.actual.iter().any(|span| span.differs),
            )?,
            None => {
                self.labelled("expected", &paint(FAINT, "(a normal end, with no more output)"))?
            }
        }
        match actual {
            Some("") => self.labelled("got", &paint(FAINT, "(an empty line)"))?,
            Some(_) => self.marked("got", &diff.actual, BAD, true)?,
            None if ending.is_some() => {}
            None if failure.actual.is_empty() => {
                self.labelled("got", &paint(FAINT, "(no output at all)"))?
            }
            None => self.labelled("got", &paint(FAINT, "(no more output)"))?,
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
        self.labelled(label, &String::from_iter(spans.iter().map(coloured)))?;
        let under =
            |span: &Span| if span.differs { "^" } else { " " }.repeat(display_width(&span.text));
        let marks = String::from_iter(spans.iter().map(under));
        if carets && marks.contains('^') {
            self.labelled("", &paint(style, marks.trim_end()))
        } else {
            Ok(())
        }
    }

    fn abnormal_end(&mut self, label: &str, ending: &str, failure: &Failure) -> io::Result<()> {
        let line = failure.crash.as_ref().and_then(|crash| crash.line);
        let Some((line, (name, source))) = line.zip(self.setting.source) else {
            return self.labelled(label, &paint(BAD, ending));
        };
        let place = paint(FAINT, format!("({}, line {line})", escape(name)));
        let code = source.lines().nth((line as usize).saturating_sub(1)).unwrap_or_default();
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
