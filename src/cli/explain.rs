//! `turnwise explain`

use std::path::PathBuf;
use std::process::ExitCode;

use super::{console, input::Input};
use crate::games::{Exercise, GameId, with_game};
use crate::report::narration;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise explain memory examples/memory-1.in")]
pub struct Args {
    /// The exercise
    game: GameId,
    /// The game's input [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let input = Input::open(self.file.as_deref())?;
        let (headings, story) =
            with_game!(self.game, G => (G::HEADINGS, G::narrate(&input.read(G::read)?)));
        console::print(|mut out| narration::write(&mut out, headings, &story, console::width()))?;
        Ok(ExitCode::SUCCESS)
    }
}
