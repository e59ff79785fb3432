//! `turnwise check --watch`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use super::console;
use super::target::Target;
use crate::check::{Failure, Listener, Progress, Report, Request};
use crate::language::Source;
use crate::process::Cancel;
use crate::program::project;
use crate::report::style::{BAD, FAINT, GOOD, paint};
use crate::text::{count, elide, escape, on_one_line};

/// Looking at the path, not at a handle, also follows editors that replace the file, and works on
/// shared and network folders, which send no notice of changes.
const LOOK_EVERY: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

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
    let Target::File(path) = target else {
        anyhow::bail!("--watch needs a file to watch, not a command");
    };
    let say = |line: String| match is_json {
        true => console::tell(line),
        false => drop(console::print(|out| writeln!(out, "{line}"))),
    };
    let mut save = Save::of(path);
    let mut failures: Vec<Failure> = Vec::new();
    for round in 0.. {
        request.retry = failures.iter().map(|failure| failure.case.input().to_owned()).collect();
        let cancel = Cancel::default();
        let listener = |progress: Progress| {
            if let Progress::Retried { index, passed } = progress {
                say(retried(&failures[index], passed));
            }
        };
        match unless_outdated(path, &save, &cancel, || check(&request, cancel.clone(), &listener)) {
            // A file that does not compile has neither fixed nor kept its failures.
            Some(Ok(report)) if report.compile_error.is_some() => {}
            Some(Ok(report)) => failures = report.failures,
            Some(Err(error)) if round == 0 => return Err(error),
            Some(Err(error)) => console::error(&error),
            None => say(paint(FAINT, "The file was saved again, so that check was stopped.")),
        }
        let mut name = escape(&path.display().to_string());
        if let Some(Save { modified, .. }) = save.as_ref().filter(|it| it.modified.len() > 1) {
            name += &format!(" and {}", count(modified.len() - 1, "more file"));
        }
        if Save::of(path) == save {
            let waiting = paint(FAINT, format!("\nWatching {name}. Press Ctrl-C to stop."));
            match is_json {
                true => console::tell(waiting),
                false => console::print(|out| writeln!(out, "{waiting}"))?,
            }
        }
        save = next_save(path, &save);
        let name = escape(&Save::newest(&save, path).display().to_string());
        let time = jiff::ZonedDateTime::now().strftime("%H:%M:%S").to_string();
        say(paint(FAINT, format!("\n── {name} was saved at {time} ──\n")));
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
    let lead = if passed { paint(GOOD, "✓ Fixed:") } else { paint(BAD, "✗ Still fails:") };
    match failure.mistakes.first() {
        Some(mistake) => format!("{lead} {} ({game})", mistake.summary),
        None => format!("{lead} {game}"),
    }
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
            let mut pause = LOOK_EVERY;
            while has_ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if look(path, &mut pause) != *save {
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
    let mut pause = LOOK_EVERY;
    let mut seen = look(path, &mut pause);
    let mut has_changed = false;
    loop {
        has_changed |= seen != *last;
        thread::sleep(pause);
        let now = look(path, &mut pause);
        if has_changed && now.is_some() && now == seen {
            return now;
        }
        seen = now;
    }
}

/// Also sets the `pause` before the next look, so that a crowded folder does not keep a core busy.
fn look(path: &Path, pause: &mut Duration) -> Option<Save> {
    let start = Instant::now();
    let save = Save::of(path);
    *pause = (10 * start.elapsed()).clamp(LOOK_EVERY, LONGEST_PAUSE);
    save
}

/// One state of the program. The text counts too, since some file systems keep coarse times.
#[derive(PartialEq)]
struct Save {
    /// Of each of its files.
    modified: Vec<(Option<SystemTime>, PathBuf)>,
    source: Source,
}

impl Save {
    /// The files are gathered anew each time, since a save may make it need another.
    fn of(path: &Path) -> Option<Self> {
        let (paths, source) = match project::open(path) {
            Ok(program) => (program.paths, program.source),
            Err(_) => (vec![path.to_owned()], Source::default()),
        };
        let time_of = |path: PathBuf| Some((fs::metadata(&path).ok()?.modified().ok(), path));
        Some(Self { modified: paths.into_iter().map(time_of).collect::<Option<_>>()?, source })
    }

    /// The file that was saved last, as the user knows it.
    fn newest<'a>(save: &'a Option<Self>, start: &'a Path) -> &'a Path {
        let Some(Self { modified, .. }) = save else { return start };
        let other = modified[1..].iter().filter(|(time, _)| *time > modified[0].0).max();
        other.and_then(|(_, path)| path.file_name()).map_or(start, Path::new)
    }
}
