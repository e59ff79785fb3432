//! The program that `check` is given, or that it finds in a folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::console;
use crate::exercise::Exercise;
use crate::games::GameId;
use crate::program::{Options, Solution};
use crate::project::{self, Candidate};
use crate::report::style::{FAINT, paint};
use crate::text::{count, escape, quote_path};

/// A longer list would push the question off the screen.
const MOST_CHOICES: usize = 30;

pub enum Target {
    /// The file in which a program starts.
    File(PathBuf),
    /// A program and its arguments, never passed through a shell.
    Command(Vec<OsString>),
}

impl Target {
    /// The file at `path`, or the one program there that may be for one of the `wanted` exercises.
    /// `not_these` is the teacher's exercise, if it lies there too.
    pub fn find(
        path: &Path,
        wanted: &[&dyn Exercise],
        not_these: &[PathBuf],
    ) -> anyhow::Result<Self> {
        if !project::is_project(path) {
            return Ok(Self::File(path.into()));
        }
        let not_these: Vec<PathBuf> = not_these.iter().flat_map(|it| it.canonicalize()).collect();
        let mut all = project::candidates(path)?;
        all.retain(|candidate| {
            let real = candidate.path.canonicalize().unwrap_or_default();
            !not_these.iter().any(|folder| real.starts_with(folder))
        });
        let mut choices: Vec<&Candidate> = all.iter().collect();
        narrow(&mut choices, |it| it.can_start);
        let mut programs = choices.clone();
        let is_wanted = |game: &str| wanted.iter().any(|exercise| exercise.name() == game);
        if wanted.iter().all(|exercise| GameId::named(exercise.name()).is_some()) {
            narrow(&mut choices, |it| it.game().is_some_and(is_wanted));
        }
        let place = escape(&path.display().to_string());
        let place = if place == "." { "this folder" } else { &place };
        match choices[..] {
            [] => bail!(
                "no program was found in {place}. It has to be a file whose name ends in .py, .js, \
                 .java, .cs, .c, .cpp, .rs or .ipynb"
            ),
            [only] => {
                let name = escape(&only.path.display().to_string());
                console::tell(paint(FAINT, format!("Checking {name}")));
                Ok(Self::File(only.path.clone()))
            }
            _ => {
                // The likely ones come first, since the list may be cut.
                programs.sort_by_key(|it| !choices.iter().any(|choice| choice.path == it.path));
                let number = count(programs.len(), "program");
                bail!("{place} holds {number}. Name the one to check:\n{}", listed(&programs))
            }
        }
    }

    pub fn open(&self, options: &Options) -> anyhow::Result<Solution> {
        Ok(match self {
            Self::File(path) => Solution::new(project::open(path)?.source, options),
            Self::Command(words) => Solution::of_command(words, options),
        })
    }
}

/// Keeps those that are `better`, if any is.
fn narrow(choices: &mut Vec<&Candidate>, better: impl Fn(&Candidate) -> bool) {
    if choices.iter().any(|it| better(it)) {
        choices.retain(|it| better(it));
    }
}

fn listed(choices: &[&Candidate]) -> String {
    let line = |choice: &&Candidate| {
        let game = choice.game().map(|game| format!("  ({game})")).unwrap_or_default();
        format!("  {}{game}", escape(&quote_path(&choice.path)))
    };
    let mut lines: Vec<String> = choices.iter().take(MOST_CHOICES).map(line).collect();
    if lines.len() < choices.len() {
        lines.push(format!("  … and {} more", choices.len() - lines.len()));
    }
    lines.join("\n")
}
