//! `turnwise stats`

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
    pub fn run(self) -> anyhow::Result<()> {
        let history = History::load()?;
        history.warnings().iter().for_each(console::warn);
        console::print(|out| match self.json {
            true => writeln!(out, "{:#}", stats::json(&history)),
            false => stats::write(out, &history, console::width().unwrap_or(80)),
        })
    }
}
