//! `turnwise gen`

use std::process::ExitCode;

use super::console;
use crate::exercise::random;
use crate::games::GameId;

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
        let case = self.game.exercise().random(&mut rng).expect("every game has random cases");
        console::print(|out| out.write_all(case.input().as_bytes()))?;
        Ok(ExitCode::SUCCESS)
    }
}
