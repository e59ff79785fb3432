//! `turnwise explain`

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{EnumValueParser, PossibleValue, TypedValueParser};
use clap::error::ErrorKind;

use super::console;
use super::input::{Input, program_for_game};
use crate::games::GameId;
use crate::language::Language;
use crate::report::narration;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise explain memory examples/memory-1.in")]
pub struct Args {
    /// The exercise
    #[arg(value_parser = GameNotProgram)]
    game: GameId,
    /// The game's input [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let input = Input::open(self.file.as_deref())?;
        let case = input.read_game(|reader| self.game.read(reader))?;
        let story = self.game.exercise().narrate(&case);
        console::print(|mut out| narration::write(&mut out, &story, console::width()))
    }
}

/// Reads a game's name, and has a word for someone who gives their program instead.
#[derive(Clone)]
struct GameNotProgram;

impl TypedValueParser for GameNotProgram {
    type Value = GameId;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<GameId, clap::Error> {
        if Language::of_path(value.as_ref()).is_some() {
            let message = program_for_game(&crate::text::escape(&value.to_string_lossy()));
            return Err(clap::Error::raw(ErrorKind::InvalidValue, message + "\n"));
        }
        EnumValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(GameId::ALL.iter().filter_map(clap::ValueEnum::to_possible_value)))
    }
}
