//! `turnwise check`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use super::exit_code::FAILED;
use super::input::Input;
use super::judging::{Judging, Setup};
use super::target::Target;
use super::{console, reproduce, watch};
use crate::check::{self, Builder, Checked, Listener, Progress, Report, Request, Source};
use crate::games::GameId;
use crate::program::{self, Cancel, Options};
use crate::report::json::{self, CheckJson};
use crate::report::terminal::{self, Setting};
use crate::{locate, project};

/// What a report under `--watch` leaves free for the faulty line.
const FINDING_ROWS: usize = 4;

#[derive(clap::Args)]
#[command(
    override_usage = "turnwise check [OPTIONS] [PATH]\n       turnwise check [OPTIONS] --game <GAME> -- <COMMAND>...",
    after_help = "Examples:\n  turnwise check memory_game.py\n  turnwise check --watch Main.java\n  \
                  turnwise check MemoryGame.sln\n  \
                  turnwise check lift.py --exercise the-lift\n  \
                  turnwise check --game rps -- ruby rps.rb"
)]
pub struct Args {
    /// A program in Python, JavaScript, Java, C#, C, C++ or Rust; a notebook; or a folder or a
    /// project's file, such as .sln or pom.xml [default: the current folder]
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
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        program::end_children_on_interrupt();
        let setup = self.judging.open()?;
        let target = self.target(&setup)?;
        let mut request = setup.request();
        if let Some(path) = &self.input {
            read_own_input(path, &target, &setup, &mut request)?;
        }
        let check = |request: &Request, cancel: Cancel, listener: Listener<'_>| {
            self.check_and_show(&target, &setup, request, cancel, listener)
        };
        if self.watch {
            return watch::watch(&target, request, &check, self.json);
        }
        let verdict = check(&request, Cancel::default(), &|_| {})?.verdict;
        Ok(if verdict.is_failure() { ExitCode::from(FAILED) } else { ExitCode::SUCCESS })
    }

    fn target(&self, setup: &Setup) -> anyhow::Result<Target> {
        let is_named = self.judging.game.is_some() || self.judging.exercise.is_some();
        let find =
            |path: &Path| Target::find(path, &setup.request().exercises, &setup.options().hidden);
        match (&self.path, &self.command[..], is_named) {
            (Some(path), [], _) => find(path),
            (None, [], _) => find(Path::new(".")),
            (Some(_), _, _) => {
                anyhow::bail!("give either a file or a command after `--`, not both")
            }
            // `--` is also how a file's name gets to start with a dash.
            (None, [file], _) if project::is_program_file(file.as_ref()) => find(file.as_ref()),
            (None, command, true) => Ok(Target::Command(command.to_vec())),
            (None, _, false) => {
                anyhow::bail!("a command needs --game or --exercise, to say what it is for")
            }
        }
    }

    fn warn_of_another_game(&self, source: &Source) {
        let Some(named) = self.judging.game else { return };
        if let Some(other) = project::game_of(source).filter(|&name| name != named.name()) {
            console::warn(format_args!("this looks like a program for {other}, not for {named}"));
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
        let solution = target.open(&Options { cancel: cancel.clone(), ..setup.options() })?;
        let checked =
            with_progress(listener, |listener| check::check(request, &solution, listener));
        let Checked { mut report, tested } = checked?;
        let source = solution.source();
        if !report.failures.is_empty() {
            self.warn_of_another_game(source);
        }
        let tested = tested.filter(|_| source.language.is_some() && !self.judging.no_locate);
        let height = self.watch.then(|| watch::report_height(request)).flatten();
        let mut setting = Setting {
            width: console::report_width(),
            height: height.map(|rows| if tested.is_some() { rows - FINDING_ROWS } else { rows }),
            limits: setup.limits(),
            source,
            is_own_input: request.own_input.is_some(),
            reveals: self.reveal,
            commands: &reproduce::commands(&report, target, &self.judging),
        };
        // The verdict does not wait for the search.
        let mut rows = 0;
        if !self.json {
            console::print_unless_closed(|out| {
                terminal::write(out, &report, &setting).map(|used| rows = used)
            })?;
        }
        let shown = report.failures.clone();
        if let Some(tested) = tested {
            with_progress(listener, |listener| {
                locate::locate(&mut report, &tested, &solution, listener)
            });
        }
        // After a newer save, the lines would be those of a file that is gone.
        report.finding.take_if(|_| cancel.is_cancelled());
        (setting.height, setting.commands) = (height.map(|height| height - rows), &[]);
        console::print_unless_closed(|out| match (self.json, self.reveal) {
            (true, true) => out.write_all(json::line(&CheckJson::revealing(&report)).as_bytes()),
            (true, false) => out.write_all(json::line(&CheckJson::from(&report)).as_bytes()),
            (false, _) => terminal::write_finding(out, &report, &shown, &setting),
        })?;
        Ok(report)
    }
}

/// Shows a bar while `work` goes on. `listener` hears only of inputs that are tried again.
fn with_progress<T>(listener: Listener<'_>, work: impl FnOnce(Listener<'_>) -> T) -> T {
    let bar = console::progress_bar();
    let result = work(&|progress| {
        show_progress(&bar, progress);
        if matches!(progress, Progress::Retried { .. }) {
            bar.suspend(|| listener(progress));
        }
    });
    bar.finish_and_clear();
    result
}

fn read_own_input(
    path: &Path,
    target: &Target,
    setup: &Setup,
    request: &mut Request,
) -> anyhow::Result<()> {
    let input = Input::open(Some(path))?;
    let case = if let Some(custom) = &setup.custom {
        let (name, text) = input.text()?;
        custom.read_input(&name, &text).map_err(console::unboxed)?
    } else {
        let exercise = check::exercise_of(request, &target.open(&setup.options())?)?;
        let game = GameId::named(exercise.name()).context("--input needs one of the games")?;
        request.exercises = vec![exercise];
        input.read_game(|reader| game.read(reader))?
    };
    request.own_input = Some(case.input().into());
    Ok(())
}

fn show_progress(bar: &ProgressBar, progress: Progress) {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    match progress {
        Progress::Building => bar.set_style(style("{spinner} Building")),
        Progress::Running { done, total } => {
            if done == 1 {
                bar.set_style(style("{spinner} Testing {bar:30} {pos}/{len}"));
                bar.set_length(total as u64);
            }
            bar.set_position(done as u64);
        }
        Progress::Diagnosing => {
            bar.set_style(style("{spinner} Looking for the smallest input that fails"))
        }
        Progress::Searching { done, total } => {
            if done == 0 {
                bar.set_style(style("{spinner} Looking for the faulty line {bar:30}"));
                bar.set_length(total as u64);
            }
            bar.set_position(done as u64);
        }
        Progress::Retried { .. } => {}
    }
}
