//! `turnwise rules`

use std::process::ExitCode;

use super::console;
use crate::games::GameId;
use crate::report::style::{STRONG, paint};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise rules typing")]
pub struct Args {
    /// The exercise
    game: GameId,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let rules = self.game.rules();
        let mut lines = rules.lines();
        console::print(|out| {
            lines.try_for_each(|line| match line.strip_prefix('#') {
                Some(heading) => {
                    writeln!(out, "{}", paint(STRONG, heading.trim_start_matches(['#', ' '])))
                }
                None => writeln!(out, "{line}"),
            })
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
