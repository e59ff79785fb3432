//! The standard streams: results on one, warnings and errors on the other.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use indicatif::ProgressBar;

use crate::custom::Fault;
use crate::exercise::BoxError;
use crate::report::style::{BAD, WARNING, paint};
use crate::text::escape_lines;

/// Input that a game cannot read, already laid out with its source line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Writes a result to standard output, without its colours unless that is a terminal.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout().lock());
    write(&mut out)?;
    out.flush()
}

/// As [`print()`], for a verdict, whose exit code must stand even if nobody reads the rest.
pub fn print_unless_closed(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    print(write).or_else(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
    })
}

/// A bar on standard error that stays hidden unless that is a terminal.
pub fn progress_bar() -> ProgressBar {
    let bar = ProgressBar::new_spinner();
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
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
    if let Some(Fault::InFile { file, invalid }) = error.downcast_ref::<Fault>() {
        return tell(invalid.render(file));
    }
    match error.downcast_ref::<BadInput>() {
        Some(bad_input) => tell(bad_input),
        None => {
            tell(format_args!("{}: {}", paint(BAD, "error"), escape_lines(&format!("{error:#}"))))
        }
    }
}

/// Keeps an exercise's fault what it is, so that [`error`] can show its place.
pub fn unboxed(error: BoxError) -> anyhow::Error {
    error.downcast::<Fault>().map_or_else(anyhow::Error::from_boxed, |fault| (*fault).into())
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{message}");
}
