//! Every game's own flags on one command line, each under its game's name.

use anyhow::bail;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::playable::Playable;
use crate::games::GameId;
use crate::play::with_game;

pub struct GameFlags(ArgMatches);

impl GameFlags {
    pub fn of<G: Playable>(&self) -> Result<G::Flags, clap::Error> {
        G::Flags::from_arg_matches(&self.0)
    }

    /// The flags that were given, each with the game it belongs to.
    pub fn given(&self) -> Vec<(String, GameId)> {
        let mut given = Vec::new();
        for game in GameId::ALL {
            let own = add_flags(game, Command::new(game.name()));
            let used = own.get_arguments().filter(|flag| {
                self.0.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
            });
            given.extend(used.filter_map(|flag| Some((format!("--{}", flag.get_long()?), game))));
        }
        given
    }

    /// Refuses a flag that `game` would ignore.
    pub fn ensure_fit(&self, game: Option<GameId>) -> anyhow::Result<()> {
        match (self.given().into_iter().find(|&(_, owner)| Some(owner) != game), game) {
            (None, _) => Ok(()),
            (Some((flag, owner)), Some(game)) => {
                bail!("{flag} is a flag of {owner}, not of {game}")
            }
            (Some((flag, owner)), None) => {
                bail!("{flag} is a flag of {owner}, so name that game: turnwise play {owner}")
            }
        }
    }
}

fn add_flags(game: GameId, command: Command) -> Command {
    with_game!(game, G => {
        <G as Playable>::Flags::augment_args(command.next_help_heading(G::TITLE))
    })
}

impl Args for GameFlags {
    fn augment_args(command: Command) -> Command {
        GameId::ALL.iter().fold(command, |command, &game| add_flags(game, command))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GameFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}
