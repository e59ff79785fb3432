//! A check's result for a student to read, in about one screen.

use std::io::{self, Write};

use anstream::StripStream;
use textwrap::core::display_width;

use super::diff::{self, Span};
use super::style::{BAD, FAINT, GOOD, STRONG, WARNING, pad, paint};
use crate::check::{Failure, Limits, Report, Transcript, Verdict, Warning};
use crate::text::{count, elide, escape, escape_lines};

/// Longer games are shown by their start and the lines around the wrong step.
const MOST_GAME_LINES: usize = 12;
const MOST_COMPILER_LINES: usize = 20;
const LABEL_WIDTH: usize = 10;

/// What the report needs to know of the call.
pub struct Setting<'a> {
    pub width: usize,
    /// The most rows to fill, where the start of the report must stay in view.
    pub height: Option<usize>,
    pub limits: Limits,
    /// The name and text of the program's file.
    pub source: Option<(&'a str, &'a str)>,
    /// The game was the user's own, so it is not called the smallest.
    pub is_own_game: bool,
    /// For each failure, the commands that show it again, each after what it is for.
    pub commands: &'a [Vec<(&'static str, String)>],
}

pub fn write(out: &mut dyn Write, report: &Report, setting: &Setting<'_>) -> io::Result<()> {
    let Some(height) = setting.height else {
        return Page { out, setting, room: Room::Plenty }.report(report);
    };
    let mut text = Vec::new();
    for room in [Room::Plenty, Room::OneFailure, Room::Tight] {
        text.clear();
        Page { out: &mut text, setting, room }.report(report)?;
        if rows(&text, setting.width).sum::<usize>() <= height {
            break;
        }
    }
    // What is left over is cut from the end, so that the start stays in view.
    let mut used = 0;
    for (line, rows) in text.split_inclusive(|&byte| byte == b'\n').zip(rows(&text, setting.width))
    {
        used += rows;
        if used > height {
            break;
        }
        out.write_all(line)?;
    }
    Ok(())
}

/// The report without colours, commands or the program's source.
pub fn plain_text(report: &Report, limits: Limits) -> String {
    let setting = Setting {
        width: 100,
        height: None,
        limits,
        source: None,
        is_own_game: false,
        commands: &[],
    };
    let mut text = StripStream::new(Vec::new());
    write(&mut text, report, &setting).expect("a Vec takes any write");
    String::from_utf8_lossy(&text.into_inner()).trim_end().to_owned()
}

/// How many rows of a terminal each line of `text` takes.
fn rows(text: &[u8], width: usize) -> impl Iterator<Item = usize> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    lines.map(move |line| display_width(line.trim_end()).div_ceil(width).max(1))
}

/// A sentence for the failed games that no failure in the report stands for.
pub fn other_failures(report: &Report) -> Option<String> {
    let games = count(report.other_failures, "more game");
    (report.other_failures > 0).then(|| {
        format!("Not shown: {games} failed, and more may be wrong. Mend this, then check again.")
    })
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
        Verdict::OutputLimit => {
            format!("output without end, or more than {} MB of it", megabytes(limits.output))
        }
        Verdict::Idle => "no whole line, while the program waits for input".to_owned(),
        Verdict::Accepted | Verdict::WrongAnswer | Verdict::CompileError => return None,
    })
}

/// How many of the `failed` games a named mistake is behind. What would be left once it is mended
/// is not known, since one mistake can hide another.
fn share(failure: &Failure, failed: usize) -> String {
    match failure.count {
        games if failure.is_hidden => {
            format!("It comes after the other mistake, in {games} of the {failed} failures.")
        }
        2 if failed == 2 => "Both failures start with this mistake.".to_owned(),
        games if games == failed => format!("All {failed} failures start with this mistake."),
        1 => format!("One of the {failed} failures starts with this mistake."),
        games => format!("{games} of the {failed} failures start with this mistake."),
    }
}

struct Page<'a> {
    out: &'a mut dyn Write,
    setting: &'a Setting<'a>,
    room: Room,
}

/// How much of a report there is room for.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    Plenty,
    /// The first failure, without its commands.
    OneFailure,
    /// The same without empty lines, and with less of a long game.
    Tight,
}

