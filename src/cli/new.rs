//! `turnwise new`

use std::path::PathBuf;

use anyhow::Context;

use super::console;
use crate::authoring;
use crate::report::style::{GOOD, paint};
use crate::text::{escape, quote_path};

const NEXT_STEPS: &str = "Change these files into your own exercise. Replace or delete the one in\n\
    mistakes/, which fits only this one. Then test it with:";

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise new largest-number")]
pub struct Args {
    /// The folder to make; its name is the exercise's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let files = authoring::create(&self.folder)
            .with_context(|| format!("cannot start an exercise in {}", self.folder.display()))?;
        let folder = escape(&quote_path(&self.folder));
        console::print(|out| {
            writeln!(out, "{} a small exercise in {folder}:\n", paint(GOOD, "Wrote"))?;
            files.iter().try_for_each(|name| writeln!(out, "  {name}"))?;
            writeln!(out, "\n{NEXT_STEPS}\n  turnwise verify {folder}")
        })
    }
}
