//! Why nothing was written.

use std::io;
use std::path::PathBuf;

use crate::exercise::BoxError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the {format} format cannot hold an interactive game such as {game}; these can: {others}"
    )]
    Interactive { format: &'static str, game: String, others: String },
    #[error(
        "the {format} format cannot hold an exercise {feature}, so its judge would fail right \
         programs; use --format turnwise"
    )]
    OnlyAsHandout { format: &'static str, feature: &'static str },
    #[error("{0} has no statement and no solutions to export")]
    NoPackage(String),
    #[error("an ICPC package needs a right solution, and {0} has no reference")]
    NoSolution(String),
    #[error(
        "the {0} format has no room for a checker, so it would fail right answers; \
         these have: icpc, icpc-2025, oj, turnwise"
    )]
    NoRoomForChecker(&'static str),
    #[error("another judge can only be given a checker in {needed}, which {name} is not")]
    CheckerLanguage { name: String, needed: &'static str },
    #[error(transparent)]
    Exercise(BoxError),
    #[error(
        "an ICPC package's name may hold only a to z and 0 to 9, so judges would refuse `{name}`; \
         try `{suggestion}`"
    )]
    PackageName { name: String, suggestion: String },
    #[error("{0} already exists; choose another path, or pass --force to replace it")]
    Exists(PathBuf),
    #[error("{0} is the exercise or a part of it; choose another path for the export")]
    IsExercise(PathBuf),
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
