//! Writes a game's tests in the formats of other judges.
//! Games are known here only through [`Packaged`](crate::games::package::Packaged).

mod destination;
mod files;
mod formats;
mod problem;
mod selection;
mod statement;

use std::io;
use std::path::{Path, PathBuf};

pub use destination::Found;
pub use formats::{FORMATS, Format};
pub use problem::Problem;

use crate::games::{GameId, with_game};

/// In every export, so that a later one can tell it from someone's own work.
const SIGNATURE: &str = "Exported by Turnwise";

pub struct Request<'a> {
    pub game: GameId,
    pub format: &'a Format,
    pub seed: u64,
    pub path: &'a Path,
    /// Whether something that is already at `path` may be written over.
    pub force: bool,
}

pub struct Exported {
    pub problem: Problem,
    /// What was at the path before.
    pub found: Found,
    /// What to do with the export.
    pub advice: String,
}

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the {format} format cannot hold an interactive game such as {game}; these can: {}",
        formats::interactive_names().join(", ")
    )]
    Interactive { format: &'static str, game: GameId },
    #[error(
        "an ICPC package's name may hold only a to z and 0 to 9, so judges would refuse `{name}`; \
         try `{suggestion}`"
    )]
    PackageName { name: String, suggestion: String },
    #[error("{0} already exists; choose another path, or pass --force to replace it")]
    Exists(PathBuf),
    #[error("{0} is not empty; choose a new folder, or pass --force to add the export to it")]
    NotEmpty(PathBuf),
    #[error("{path} is not a {needed}, which is what this format is; choose another path")]
    WrongKind { path: PathBuf, needed: &'static str },
    #[error(
        "{0} is in the way and is not from an earlier export, so even --force leaves it alone; \
         move it, or choose another folder"
    )]
    InTheWay(PathBuf),
    #[error("cannot write the export")]
    Io(#[from] io::Error),
}

pub fn export(request: &Request<'_>) -> Result<Exported, Error> {
    let Request { game, format, seed, path, force } = *request;
    if !format.holds_interactive && with_game!(game, G => problem::is_interactive::<G>()) {
        return Err(Error::Interactive { format: format.name, game });
    }
    let problem = with_game!(game, G => Problem::new::<G>(seed, format.most_tests));
    let (output, advice) = (format.build)(&problem, path)?;
    let found = destination::write(&output, path, force)?;
    Ok(Exported { problem, found, advice })
}
