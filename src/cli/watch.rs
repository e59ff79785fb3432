//! `turnwise check --watch`

use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use super::console;
use crate::check::{Failure, Listener, Progress, Report, Request};
use crate::program::{Cancel, Target};
use crate::report::style::{BAD, FAINT, GOOD, paint};
use crate::text::{elide, escape, on_one_line};

/// Looking at the path, not at a handle, also follows editors that replace the file, and works on
/// shared and network folders, which send no notice of changes.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// In a smaller terminal, a report scrolls rather than lose its game.
const LEAST_HEIGHT: usize = 16;

/// Runs a check and shows its report.
type Check<'a> = &'a (dyn Fn(&Request, Cancel, Listener<'_>) -> anyhow::Result<Report> + Sync);

/// With `is_json`, standard output holds only the reports, and the rest goes to standard error.
pub fn watch(
    target: &Target,
    mut request: Request,
    check: Check<'_>,
    is_json: bool,
) -> anyhow::Result<ExitCode> {
    let Target::File(path) = target.clone() else {
        anyhow::bail!("--watch needs a file to watch, not a command");
    };
    let say = |line: String| match is_json {
        true => console::tell(line),
        false => drop(console::print(|out| writeln!(out, "{line}"))),
    };
    let mut save = Save::of(&path);
    let mut failures: Vec<Failure> = Vec::new();
    for round in 0.. {
        request.retry = failures.iter().map(|failure| failure.case.input().to_owned()).collect();
        let cancel = Cancel::default();
        let listener = |progress| {
            if let Progress::Retried { index, passed } = progress {
                say(retried(&failures[index], passed));
            }
        };
        match unless_outdated(&path, &save, &cancel, || check(&request, cancel.clone(), &listener))
        {
            // A file that does not compile has neither mended nor kept its failures.
            Some(Ok(report)) if report.compile_error.is_some() => {}
            Some(Ok(report)) => failures = report.failures,
            Some(Err(error)) if round == 0 => return Err(error),
            Some(Err(error)) => console::error(&error),
            None => say(paint(FAINT, "Dropped that check for a newer save.")),
        }
        let name = escape(&path.display().to_string());
        if Save::of(&path) == save {
            let waiting = paint(FAINT, format!("\nWatching {name}. Ctrl-C stops."));
            match is_json {
                true => console::tell(waiting),
                false => console::print(|out| writeln!(out, "{waiting}"))?,
            }
        }
        save = next_save(&path, &save);
        say(paint(
            FAINT,
            format!(
                "\n── {name} was saved at {} ──\n",
                jiff::ZonedDateTime::now().strftime("%H:%M:%S")
            ),
        ));
    }
    Ok(ExitCode::SUCCESS)
}

/// The rows of a terminal that are left for a report, between the lines on the games that were
/// tried again and the three at the bottom.
pub fn report_height(request: &Request) -> Option<usize> {
    Some(console::height()?.saturating_sub(request.retry.len() + 3).max(LEAST_HEIGHT))
}

fn retried(failure: &Failure, passed: bool) -> String {
    let game = elide(&on_one_line(failure.case.input()), 40);
    let what = failure
        .mistakes
        .first()
        .map_or(game.clone(), |mistake| format!("{} ({game})", mistake.summary));
    format!(
        "{} {what}",
        if passed { paint(GOOD, "✓ Fixed:") } else { paint(BAD, "✗ Still fails:") }
    )
}

/// The result of `work`, unless the file is saved again first, which cancels it.
fn unless_outdated<T>(
    path: &Path,
    save: &Option<Save>,
    cancel: &Cancel,
    work: impl FnOnce() -> anyhow::Result<T>,
) -> Option<anyhow::Result<T>> {
    let (working, has_ended) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            while has_ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if Save::of(path) != *save {
                    cancel.cancel();
                }
            }
        });
        let result = work();
        drop(working);
        result
    });
    (result.is_ok() || !cancel.is_cancelled()).then_some(result)
}

/// Waits until the file is there, differs from `last`, and has stopped changing.
fn next_save(path: &Path, last: &Option<Save>) -> Option<Save> {
    let mut seen = Save::of(path);
    let mut has_changed = false;
    loop {
        has_changed |= seen != *last;
        thread::sleep(LOOK_EVERY);
        let now = Save::of(path);
        if has_changed && now.is_some() && now == seen {
            return now;
        }
        seen = now;
    }
}

/// One state of the file. The text counts too, since some file systems keep coarse times.
#[derive(PartialEq)]
struct Save {
    modified: Option<SystemTime>,
    text: String,
}

impl Save {
    fn of(path: &Path) -> Option<Self> {
        let modified = fs::metadata(path).ok()?.modified().ok();
        Some(Self { modified, text: crate::program::read_source(path).unwrap_or_default() })
    }
}
