//! One check in a browser: of a game, or against a teacher's handout.

mod javascript;
mod program;
mod runs;
mod view;

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::host::{self, Question};
use crate::check::{self, Checked, DEFAULT_CASES, Language, Progress, Request};
use crate::custom::Custom;
use crate::custom::handout::Handout;
use crate::exercise::{BoxError, Exercise, SourceFile};
use crate::games::GameId;
use crate::locate;
use program::{LateProgram, WebProgram};
use view::View;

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
        Job::OpenHandout => json!(describe_handout(&bytes)?),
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
}

#[derive(Serialize)]
struct HandoutSummary {
    title: String,
    statement: String,
    tests: usize,
    needs_python: bool,
}

impl Check {
    fn run(self, handout: &[u8]) -> Result<View, BoxError> {
        let custom = (!handout.is_empty()).then(|| open(handout)).transpose()?;
        let exercises: Vec<&dyn Exercise> = match (&custom, &self.game) {
            (Some(custom), _) => vec![custom],
            (None, Some(game)) => vec![super::game_named(game)?.exercise()],
            (None, None) => GameId::ALL.map(GameId::exercise).into(),
        };
        let tests = custom.as_ref().map_or(0, |custom| custom.examples.all().len());
        let request = Request { cases: tests.max(DEFAULT_CASES), ..Request::new(exercises) };
        let limits = custom.as_ref().map(|custom| custom.settings.limits()).unwrap_or_default();
        let program = WebProgram::new(SourceFile { name: self.name, text: self.text }, limits)?;

        let Checked { mut report, tested } =
            check::check(&request, &program, &show_progress).map_err(reworded)?;
        let view = |report: &_| View::of(report, limits, custom.is_none());
        if let Some(tested) = tested {
            host::tell(&Question::Verdict { result: json!(view(&report)) });
            locate::locate(&mut report, &tested, &program, &show_progress);
        }
        Ok(view(&report))
    }
}

fn describe_handout(bytes: &[u8]) -> Result<HandoutSummary, BoxError> {
    let custom = open(bytes)?;
    let language = custom.checker.as_ref().map(|it| Language::of_path(Path::new(&it.file.name)));
    if !matches!(language, None | Some(Some(Language::Python | Language::JavaScript))) {
        return Err("its checker is in a language that only the command line can run".into());
    }
    Ok(HandoutSummary {
        title: custom.title().to_owned(),
        statement: custom.statement.clone().unwrap_or_default(),
        tests: custom.examples.all().len(),
        needs_python: language == Some(Some(Language::Python)),
    })
}

fn open(json: &[u8]) -> Result<Custom, BoxError> {
    let handout = Handout::parse(&String::from_utf8_lossy(json))?;
    Ok(handout.open(&|file, limits| Box::new(LateProgram::new(file.clone(), limits)))?)
}

fn reworded(error: check::Error) -> BoxError {
    match error {
        check::Error::UnclearExercise => "Turnwise cannot tell which game this program plays. \
            Choose one under Exercise, or open your teacher's handout."
            .into(),
        other => other.into(),
    }
}

fn show_progress(progress: Progress) {
    let (stage, done, total) = match progress {
        Progress::Running { done, total } if done % 16 == 1 => ("Testing", done, total),
        Progress::Diagnosing => ("Looking for the smallest input that fails", 0, 0),
        Progress::Searching { done, total } => ("Looking for the faulty line", done, total),
        Progress::Building | Progress::Running { .. } | Progress::Retried { .. } => return,
    };
    host::tell(&Question::Progress { stage, done, total });
}
