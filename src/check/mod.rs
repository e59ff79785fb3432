//! Judges a program: plays games on it, shrinks what fails and names the mistake.
//! Games are known here only through [`Checkable`](crate::games::Checkable).

mod compare;
mod coverage;
mod detect;
mod diagnose;
mod examine;
mod judge;
mod literals;
mod parallel;
mod result;
mod shrink;
mod suite;
mod trial;
mod warnings;

pub use compare::Difference;
pub use coverage::covering;
pub use parallel::{all_cores, map_in_parallel};
pub use result::{Counts, Failure, Report, StepNote, Transcript, Verdict, Warning};
pub use suite::{DEFAULT_GAMES, suite};

use crate::games::{GameId, with_game};
use crate::program::{self, Prepared, Target};

/// Everything that decides a check.
#[derive(Clone, Debug)]
pub struct Request {
    pub target: Target,
    /// Worked out from the program if not given.
    pub game: Option<GameId>,
    pub seed: u64,
    pub games: usize,
    /// A game in the exercise's exact layout, to judge in place of all others.
    pub only: Option<String>,
    /// Games in the exercise's exact layout that failed before. They are tried first.
    pub retry: Vec<String>,
    /// Compare bytes.
    pub exact: bool,
    /// How many games are played at once.
    pub jobs: usize,
    pub options: program::Options,
}

impl Request {
    /// The default check of `target`.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            game: None,
            seed: 0,
            games: DEFAULT_GAMES,
            only: None,
            retry: Vec::new(),
            exact: false,
            jobs: all_cores(),
            options: program::Options::default(),
        }
    }
}

/// What a check is doing.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Building,
    /// The outcome of one of [`Request::retry`].
    Retried {
        index: usize,
        passed: bool,
    },
    Playing {
        done: usize,
        total: usize,
    },
    Diagnosing,
}

pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// Why there is no verdict. A fault of the program is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Program(#[from] program::Error),
    #[error("cannot tell which game this program plays; name it with --game")]
    UnclearGame,
    #[error("the game is outside the exercise's limits, so no verdict can rest on it: {0}")]
    UnfairGame(crate::text::Error),
}

pub fn check(request: &Request, listener: Listener<'_>) -> Result<Report, Error> {
    listener(Progress::Building);
    let program = match program::prepare(&request.target, &request.options)? {
        Prepared::Ready(program) => program,
        Prepared::CompileError { toolchain, message } => {
            let game = request.game.or_else(|| detect::best_guess(&request.target));
            let report = Report::new(&request.target, game, toolchain);
            return Ok(Report {
                verdict: Verdict::CompileError,
                compile_error: Some(message),
                ..report
            });
        }
    };
    let game = match request.game {
        Some(game) => game,
        None => detect::game_of(&request.target, &program)?,
    };
    with_game!(game, G => examine::examine::<G>(&program, request, listener))
}

/// The game that a check of `request` would play.
pub fn game_of(request: &Request) -> Result<GameId, Error> {
    if let Some(game) = request.game.or_else(|| detect::from_text(&request.target)) {
        return Ok(game);
    }
    match program::prepare(&request.target, &request.options)? {
        Prepared::Ready(program) => detect::game_of(&request.target, &program),
        Prepared::CompileError { .. } => {
            detect::best_guess(&request.target).ok_or(Error::UnclearGame)
        }
    }
}
