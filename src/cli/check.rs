//! `turnwise check`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use super::exit_code::FAILED;
use super::input::Input;
use super::judging::Judging;
use super::{console, reproduce, watch};
use crate::check::{self, Builder, Language, Listener, Progress, Report, Request, Source, Verdict};
use crate::games::GameId;
use crate::program::{self, Cancel, Options, Solution, Target};
use crate::report::json::{self, CheckJson};
use crate::report::terminal::{self, Setting};

#[derive(clap::Args)]
#[command(
    override_usage = "turnwise check [OPTIONS] <FILE>\n       turnwise check [OPTIONS] --game <GAME> -- <COMMAND>...",
    after_help = "Examples:\n  turnwise check memory_game.py\n  turnwise check --watch Main.java\n  \
                  turnwise check --game rps -- ruby rps.rb"
)]
pub struct Args {
    /// A program in Python, JavaScript, Java, C#, C, C++ or Rust
    #[arg(required_unless_present = "command")]
    file: Option<PathBuf>,
    /// A command that runs a program in any other language
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Judge only this game (`-` reads standard input)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "games"])]
    input: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Check again whenever the file is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    judging: Judging,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        program::end_children_on_interrupt();
        let (target, mut request) = (self.target()?, self.judging.request());
        if let Some(path) = &self.input {
            let input = Input::open(Some(path))?;
            let solution = Solution::open(&target, &self.judging.options())?;
            let exercise = check::exercise_of(&request, &solution)?;
            let game = GameId::named(exercise.name()).context("--input needs one of the games")?;
            request.exercises = vec![exercise];
            request.own_input = Some(input.read_game(|reader| game.read(reader))?.input().into());
        }
        let check = |request: &Request, cancel: Cancel, listener: Listener<'_>| {
            self.check_and_show(&target, request, cancel, listener)
        };
        if self.watch {
            return watch::watch(&target, request, &check, self.json);
        }
        let verdict = check(&request, Cancel::default(), &|_| {})?.verdict;
        Ok(if verdict == Verdict::Accepted { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
    }

    fn target(&self) -> anyhow::Result<Target> {
        match (&self.file, &self.command[..], self.judging.game) {
            (Some(file), [], _) => Ok(Target::File(file.clone())),
            (Some(_), _, _) => {
                anyhow::bail!("give either a file or a command after `--`, not both")
            }
            // `--` is also how a file's name gets to start with a dash.
            (None, [file], _) if Language::of_path(file.as_ref()).is_some() => {
                Ok(Target::File(file.into()))
            }
            (None, command, Some(_)) => Ok(Target::Command(command.to_vec())),
            (None, _, None) => anyhow::bail!("a command needs --game, to say which game it plays"),
        }
    }

    fn check_and_show(
        &self,
        target: &Target,
        request: &Request,
        cancel: Cancel,
        listener: Listener<'_>,
    ) -> anyhow::Result<Report> {
        let solution = Solution::open(target, &Options { cancel, ..self.judging.options() })?;
        let bar = console::progress_bar();
        let result = check::check(request, &solution, &|progress| {
            show_progress(&bar, progress);
            if matches!(progress, Progress::Retried { .. }) {
                bar.suspend(|| listener(progress));
            }
        });
        bar.finish_and_clear();
        let report = result?;
        console::print_unless_closed(|out| {
            if self.json {
                return out.write_all(json::line(&CheckJson::from(&report)).as_bytes());
            }
            let Source { name, text, language } = solution.source();
            let setting = Setting {
                width: console::report_width(),
                height: self.watch.then(|| watch::report_height(request)).flatten(),
                limits: self.judging.limits(),
                source: language.map(|_| (name.as_str(), text.as_str())),
                is_own_game: request.own_input.is_some(),
                commands: &reproduce::commands(&report, target, &self.judging),
            };
            terminal::write(out, &report, &setting)
        })?;
        Ok(report)
    }
}

fn show_progress(bar: &ProgressBar, progress: Progress) {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    match progress {
        Progress::Building => bar.set_style(style("{spinner} Building")),
        Progress::Running { done, total } => {
            if done == 1 {
                bar.set_style(style("{spinner} Playing {bar:30} {pos}/{len}"));
                bar.set_length(total as u64);
            }
            bar.set_position(done as u64);
        }
        Progress::Diagnosing => {
            bar.set_style(style("{spinner} Looking for the smallest game that fails"))
        }
        Progress::Retried { .. } => {}
    }
}
