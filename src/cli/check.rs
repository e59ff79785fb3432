//! `turnwise check`

use std::cell::Cell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use indicatif::ProgressBar;

use super::check_flags::{CheckFlags, Setup};
use super::guess_flags::GuessFlags;
use super::input::Input;
use super::target::Target;
use super::{console, reproduce, watch};
use crate::check::{self, Haste, Listener, Progress, Report, Request};
use crate::games::GameId;
use crate::language::Language;
use crate::pipeline::check_and_locate;
use crate::process::{self, Cancel};
use crate::program::project;
use crate::report::json::{self, CheckJson};
use crate::report::terminal::{self, Terminal};
use crate::report::view::{self, Block, Options};
use crate::report::words;
use crate::whole_file::file_id;

/// What a report under `--watch` leaves free for the faulty line.
const LOCALISATION_ROWS: usize = 4;

#[derive(clap::Args)]
#[command(
    override_usage = "turnwise check [OPTIONS] [PATH]\n       turnwise check [OPTIONS] --game <GAME> -- <COMMAND>...",
    after_help = "Examples:\n  turnwise check mine.py --against accepted.py --example 1.in --example 2.in\n  \
                  turnwise check memory_game.py\n  turnwise check --watch Main.java\n  \
                  turnwise check MemoryGame.sln\n  \
                  turnwise check lift.py --exercise the-lift\n  \
                  turnwise check --game rps -- ruby rps.rb"
)]
pub struct Args {
    #[arg(help = path_help())]
    path: Option<PathBuf>,
    /// A command that runs a program in any other language
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Judge only this input (`-` reads standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "games"])]
    input: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Check again whenever one of its files is saved
    #[arg(long)]
    watch: bool,
    /// Show the change that makes the program pass, and not only its place
    #[arg(long, conflicts_with = "no_locate")]
    reveal: bool,
    /// Show every step that the program takes, on each failing input or on that of --input
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    guess: GuessFlags,
    #[command(flatten)]
    flags: CheckFlags,
}

