//! `turnwise new`

use std::path::PathBuf;

use anyhow::Context;

use super::console;
use crate::authoring::{self, Shape};
use crate::report::style::{GOOD, paint};
use crate::text::{escape, quote_path};

const NEXT_STEPS: &str = "Change these files into your own exercise. Replace or delete the one in\n\
    mistakes/, which fits only this one. Then test it with:";

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  turnwise new largest-number\n  turnwise new bus-card --shape calls"
)]
pub struct Args {
    /// The folder to make; its name is the exercise's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How a student's program gets its test
    #[arg(long, default_value = "plain")]
    shape: Shape,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let files = authoring::create(&self.folder, self.shape)
            .with_context(|| format!("cannot start an exercise in {}", self.folder.display()))?;
        let folder = escape(&quote_path(&self.folder));
        console::print(|out| {
            writeln!(out, "{} a small exercise in {folder}:\n", paint(GOOD, "Wrote"))?;
            files.iter().try_for_each(|name| writeln!(out, "  {name}"))?;
            writeln!(out, "\n{NEXT_STEPS}\n  turnwise verify {folder}")
        })
    }
}
