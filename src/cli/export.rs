//! `turnwise export`

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValue;

use super::console;
use crate::export::{self, Existing, Exported, FORMATS, Format, Request};
use crate::games::GameId;
use crate::report::style::{GOOD, paint};
use crate::text::{count, escape};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  turnwise export typing --format icpc --out typing\n  \
                        turnwise export memory --format softuni --out memory.zip")]
pub struct Args {
    /// The exercise
    game: GameId,
    /// The judge's format
    #[arg(long)]
    format: Format,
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

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        FORMATS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.summary))
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Self { game, format, out, seed, force } = self;
        let Exported { problem, found, advice } = export::export(&Request {
            exercise: game.exercise(),
            format: &format,
            seed,
            path: &out,
            force,
        })?;
        let path = escape(&out.to_string_lossy());
        match found {
            Existing::Nothing | Existing::EarlierExport => {}
            Existing::OtherFile => {
                console::warn(format_args!("replaced {path}, which was no export"))
            }
            Existing::OtherFilesInFolder => {
                console::warn(format_args!("{path} holds other files, which were left as they are"))
            }
        }
        console::print(|out| {
            writeln!(
                out,
                "{} {path}: {} and {}, which catch {}.\n",
                paint(GOOD, "Wrote"),
                count(problem.examples.len(), "example"),
                count(problem.secrets.len(), "secret test"),
                count(problem.mistakes_caught, "known mistake"),
            )?;
            advice.lines().try_for_each(|line| writeln!(out, "{}", escape(line)))
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
