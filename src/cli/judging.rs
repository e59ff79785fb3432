//! The flags that every command that judges programs shares.

use std::time::Duration;

use crate::check::{DEFAULT_CASES, Limits, Request};
use crate::games::GameId;
use crate::program::{Options, all_cores};

const MEGABYTE: u64 = 1 << 20;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct Judging {
    /// The exercise [default: worked out from the program]
    #[arg(long)]
    pub game: Option<GameId>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = DEFAULT_CASES as u32,
          value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Compare bytes, not trimmed lines
    #[arg(long)]
    exact: bool,
    /// CPU time for one game
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().cpu.as_secs_f64(), value_parser = seconds)]
    time_limit: f64,
    /// Memory for one game, above what the language itself needs
    #[arg(long, value_name = "MB", default_value_t = Limits::default().memory / MEGABYTE, value_parser = megabytes())]
    memory_limit: u64,
    /// Output for one game
    #[arg(long, value_name = "MB", default_value_t = Limits::default().output / MEGABYTE, value_parser = megabytes())]
    output_limit: u64,
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Start a new process for every game, in place of warm workers
    #[arg(long)]
    fresh: bool,
    /// Run programs unconfined, with all your rights
    #[arg(long)]
    pub no_sandbox: bool,
}

impl Judging {
    pub fn request(&self) -> Request<'static> {
        let games = self.game.map_or(GameId::ALL.to_vec(), |game| vec![game]);
        let exercises = games.into_iter().map(GameId::exercise).collect();
        Request {
            seed: self.seed,
            cases: self.games as usize,
            exact: self.exact,
            ..Request::new(exercises)
        }
    }

    pub fn options(&self) -> Options {
        Options {
            limits: self.limits(),
            confine: !self.no_sandbox,
            warm: !self.fresh,
            jobs: self.jobs.map_or_else(all_cores, usize::from),
            ..Options::default()
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            cpu: Duration::from_secs_f64(self.time_limit),
            memory: self.memory_limit * MEGABYTE,
            output: self.output_limit * MEGABYTE,
        }
    }

    /// Those flags given that can change how one game is judged.
    pub fn flags_for_one_game(&self) -> Vec<String> {
        let (limits, usual) = (self.limits(), Limits::default());
        let flags = [
            (self.exact, "--exact".to_owned()),
            (limits.cpu != usual.cpu, format!("--time-limit={}", self.time_limit)),
            (limits.memory != usual.memory, format!("--memory-limit={}", self.memory_limit)),
            (limits.output != usual.output, format!("--output-limit={}", self.output_limit)),
            (self.no_sandbox, "--no-sandbox".to_owned()),
        ];
        flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag)).collect()
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds =
        text.trim_end_matches('s').parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.ok_or("expected seconds from 0.01 to 3600, such as 2 or 0.5")
}

fn megabytes() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=65_536)
}
