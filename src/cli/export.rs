//! `turnwise export`

use std::path::PathBuf;

use anyhow::bail;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::console;
use super::game_or_exercise::{GameOrExercise, Opened};
use crate::authoring;
use crate::check::DEFAULT_CASES;
use crate::export::{self, Existing, Exported, FORMATS, Format, Request};
use crate::report::style::{GOOD, paint};
use crate::teacher_exercise::Draws;
use crate::teacher_exercise::handout::Handout;
use crate::text::{count, escape, quote_path};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  turnwise export typing --format icpc --out typing\n  \
                        turnwise export memory --format softuni --out memory.zip\n  \
                        turnwise export --exercise the-lift --format turnwise --out the-lift.zip")]
pub struct Args {
    #[command(flatten)]
    which: GameOrExercise,
    /// The judge's format
    #[arg(long, value_parser = formats())]
    format: String,
    /// The folder or file to write
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Replace what is at PATH; in a folder, only an earlier export's files
    #[arg(long)]
    force: bool,
}

fn formats() -> PossibleValuesParser {
    let judges = FORMATS.iter().map(|format| PossibleValue::new(format.name).help(format.summary));
    let handout = PossibleValue::new("turnwise")
        .help("A handout of your own exercise for students, without its solutions");
    PossibleValuesParser::new(judges.chain([handout]))
}

/// What was at the path, what is there now, and what to do with it.
type Written = (Existing, String, String);

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(exercise) = &self.which.exercise {
            export::check_apart(&self.out, exercise)?;
        }
        let draws = Draws { seed: self.seed, count: DEFAULT_CASES };
        let opened = self.which.open(authoring::open, draws)?;
        let spinner = console::spinner("Choosing the tests");
        let (found, contents, advice) = match FORMATS.iter().find(|each| each.name == self.format) {
            Some(format) => self.for_a_judge(&opened, format)?,
            None => self.for_students(&opened)?,
        };
        drop(spinner);
        let path = escape(&self.out.to_string_lossy());
        found.backups.iter().for_each(console::warn);
        if found.has_other_files {
            console::warn(format_args!("{path} holds other files, which were left as they are"));
        }
        console::print(|out| {
            writeln!(out, "{} {path}: {contents}.\n", paint(GOOD, "Wrote"))?;
            advice.lines().try_for_each(|line| writeln!(out, "{}", escape(line)))
        })
    }

    fn for_a_judge(&self, opened: &Opened, format: &Format) -> anyhow::Result<Written> {
        let Self { seed, force, .. } = *self;
        let request = Request { exercise: opened.exercise(), format, seed, path: &self.out, force };
        let Exported { problem, found, advice } = export::export(&request)?;
        let (examples, secrets) = (problem.examples.len(), problem.secrets.len());
        let tests = format!("{} and {}", count(examples, "example"), count(secrets, "secret test"));
        Ok((found, tests + &catching(problem.mistakes_caught), advice))
    }

    fn for_students(&self, opened: &Opened) -> anyhow::Result<Written> {
        let Opened::TeacherExercise(exercise) = opened else {
            bail!("a handout is for an exercise of your own; every Turnwise has the games already");
        };
        let mutants = (!exercise.has_fixed_tests())
            .then(|| authoring::reference_mutants(exercise, &self.which.options()));
        let handout = Handout::of(exercise, mutants.flatten().as_ref(), self.seed)
            .map_err(console::unboxed)?;
        let found = export::handout::write(&handout, &self.out, self.force)?;
        let mut advice = format!(
            "Students check a program with:\n  turnwise check FILE --exercise {}\n\
             They can read its tests and answers, so grade against the exercise's folder.",
            quote_path(&self.out)
        );
        if let Some(checker) = &handout.checker {
            advice +=
                &format!("\nIt also holds {}, so that must give no solution away.", checker.name);
        }
        Ok((found, count(handout.tests.len(), "test") + &catching(handout.mistakes.len()), advice))
    }
}

fn catching(mistakes: usize) -> String {
    match mistakes {
        0 => String::new(),
        _ => format!(", which catch {}", count(mistakes, "known mistake")),
    }
}
