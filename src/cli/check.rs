//! `turnwise check`

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::input::Input;
use super::judging::{FAILED, Judging};
use super::{console, reproduce, watch};
use crate::check::{self, Listener, Progress, Report, Request, Verdict};
use crate::games::{Exercise, with_game};
use crate::program::{self, Target};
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
        let mut request = self.judging.request(self.target()?);
        if let Some(path) = &self.input {
            let input = Input::open(Some(path))?;
            let game = check::game_of(&request)?;
            request.game = Some(game);
            request.only = Some(with_game!(game, G => input.read_game(G::read)?.to_string()));
        }
        if self.watch {
            return watch::watch(
                request,
                &|request, listener| self.check_and_show(request, listener),
                self.json,
            );
        }
        let verdict = self.check_and_show(&request, &|_| {})?.verdict;
        Ok(if verdict == Verdict::Accepted { ExitCode::SUCCESS } else { ExitCode::from(FAILED) })
    }

    fn target(&self) -> anyhow::Result<Target> {
        match (&self.file, &self.command[..], self.judging.game) {
            (Some(file), [], _) => Ok(Target::File(file.clone())),
            (Some(_), _, _) => {
                anyhow::bail!("give either a file or a command after `--`, not both")
            }
            // `--` is also how a file's name gets to start with a dash.
            (None, [file], _) if program::Language::of_path(file.as_ref()).is_some() => {
                Ok(Target::File(file.into()))
            }
            (None, command, Some(_)) => Ok(Target::Command(command.to_vec())),
            (None, _, None) => anyhow::bail!("a command needs --game, to say which game it plays"),
        }
    }

    fn check_and_show(&self, request: &Request, listener: Listener<'_>) -> anyhow::Result<Report> {
        let bar = console::progress_bar();
        let result = check::check(request, &|progress| {
            show_progress(&bar, progress);
            if matches!(progress, Progress::Retried { .. }) {
                bar.suspend(|| listener(progress));
            }
        });
        bar.finish_and_clear();
        let report = result?;
        console::print_unless_closed(|out| match self.json {
            true => out.write_all(json::line(&CheckJson::from(&report)).as_bytes()),
            false => self.write_for_people(out, request, &report),
        })?;
        Ok(report)
    }

    fn write_for_people(
        &self,
        out: &mut dyn std::io::Write,
        request: &Request,
        report: &Report,
    ) -> std::io::Result<()> {
        let source = match &request.target {
            Target::File(path) => path
                .file_name()
                .map(|name| name.to_string_lossy())
                .zip(program::read_source(path).ok()),
            Target::Command(_) => None,
        };
        let setting = Setting {
            width: console::report_width(),
            height: self.watch.then(|| watch::report_height(request)).flatten(),
            limits: request.options.limits,
            source: source.as_ref().map(|(name, text)| (name.as_ref(), text.as_str())),
            is_own_game: request.only.is_some(),
            commands: &reproduce::commands(report, &request.target, &self.judging),
        };
        terminal::write(out, report, &setting)
    }
}

fn show_progress(bar: &ProgressBar, progress: Progress) {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    match progress {
        Progress::Building => bar.set_style(style("{spinner} Building")),
        Progress::Playing { done, total } => {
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
