//! The arguments of a command that takes either a game or a teacher's exercise.

use std::path::{Path, PathBuf};

use super::console;
use crate::exercise::{BoxError, Exercise};
use crate::games::GameId;
use crate::process::{self, Options};
use crate::teacher_exercise::{Draws, TeacherExercise};

#[derive(clap::Args)]
pub struct GameOrExercise {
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
    TeacherExercise(Box<TeacherExercise>),
}

impl GameOrExercise {
    /// `open` is one of the ways in which [`authoring`](crate::authoring) opens an exercise.
    pub fn open(
        &self,
        open: fn(&Path, Draws, &Options) -> Result<TeacherExercise, BoxError>,
        draws: Draws,
    ) -> anyhow::Result<Opened> {
        let Some(path) = &self.exercise else {
            return Ok(Opened::Game(self.game.expect("one of the two is required")));
        };
        process::end_children_on_interrupt();
        let _spinner = console::spinner(console::OPENING);
        let exercise = open(path, draws, &self.options()).map_err(console::unboxed)?;
        Ok(Opened::TeacherExercise(Box::new(exercise)))
    }

    pub fn options(&self) -> Options {
        Options { confine: !self.no_sandbox, ..Options::default() }
    }
}

impl Opened {
    pub fn exercise(&self) -> &dyn Exercise {
        match self {
            Self::Game(game) => game.exercise(),
            Self::TeacherExercise(exercise) => &**exercise,
        }
    }
}