fn path_help() -> String {
    let [others @ .., last] = Language::ALL.map(Language::name);
    format!(
        "A program in {} or {last}; a notebook; or a folder or a project's file, such as .sln or \
         pom.xml [default: the current folder]",
        others.join(", ")
    )
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        process::end_children_on_interrupt();
        anyhow::ensure!(
            self.flags.exercise.len() <= 1,
            "a check is for one exercise, so give --exercise once"
        );
        anyhow::ensure!(
            !self.guess.are_given() || !self.names_an_exercise(),
            "--against and --example take the place of --game and --exercise, so give only one kind"
        );
        let mut setup =
            Setup { guess: self.guess.clone(), ..self.flags.open(self.flags.exercise.first())? };
        let target = self.target(&setup)?;
        self.guess_inputs(&mut setup, &target)?;
        setup.warn_of_a_needless_seed();
        // Asked for by name, fresh processes give the same report as warm workers.
        let proves =
            !self.flags.no_locate && !self.flags.fresh && !matches!(target, Target::Command(_));
        let haste = if proves { Haste::AfterAnyFailure } else { Haste::AfterALimit };
        let mut request = Request { traces: self.trace, haste, ..setup.request() };
        if let Some(path) = &self.input {
            read_own_input(path, &target, &setup, &mut request)?;
        }
        let check = |request: &Request, cancel: Cancel, listener: Listener<'_>| {
            self.check_and_show(&target, &setup, request, cancel, listener)
        };
        if self.watch {
            return watch::watch(&target, request, &check, self.json);
        }
        let report = check(&request, Cancel::default(), &|_| {})?;
        Ok(console::exit_code(report.verdict.is_failure()))
    }

    fn names_an_exercise(&self) -> bool {
        self.flags.game.is_some() || !self.flags.exercise.is_empty()
    }

    /// For a folder that has a reference and only examples, or for a program that plays no game.
    fn guess_inputs(&self, setup: &mut Setup, target: &Target) -> anyhow::Result<()> {
        if let Some(exercise) =
            setup.teacher_exercise.as_mut().filter(|it| it.lacks_inputs() && it.reference.is_some())
        {
            let _spinner = console::spinner(words::GUESSING);
            return exercise.guess_inputs().map_err(console::unboxed);
        }
        if self.names_an_exercise() {
            return Ok(());
        }
        let file = if let Target::File(path) = target { Some(path.as_path()) } else { None };
        let is_own =
            |right: &PathBuf| file.and_then(file_id).is_some_and(|it| file_id(right) == Some(it));
        anyhow::ensure!(
            !self.guess.against.iter().any(is_own),
            "--against names the program that is being checked. Give it another one, which is known to be right"
        );
        let found = self.guess.examples(file);
        if !self.guess.are_given() {
            let plays_a_game = || {
                let game = check::exercise_of(&setup.request(), &target.open(&setup.options())?);
                anyhow::Ok(!matches!(game, Err(check::Error::UnclearExercise)))
            };
            if found.as_ref().is_ok_and(|it| it.examples.is_empty()) || plays_a_game()? {
                return Ok(());
            }
        }
        let found = found?;
        self.guess.tell_of(&found);
        let _spinner = console::spinner(words::GUESSING);
        setup.teacher_exercise = Some(
            found.open(&self.guess.against, file, &setup.options()).map_err(console::unboxed)?,
        );
        Ok(())
    }

    fn target(&self, setup: &Setup) -> anyhow::Result<Target> {
        let is_named = self.names_an_exercise() || self.guess.are_given();
        let wanted = if self.guess.are_given() { Vec::new() } else { setup.request().exercises };
        let find = |path: &Path| Target::find(path, &wanted, &setup.options().hidden);
        match (&self.path, &self.command[..], is_named) {
            (Some(path), [], _) => find(path),
            (None, [], _) => find(Path::new(".")),
            (Some(_), _, _) => bail!("give either a file or a command after `--`, not both"),
            // `--` is also how a file's name gets to start with a dash.
            (None, [file], _) if project::is_program_file(file.as_ref()) => find(file.as_ref()),
            (None, command, true) => Ok(Target::Command(command.to_vec())),
            (None, _, false) => {
                bail!("a command needs --example, --exercise or --game, to say what it is for")
            }
        }
    }

    fn check_and_show(
        &self,
        target: &Target,
        setup: &Setup,
        request: &Request,
        cancel: Cancel,
        listener: Listener<'_>,
    ) -> anyhow::Result<Report> {
        let run_options = process::Options { cancel: cancel.clone(), ..setup.options() };
        let bar = console::spinner(words::stage(Progress::Building));
        let solution = target.open(&run_options)?;
        let (width, limits) = (console::report_width(), setup.limits());
        let height = self.watch.then(|| watch::report_height(request)).flatten();
        let options = Options { shows_repair: self.reveal, ..terminal::options(width, limits) };
        // Draws one part of the report in the rows that are left, less `spare_rows`.
        let rows_left = Cell::new(height);
        let show = |options: &Options, spare_rows, part: &dyn Fn(&Options) -> Vec<Block>| {
            let terminal = Terminal { width, height: rows_left.get().map(|it| it - spare_rows) };
            let text = terminal.fit(options, part);
            rows_left.set(rows_left.get().map(|rows| rows - terminal.rows(&text)));
            if self.json { Ok(()) } else { console::print_unless_closed(&text) }
        };
        // Gives the failures that it has shown.
        let show_verdict = |report: &Report, spare_rows: usize| {
            let commands = &reproduce::commands(report, target, setup);
            show(&Options { commands, ..options }, spare_rows, &|it| view::verdict(report, it))?;
            anyhow::Ok(report.failures.clone())
        };

        let on_progress = |progress: Progress| match progress {
            Progress::Failed { .. } if self.json && bar.is_hidden() => {}
            Progress::Failed { verdict, case } => {
                console::tell_meanwhile(&bar, &words::first_failure(verdict, case));
            }
            Progress::Retried { .. } => bar.suspend(|| listener(progress)),
            _ => show_progress(&bar, progress),
        };
        let mut shown = None;
        let mut on_interim = |report: &Report| {
            let spare_rows = match report.compile_error {
                // The slip in plain words helps more than the end of the compiler's message.
                Some(_) => height.unwrap_or(0) / 2,
                None => LOCALISATION_ROWS,
            };
            bar.set_prefix("");
            shown = Some(bar.suspend(|| match shown.take() {
                None => show_verdict(report, spare_rows),
                Some(verdict) if cancel.is_cancelled() => verdict,
                Some(verdict) => show(&options, 0, &|it| view::slips(report, it)).and(verdict),
            }));
        };
        let locates = !self.flags.no_locate;
        let report = check_and_locate(request, &solution, locates, &on_progress, &mut on_interim);
        bar.finish_and_clear();
        let mut report = report.map_err(reworded)?.0;
        let shown = shown.unwrap_or_else(|| show_verdict(&report, 0))?;
        // After a newer save, the lines would be those of a file that is gone.
        if cancel.is_cancelled() {
            (report.localisation, report.mended) = (None, None);
        }
        show(&options, 0, &|it| view::findings(&report, &shown, it))?;
        if self.json {
            console::print_unless_closed(json::line(&CheckJson::new(&report, self.reveal)))?;
        }
        Ok(report)
    }
}

fn read_own_input(
    path: &Path,
    target: &Target,
    setup: &Setup,
    request: &mut Request,
) -> anyhow::Result<()> {
    let input = Input::open(Some(path))?;
    let case = if let Some(teacher_exercise) = &setup.teacher_exercise {
        let (name, text) = input.text()?;
        teacher_exercise.read_input(&name, &text).map_err(console::unboxed)?
    } else {
        let exercise =
            check::exercise_of(request, &target.open(&setup.options())?).map_err(reworded)?;
        let game = GameId::named(exercise.name()).context("--input needs one of the games")?;
        request.exercises = vec![exercise];
        input.read_game(|reader| game.read(reader))?
    };
    request.own_input = Some(case.input().into());
    Ok(())
}

/// Most programs are for no game, and their authors have only a statement.
fn reworded(error: check::Error) -> anyhow::Error {
    let check::Error::UnclearExercise = error else { return error.into() };
    anyhow::anyhow!(
        "cannot tell which game or exercise this program is for. Save the statement's first example \
         as 1.in and 1.out, and the second as 2.in and 2.out. Then run:\n\n  \
         turnwise check YOURS --against ACCEPTED --example 1.in --example 2.in\n\n\
         ACCEPTED is a program that is known to be right; without one, leave out --against. If your \
         teacher gave you a handout, use --exercise. For a built-in game, use --game typing, memory \
         or rps"
    )
}

fn show_progress(bar: &ProgressBar, progress: Progress) {
    let (template, done, total) = match progress {
        Progress::Running { done, total } => {
            ("{prefix}{spinner} {msg} {bar:30} {pos}/{len}", done, total)
        }
        Progress::Searching { done, total } => ("{prefix}{spinner} {msg} {bar:30}", done, total),
        _ => ("{prefix}{spinner} {msg}", 0, 0),
    };
    if done <= 1 {
        console::start_stage(bar, template, words::stage(progress), total);
    }
    bar.set_position(done as u64);
}
