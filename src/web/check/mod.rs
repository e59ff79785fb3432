//! One check in a browser: of a game, against a teacher's handout, or from pasted examples.

mod handout;
mod late_runner;
mod parse;
mod pasted;
mod program;
mod question;
mod runs;
mod unsupported;
mod view;

use pasted::Pasted;
use program::WebProgram;
use question::CheckQuestion;
use serde::Deserialize;
use serde_json::{Value, json};
use view::View;

use super::host::{self, Question};
use crate::check::{self, DEFAULT_CASES, Haste, Progress, Request};
use crate::exercise::{BoxError, Exercise};
use crate::games::GameId;
use crate::language::SourceFile;
use crate::pipeline::check_and_locate;
use crate::report::words;

/// The page hears of progress once in this many runs.
const RUNS_BETWEEN_NEWS: usize = 16;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Job {
    /// Its bytes are those of `handout.json`, if there is one.
    Check(Check),
    /// Its bytes are those of `handout.json`.
    OpenHandout,
    /// From within a run. Its bytes are what the program has printed since the last one.
    Exchange { wants_input: bool },
}

pub fn work() -> Result<Value, BoxError> {
    let (job, bytes) = host::ask(&Question::Job)?;
    Ok(match job {
        Job::Check(check) => json!(check.run(&bytes)?),
        Job::OpenHandout => json!(handout::summary(&bytes)?),
        Job::Exchange { wants_input } => json!(runs::exchange(&bytes, wants_input)?),
    })
}

#[derive(Deserialize)]
struct Check {
    /// Its ending tells the language.
    name: String,
    text: String,
    /// Without one or a handout, it is worked out from the program.
    game: Option<String>,
    /// In place of a game or a handout.
    pasted: Option<Pasted>,
    /// As with `--trace`.
    traces: bool,
}

impl Check {
    fn run(self, handout_json: &[u8]) -> Result<View, BoxError> {
        let file = SourceFile { name: self.name, text: self.text };
        let traces = self.traces;
        let exercise = match self.pasted {
            Some(pasted) => pasted.open(&file)?,
            None if handout_json.is_empty() => {
                let request = Request { traces, ..Request::new(games(self.game.as_deref())?) };
                return check(&request, &WebProgram::for_game(file)?);
            }
            None => handout::open(handout_json)?,
        };
        let cases = exercise.examples.all().len().max(DEFAULT_CASES);
        let request = Request { cases, traces, ..Request::new(vec![&exercise]) };
        let program =
            WebProgram::for_handout(file, exercise.settings.limits(), exercise.interface.clone())?;
        check(&request, &program)
    }
}

/// The one that is named, or else all.
fn games(name: Option<&str>) -> Result<Vec<&'static dyn Exercise>, BoxError> {
    Ok(match name {
        Some(name) => vec![GameId::named(name).ok_or("there is no such game")?.exercise()],
        None => GameId::ALL.map(GameId::exercise).into(),
    })
}

fn check(request: &Request, program: &WebProgram) -> Result<View, BoxError> {
    let request = &Request { haste: Haste::AfterALimit, ..request.clone() };
    let report = check_and_locate(request, program, true, &show_progress, &mut |report| {
        host::tell(&CheckQuestion::Verdict { result: json!(View::of(report, program)) });
    });
    Ok(View::of(&report.map_err(reworded)?.0, program))
}

fn reworded(error: check::Error) -> BoxError {
    match error {
        check::Error::UnclearExercise => "Turnwise cannot tell which game this program plays. \
            For any other exercise, choose “Paste its examples” under Exercise, or open your \
            teacher's handout."
            .into(),
        other => other.into(),
    }
}

fn show_progress(progress: Progress) {
    let (done, total) = match progress {
        Progress::Running { done, total } if done % RUNS_BETWEEN_NEWS == 1 => (done, total),
        Progress::Diagnosing | Progress::Tracing => (0, 0),
        Progress::Failed { verdict, case } => {
            let stage = &words::first_failure(verdict, case);
            return host::tell(&CheckQuestion::Progress { stage, done: 0, total: 0 });
        }
        Progress::Searching { done, total } => (done, total),
        Progress::Building | Progress::Running { .. } | Progress::Retried { .. } => return,
    };
    host::tell(&CheckQuestion::Progress { stage: words::stage(progress), done, total });
}
