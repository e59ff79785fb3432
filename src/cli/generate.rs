//! `turnwise gen`

use std::process::ExitCode;

use super::console;
use crate::games::{Checkable, GameId, random, with_game};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise gen memory --seed 7 | turnwise explain memory")]
pub struct Args {
    /// The exercise
    game: GameId,
    /// The same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut rng = random::seeded(self.seed);
        let input = with_game!(self.game, G => G::random(&mut rng).to_string());
        console::print(|out| out.write_all(input.as_bytes()))?;
        Ok(ExitCode::SUCCESS)
    }
}
