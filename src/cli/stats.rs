//! `turnwise stats`

use std::process::ExitCode;

use super::console;
use crate::play::history::History;
use crate::play::stats;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise stats")]
pub struct Args {
    /// Print the data as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let history = History::load()?;
        history.warnings().iter().for_each(console::warn);
        console::print(|out| {
            if self.json {
                writeln!(out, "{:#}", stats::json(&history))
            } else {
                stats::write(out, &history, console::width().unwrap_or(80))
            }
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
