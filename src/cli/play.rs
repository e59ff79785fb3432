//! `turnwise play`

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use itertools::Itertools;

use super::console::{self, FAULT};
use super::input::Input;
use crate::games::GameId;
use crate::play::history::History;
use crate::play::{
    self, App, Disk, Ending, Files, GameFlags, GameScreen, Keeper, Menu, Playable, Replay,
    SaveFile, Screen, Summary, with_game,
};
use crate::text::{self, Mode, Reader, escape};

const AFTER_HELP: &str = "\
Examples:
  turnwise play
  turnwise play typing --level hard --count 50
  turnwise play typing --time 60
  turnwise play memory --pairs 12 --save game.in
  turnwise play rps --match 10 --opponent adaptive
  turnwise play --replay examples/memory-1.in";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The game [default: a menu]
    game: Option<GameId>,
    /// Repeat the deal that had this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the finished game as the exercise's input; later games get numbered names
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Watch an exercise's input being played (`-` is standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "save"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    flags: GameFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut files = ReadFiles::default();
        let mut app = match &self.replay {
            Some(path) => self.replay(path, &mut files)?,
            None => self.game(&mut files)?,
        };
        ensure_terminal(&files)?;
        let ending = play::run(&mut app);
        let reported = report(app.close());
        if let Ending::Signal(signal) = ending.context("cannot use the terminal")? {
            // Whoever sent it expects to see the process die of it.
            signal_hook::low_level::emulate_default_handler(signal)?;
        }
        reported
    }

    fn game(&self, files: &mut ReadFiles) -> anyhow::Result<App> {
        self.flags.ensure_fit(self.game)?;
        let history = History::load().unwrap_or_else(|error| {
            console::warn(format_args!("{error:#}"));
            History::unread()
        });
        history.warnings().iter().for_each(console::warn);
        files.0.push(history.path.clone());
        let save = self.save.as_deref().map(save_file).transpose()?;
        let mut keeper = keeper(history, save);
        let screen: Box<dyn Screen> = match self.game {
            None => Box::new(Menu::new(self.seed, &keeper)),
            Some(game) => with_game!(game, G => {
                Box::new(GameScreen::<G>::from_flags(self.flags.of::<G>()?, self.seed, files, &mut keeper)?)
            }),
        };
        if let Some(path) = self.save.as_ref().filter(|path| files.includes(path)) {
            bail!("--save would replace {}, which this game reads", path.display());
        }
        Ok(App::new(screen, keeper))
    }

    fn replay(&self, path: &Path, files: &mut ReadFiles) -> anyhow::Result<App> {
        if let Some((flag, _)) = self.flags.given().first() {
            bail!("{flag} sets up a new game, so it cannot go with --replay");
        }
        let game = self.game.map_or_else(|| game_of(path), Ok)?;
        let screen: Box<dyn Screen> =
            with_game!(game, G => Box::new(Replay::<G>::new(files.read(path, G::READ)?)));
        Ok(App::new(screen, keeper(History::default(), None)))
    }
}

fn keeper(history: History, save: Option<SaveFile>) -> Keeper {
    let disk = Disk::new(history.path.clone(), save);
    Keeper::new(history, disk, rand::random())
}

fn save_file(path: &Path) -> anyhow::Result<SaveFile> {
    ensure!(path != "-", "--save needs a file, since standard output is the screen");
    SaveFile::new(path.to_owned()).with_context(|| format!("cannot write {}", path.display()))
}

/// The one game that can read the file.
fn game_of(path: &Path) -> anyhow::Result<GameId> {
    Input::open(Some(path))?;
    let reads = |&game: &GameId| {
        let reader = File::open(path).map(|file| Reader::new(file, Mode::default(), drop));
        reader.is_ok_and(|mut reader| game.read(&mut reader).is_ok())
    };
    // A pipe can be read only once.
    let games = GameId::ALL.into_iter().filter(|_| path.is_file()).filter(reads);
    let file = path.display();
    games.exactly_one().ok().with_context(|| {
        format!(
            "cannot tell which game {file} holds, so name it: turnwise play GAME --replay {file}"
        )
    })
}

fn ensure_terminal(files: &ReadFiles) -> anyhow::Result<()> {
    const NEED: &str = "`play` needs a terminal";
    const HINT: &str = "for files and pipes, use `turnwise run`";
    ensure!(io::stdout().is_terminal(), "{NEED}, and standard output is not one; {HINT}");
    // If a file came through standard input, keys are read from the terminal itself.
    let has_keys = io::stdin().is_terminal() || files.0.iter().any(|path| path == "-");
    ensure!(has_keys, "{NEED}, and standard input is not one; {HINT}");
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    ensure!(!is_dumb, "{NEED} that can move its cursor, and TERM is `dumb`");
    Ok(())
}

/// Leaves the results in the scrollback, with any game that could not be saved.
fn report(report: Summary) -> anyhow::Result<ExitCode> {
    console::print(|out| report.results.iter().try_for_each(|it| writeln!(out, "{}", escape(it))))?;
    report.warnings.iter().for_each(console::warn);
    for (why, input) in &report.unsaved {
        console::error(&anyhow::anyhow!("{why}; here is the game instead"));
        console::print(|out| out.write_all(input.as_bytes()))?;
    }
    Ok(if report.unsaved.is_empty() { ExitCode::SUCCESS } else { FAULT.into() })
}

/// The paths that have been read.
#[derive(Default)]
struct ReadFiles(Vec<PathBuf>);

impl ReadFiles {
    fn includes(&self, path: &Path) -> bool {
        let mut read = self.0.iter().filter_map(|path| path.canonicalize().ok());
        path.canonicalize().is_ok_and(|path| read.any(|other| other == path))
    }
}

impl Files for ReadFiles {
    fn read<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, text::Error>,
    ) -> anyhow::Result<T> {
        self.0.push(path.to_owned());
        Input::open(Some(path))?.read(read)
    }
}
