//! The program that `check` is given, or that it finds in a folder or for a helper file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::bail;
use itertools::Itertools;

use super::console;
use crate::exercise::Exercise;
use crate::games::GameId;
use crate::process::Options;
use crate::program::Solution;
use crate::program::project::{self, Candidate};
use crate::report::style::{FAINT, paint};
use crate::text::{count, escape, quote_path};
use crate::toolchain;

/// A longer list would push the question off the screen.
const MOST_CHOICES: usize = 30;

/// The exercises that a program may be for.
type Wanted<'a> = &'a [&'a dyn Exercise];

pub enum Target {
    /// The file in which a program starts.
    File(PathBuf),
    /// A program and its arguments, never passed through a shell.
    Command(Vec<OsString>),
}

impl Target {
    /// The program at `path`: of a folder or a project, the one that may be for one of the `wanted`
    /// exercises, and of a helper file, the one that uses it. `not_these` is the teacher's
    /// exercise, if it lies there too.
    pub fn find(path: &Path, wanted: Wanted, not_these: &[PathBuf]) -> anyhow::Result<Self> {
        Ok(Self::File(match project::is_project(path) {
            true => program_in(path, wanted, not_these)?,
            false => program_with(path, wanted)?,
        }))
    }

    pub fn open(&self, options: &Options) -> anyhow::Result<Solution> {
        Ok(match self {
            Self::File(path) => Solution::new(project::open(path)?.source, options),
            Self::Command(words) => Solution::of_command(words, options),
        })
    }
}

fn program_in(path: &Path, wanted: Wanted, not_these: &[PathBuf]) -> anyhow::Result<PathBuf> {
    let not_these: Vec<PathBuf> = not_these.iter().flat_map(|it| it.canonicalize()).collect();
    let mut programs = project::candidates(path)?;
    programs.retain(|candidate| {
        let real = candidate.path.canonicalize().unwrap_or_default();
        !not_these.iter().any(|folder| real.starts_with(folder))
    });
    let may_be_meant = |it: &Candidate| {
        if wants_functions(wanted) { !it.tests_another_file() } else { it.can_start }
    };
    if programs.iter().any(may_be_meant) {
        programs.retain(may_be_meant);
    }
    let place = if path.as_os_str() == "." { "this folder".into() } else { shown(path) };
    if programs.is_empty() {
        let endings = toolchain::usual_endings();
        bail!("no program was found in {place}. It has to be a file whose name ends in {endings}");
    }
    let start = choose(programs, wanted, &format!("{place} holds"))?;
    console::tell(paint(FAINT, format!("Checking {}", shown(&start))));
    Ok(start)
}

fn program_with(file: &Path, wanted: Wanted) -> anyhow::Result<PathBuf> {
    let name = shown(file);
    if file.try_exists().is_ok_and(|exists| !exists) {
        let meant = project::with_an_ending(file).iter().map(|it| typed(it)).join(" or ");
        if !meant.is_empty() {
            bail!("cannot read {name}: there is no such file. Did you mean {meant}?");
        }
    }
    let users = project::users_of(file);
    if users.is_empty() || wants_functions(wanted) {
        return Ok(file.into());
    }
    let start = choose(users, wanted, &format!("{name} is a part of"))?;
    console::tell(paint(FAINT, format!("Checking {}, which uses {name}", shown(&start))));
    Ok(start)
}

fn wants_functions(wanted: Wanted) -> bool {
    wanted.iter().any(|exercise| exercise.interface().wants_functions())
}

/// The only program, or the only one for a `wanted` game. The error lists them all, and starts with
/// `lead` and their number.
fn choose(mut programs: Vec<Candidate>, wanted: Wanted, lead: &str) -> anyhow::Result<PathBuf> {
    let wants_games = wanted.iter().all(|exercise| GameId::named(exercise.name()).is_some());
    let is_wanted = |game: &str| wanted.iter().any(|exercise| exercise.name() == game);
    let is_likely = |program: &Candidate| wants_games && program.game().is_some_and(is_wanted);
    // The likely ones come first, since the list may be cut.
    programs.sort_by_cached_key(|program| !is_likely(program));
    match &programs[..] {
        [only] => Ok(only.path.clone()),
        [first, second, ..] if is_likely(first) && !is_likely(second) => Ok(first.path.clone()),
        all => {
            bail!("{lead} {}. Name the one to check:\n{}", count(all.len(), "program"), listed(all))
        }
    }
}

fn shown(path: &Path) -> String {
    escape(&path.display().to_string())
}

/// As it has to be typed into a shell.
fn typed(path: &Path) -> String {
    escape(&quote_path(path))
}

fn listed(choices: &[Candidate]) -> String {
    let line = |choice: &Candidate| {
        let game = choice.game().map(|game| format!("  ({game})")).unwrap_or_default();
        format!("  {}{game}", typed(&choice.path))
    };
    let more = choices.len().saturating_sub(MOST_CHOICES);
    let more = (more > 0).then(|| format!("  … and {more} more"));
    choices.iter().take(MOST_CHOICES).map(line).chain(more).join("\n")
}
