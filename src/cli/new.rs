//! `turnwise new`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::console;
use crate::folder;
use crate::report::style::{GOOD, paint};
use crate::text::{escape, quote_path};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise new largest-number")]
pub struct Args {
    /// The folder to make; its name is the exercise's
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let files = folder::create(&self.folder)
            .with_context(|| format!("cannot start an exercise in {}", self.folder.display()))?;
        let folder = escape(&quote_path(&self.folder));
        console::print(|out| {
            writeln!(out, "{} a small exercise in {folder}:\n", paint(GOOD, "Wrote"))?;
            files.iter().try_for_each(|name| writeln!(out, "  {name}"))?;
            writeln!(
                out,
                "\nChange these files into your own exercise. Replace or delete the one in"
            )?;
            writeln!(out, "mistakes/, which fits only this one. Then test it with:")?;
            writeln!(out, "  turnwise verify {folder}")
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
