//! `turnwise rules`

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
    pub fn run(self) -> anyhow::Result<()> {
        let styled = |line: &str| match line.strip_prefix('#') {
            Some(heading) => paint(STRONG, heading.trim_start_matches(['#', ' '])),
            None => line.to_owned(),
        };
        let rules = self.game.rules();
        console::print(|out| rules.lines().try_for_each(|line| writeln!(out, "{}", styled(line))))
    }
}
