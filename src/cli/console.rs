//! The standard streams: results on one, warnings and errors on the other. Also the exit codes.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::exercise::BoxError;
use crate::report::style::{BAD, WARNING, paint};
use crate::teacher_exercise::ExerciseFault;
use crate::text::escape_lines;

/// The exit code when a judged program has failed.
const FAILED: u8 = 1;
/// The exit code when the call, the input or the machine is at fault.
pub const FAULT: u8 = 2;

pub fn exit_code(has_failed: bool) -> ExitCode {
    if has_failed { FAILED.into() } else { ExitCode::SUCCESS }
}

/// Input that a game cannot read, already laid out with its source line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Writes a result to standard output, without its colours unless that is a terminal.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// As [`print()`], for a verdict, whose exit code must stand even if nobody reads the rest.
pub fn print_unless_closed(text: impl Display) -> anyhow::Result<()> {
    print(|out| write!(out, "{text}"))
        .or_else(|it| if is_closed_pipe(&it) { Ok(()) } else { Err(it) })
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub const OPENING: &str = "Preparing the exercise";

/// Says on standard error what is going on, if that is a terminal, until it is dropped.
pub fn spinner(work: &'static str) -> ProgressBar {
    let bar = ProgressBar::new_spinner().with_message(work);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// `name` takes the place of `{msg}` in the `template`.
pub fn start_stage(bar: &ProgressBar, template: &str, name: &'static str, total: usize) {
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.set_length(total as u64);
    bar.set_message(name);
}

/// Shows a failure above the `bar`, as its `{prefix}`. Without a terminal, it is a line of its own.
pub fn tell_meanwhile(bar: &ProgressBar, message: &str) {
    let line = format!("✗ {}", escape_lines(message));
    if bar.is_hidden() { tell(line) } else { bar.set_prefix(line + "\n") }
}

/// The width for a report's prose, which is hard to read if it is wider.
pub fn report_width() -> usize {
    width().unwrap_or(usize::MAX).min(100)
}

/// The width of standard output, if it is a terminal.
pub fn width() -> Option<usize> {
    size().map(|(columns, _)| columns.into())
}

pub fn height() -> Option<usize> {
    size().map(|(_, rows)| rows.into())
}

fn size() -> Option<(u16, u16)> {
    let size = io::stdout().is_terminal().then(crossterm::terminal::size)?;
    size.ok().filter(|&(columns, rows)| columns > 0 && rows > 0)
}

pub fn warn(message: impl Display) {
    tell(format_args!("{}: {}", paint(WARNING, "warning"), escape_lines(&message.to_string())));
}

pub fn error(error: &anyhow::Error) {
    if let Some(ExerciseFault::InFile { file, invalid }) = error.downcast_ref::<ExerciseFault>() {
        return tell(invalid.render(file));
    }
    if let Some(bad_input) = error.downcast_ref::<BadInput>() {
        return tell(bad_input);
    }
    tell(format_args!("{}: {}", paint(BAD, "error"), escape_lines(&format!("{error:#}"))));
}

/// Keeps an exercise's fault what it is, so that [`error`] can show its place.
pub fn unboxed(error: BoxError) -> anyhow::Error {
    let fault = error.downcast::<ExerciseFault>();
    fault.map_or_else(anyhow::Error::from_boxed, |fault| (*fault).into())
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}
