//! `turnwise new`

use std::path::PathBuf;

use anyhow::Context;

use super::console;
use super::guess_flags::GuessFlags;
use crate::authoring::{self, Shape};
use crate::process::{self, Options};
use crate::report::style::{GOOD, paint};
use crate::report::words;
use crate::text::{escape, quote_path};

const NEXT_STEPS: &str = "Change these files into your own exercise. Replace or delete the one in\n\
    mistakes/, which fits only this one. Then test it with:";
const NEXT_STEPS_AFTER_A_GUESS: &str = "input.txt is a guess. Read its comments, and change each range to what the statement\n\
    allows. Add a statement.md if you like. Then test it with:";

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  turnwise new largest-number\n  turnwise new bus-card --shape calls\n  \
                  turnwise new lift --against lift.py --example 1.in --example 2.in"
)]
pub struct Args {
    /// The folder to make; its name is the exercise's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How a student's program gets its test
    #[arg(long, default_value = "plain", conflicts_with_all = ["against", "example"])]
    shape: Shape,
    #[command(flatten)]
    guess: GuessFlags,
    /// Run the right program unconfined, with all your rights
    #[arg(long, requires = "against")]
    no_sandbox: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (files, what, next_steps) = match self.guess.are_given() {
            true => (self.guessed_files()?, "an exercise", NEXT_STEPS_AFTER_A_GUESS),
            false => (self.shape.files(), "a small exercise", NEXT_STEPS),
        };
        authoring::create(&self.folder, &files)
            .with_context(|| format!("cannot start an exercise in {}", self.folder.display()))?;
        let folder = escape(&quote_path(&self.folder));
        console::print(|out| {
            writeln!(out, "{} {what} in {folder}:\n", paint(GOOD, "Wrote"))?;
            files.iter().try_for_each(|(name, _)| writeln!(out, "  {name}"))?;
            writeln!(out, "\n{next_steps}\n  turnwise verify {folder}")
        })
    }

    fn guessed_files(&self) -> anyhow::Result<Vec<(String, String)>> {
        process::end_children_on_interrupt();
        let examples = self.guess.examples(self.guess.against.first().map(PathBuf::as_path))?;
        self.guess.tell_of(&examples);
        let _spinner = console::spinner(words::GUESSING);
        let options = Options { confine: !self.no_sandbox, ..Options::default() };
        let exercise = examples.open(&self.guess.against, None, &options);
        exercise.and_then(|it| authoring::files_of_guess(&it)).map_err(console::unboxed)
    }
}
