//! The arguments of a command that takes either a game or a teacher's exercise.

use std::path::{Path, PathBuf};

use super::console;
use crate::custom::{Custom, Sample};
use crate::exercise::{BoxError, Exercise};
use crate::folder;
use crate::games::GameId;
use crate::program::{self, Options};

#[derive(clap::Args)]
pub struct Subject {
    /// One of the built-in exercises
    #[arg(required_unless_present = "exercise")]
    game: Option<GameId>,
    /// A teacher's exercise in place of a game
    #[arg(long, value_name = "DIR", conflicts_with = "game")]
    pub exercise: Option<PathBuf>,
    /// Run the exercise's programs unconfined, with all your rights
    #[arg(long, requires = "exercise")]
    no_sandbox: bool,
}

pub enum Opened {
    Game(GameId),
    Custom(Box<Custom>),
}

impl Subject {
    pub fn open(&self, sample: Sample) -> anyhow::Result<Opened> {
        self.open_with(folder::open, sample)
    }

    /// For a command that judges nobody, and may help to mend a faulty exercise.
    pub fn open_unvetted(&self, sample: Sample) -> anyhow::Result<Opened> {
        self.open_with(folder::open_unvetted, sample)
    }

    fn open_with(
        &self,
        open: fn(&Path, Sample, &Options) -> Result<Custom, BoxError>,
        sample: Sample,
    ) -> anyhow::Result<Opened> {
        let Some(path) = &self.exercise else {
            return Ok(Opened::Game(self.game.expect("one of the two is required")));
        };
        program::end_children_on_interrupt();
        let options = Options { confine: !self.no_sandbox, ..Options::default() };
        let exercise = open(path, sample, &options).map_err(console::unboxed)?;
        Ok(Opened::Custom(Box::new(exercise)))
    }
}

impl Opened {
    pub fn exercise(&self) -> &dyn Exercise {
        match self {
            Self::Game(game) => game.exercise(),
            Self::Custom(exercise) => &**exercise,
        }
    }
}
