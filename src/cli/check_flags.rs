//! The flags that every command that judges programs shares.

use std::path::PathBuf;
use std::time::Duration;

use super::console;
use super::guess_flags::GuessFlags;
use crate::authoring;
use crate::check::{DEFAULT_CASES, Limits, Request};
use crate::exercise::Exercise;
use crate::games::GameId;
use crate::process::{MIB, Options, all_cores};
use crate::teacher_exercise::{Draws, TeacherExercise};
use crate::text::quote_path;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Judging")]
pub struct CheckFlags {
    /// One of the built-in exercises [default: worked out from the program]
    #[arg(long)]
    pub game: Option<GameId>,
    /// A teacher's exercise in place of a game: its folder, or a handout. `grade` takes several, as a homework
    #[arg(long, value_name = "DIR", conflicts_with = "game")]
    pub exercise: Vec<PathBuf>,
    /// The same seed gives the same tests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many games or tests to run [default: 640]
    #[arg(long, visible_alias = "tests", value_name = "N",
          value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// Compare bytes, not trimmed lines
    #[arg(long)]
    exact: bool,
    /// CPU time for one test [default: the exercise's, or 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<f64>,
    /// Memory for one test, above what the language itself needs [default: the exercise's, or 256]
    #[arg(long, value_name = "MB", value_parser = megabytes())]
    memory_limit: Option<u64>,
    /// Output for one test [default: the exercise's, or 8]
    #[arg(long, value_name = "MB", value_parser = megabytes())]
    output_limit: Option<u64>,
    /// How many programs run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Start a new process for every test, in place of warm workers
    #[arg(long)]
    pub fresh: bool,
    /// Skip the search for the faulty line
    #[arg(long)]
    pub no_locate: bool,
    /// Run programs unconfined, with all your rights
    #[arg(long)]
    pub no_sandbox: bool,
}

/// The flags, with the exercise that they name.
pub struct Setup {
    pub flags: CheckFlags,
    pub guess: GuessFlags,
    pub teacher_exercise: Option<TeacherExercise>,
}

impl CheckFlags {
    /// For the exercise at `path`, or else for the games.
    pub fn open(&self, path: Option<&PathBuf>) -> anyhow::Result<Setup> {
        let mut setup =
            Setup { flags: self.clone(), guess: GuessFlags::default(), teacher_exercise: None };
        if let Some(path) = path {
            if let Some(game) = path.to_str().and_then(GameId::named).filter(|_| !path.exists()) {
                anyhow::bail!("{game} is one of the built-in games, so name it with --game {game}");
            }
            let draws = Draws { seed: self.seed, count: setup.cases().max(DEFAULT_CASES) };
            let spinner = console::spinner(console::OPENING);
            let teacher_exercise =
                authoring::open(path, draws, &setup.options()).map_err(console::unboxed)?;
            drop(spinner);
            setup.teacher_exercise = Some(teacher_exercise);
        }
        Ok(setup)
    }

    /// Those given that say how one input is judged, and for which exercise.
    pub fn for_one_input(&self) -> Vec<String> {
        let flags = [
            self.exact.then(|| "--exact".to_owned()),
            self.time_limit.map(|limit| format!("--time-limit={limit}")),
            self.memory_limit.map(|limit| format!("--memory-limit={limit}")),
            self.output_limit.map(|limit| format!("--output-limit={limit}")),
            self.no_sandbox.then(|| "--no-sandbox".to_owned()),
            self.game.map(|game| format!("--game {game}")),
            self.exercise.first().map(|path| format!("--exercise {}", quote_path(path))),
        ];
        flags.into_iter().flatten().collect()
    }
}

impl Setup {
    pub fn warn_of_a_needless_seed(&self) {
        if self.flags.seed != 0
            && self.teacher_exercise.as_ref().is_some_and(TeacherExercise::has_fixed_tests)
        {
            console::warn(
                "--seed gives no other tests here. Only an exercise's folder with an input.txt \
                 or a generator can make new ones, and a handout cannot",
            );
        }
    }

    pub fn request(&self) -> Request<'_> {
        let exercises: Vec<&dyn Exercise> = match (&self.teacher_exercise, self.flags.game) {
            (Some(teacher_exercise), _) => vec![teacher_exercise],
            (None, Some(game)) => vec![game.exercise()],
            (None, None) => GameId::ALL.map(GameId::exercise).into(),
        };
        let CheckFlags { seed, exact, .. } = self.flags;
        Request { seed, cases: self.cases(), exact, ..Request::new(exercises) }
    }

    /// By default, no example is left out however many there are.
    fn cases(&self) -> usize {
        let examples = self
            .teacher_exercise
            .as_ref()
            .map_or(0, |teacher_exercise| teacher_exercise.examples.all().len());
        self.flags.games.map_or(DEFAULT_CASES.max(examples), |games| games as usize)
    }

    pub fn options(&self) -> Options {
        Options {
            limits: self.limits(),
            interface: self
                .teacher_exercise
                .as_ref()
                .map(|it| it.interface.clone())
                .unwrap_or_default(),
            confine: !self.flags.no_sandbox,
            warm: !self.flags.fresh,
            hidden: [&self.flags.exercise[..], &self.guess.against].concat(),
            jobs: self.flags.jobs.map_or_else(all_cores, usize::from),
            ..Options::default()
        }
    }

    pub fn limits(&self) -> Limits {
        let usual = self
            .teacher_exercise
            .as_ref()
            .map(|teacher_exercise| teacher_exercise.settings.limits())
            .unwrap_or_default();
        Limits {
            cpu: self.flags.time_limit.map_or(usual.cpu, Duration::from_secs_f64),
            memory: self.flags.memory_limit.map_or(usual.memory, |limit| limit * MIB),
            output: self.flags.output_limit.map_or(usual.output, |limit| limit * MIB),
        }
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().filter(|it| (0.01..=3600.0).contains(it));
    seconds.ok_or("expected seconds from 0.01 to 3600, such as 2 or 0.5")
}

fn megabytes() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(1..=65_536)
}