impl Page<'_> {
    fn report(&mut self, report: &Report) -> io::Result<()> {
        let games = (report.cases.run > 0).then(|| count(report.cases.run, "game"));
        let heading =
            [report.exercise.as_deref().map(escape), Some(escape(&report.toolchain)), games];
        let heading: Vec<String> = heading.into_iter().flatten().collect();
        self.line(paint(FAINT, heading.join(" · ")))?;
        self.gap()?;
        if let Some(transcript) = report.transcript.as_ref().filter(|_| self.room == Room::Plenty) {
            self.transcript(transcript)?;
        }
        match &report.compile_error {
            Some(message) => self.compile_error(message)?,
            None if report.failures.is_empty() => self.acceptance(report)?,
            None => self.failures(report)?,
        }
        if report.cases.run < report.cases.planned {
            let planned = report.cases.planned;
            self.paragraph(&format!(
                "The check stopped short of its {planned} games, as each such failure takes long."
            ))?;
        }
        self.warnings(&report.warnings)
    }

    fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        writeln!(self.out, "{}", text.as_ref().trim_end())
    }

    fn gap(&mut self) -> io::Result<()> {
        if self.room == Room::Tight { Ok(()) } else { writeln!(self.out) }
    }

    fn paragraph(&mut self, text: &str) -> io::Result<()> {
        self.gap()?;
        self.wrapped("", text)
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
                let cases = count(minor, "odd case");
                let text =
                    format!("It differs in {cases} that the exercise leaves open (see --json).");
                self.paragraph(&paint(FAINT, text))
            }
        }
    }

    fn failures(&mut self, report: &Report) -> io::Result<()> {
        let shown = if self.room == Room::Plenty { report.failures.len() } else { 1 };
        (0..shown).try_for_each(|index| self.failure(report, index))?;
        match report.failures.len() - shown {
            0 => other_failures(report).map_or(Ok(()), |note| self.paragraph(&note)),
            more => {
                let faults = count(more, "more fault");
                self.paragraph(&format!("No room for {faults}. A check without --watch shows all."))
            }
        }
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
        let summary = match report.cases.run {
            1 => "the game did not fail".to_owned(),
            games => format!("all {games} games passed"),
        };
        self.line(format!("{}: {summary}.", paint(GOOD, "✓ Accepted")))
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

    fn failure(&mut self, report: &Report, index: usize) -> io::Result<()> {
        let failure = &report.failures[index];
        if index > 0 {
            self.gap()?;
        }
        let title = failure.title();
        self.line(match failure.count {
            _ if self.setting.is_own_game => paint(BAD, format!("✗ {title} in this game:")),
            games => format!(
                "{} The smallest:",
                paint(BAD, format!("✗ {title} in {}.", count(games, "game")))
            ),
        })?;
        self.gap()?;
        self.game(failure)?;
        self.gap()?;
        self.outputs(failure)?;
        if !failure.mistakes.is_empty() || !failure.notes.is_empty() {
            self.gap()?;
        }
        for mistake in &failure.mistakes {
            let lead = paint(STRONG, "Likely mistake:");
            self.wrapped("  ", &format!("{lead} {}.", escape(&mistake.summary)))?;
        }
        failure.notes.iter().try_for_each(|note| self.wrapped("  ", &escape(note)))?;
        if !failure.mistakes.is_empty() && report.cases.failed > 1 {
            self.wrapped("  ", &share(failure, report.cases.failed))?;
        }
        for mistake in &failure.mistakes {
            self.wrapped("  ", &format!("{} {}", paint(STRONG, "Hint:"), escape(&mistake.hint)))?;
        }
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

    fn game(&mut self, failure: &Failure) -> io::Result<()> {
        let lines: Vec<&str> = failure.case.input().lines().collect();
        if lines.is_empty() {
            return self.line(paint(FAINT, "    (no input)"));
        }
        let marked = failure.step.as_ref().map(|step| step.input_line);
        let focus = marked.unwrap_or(lines.len() - 1);
        let (whole, around) = if self.room == Room::Tight { (5, 0) } else { (MOST_GAME_LINES, 3) };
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
