//! An exercise for students: its tests and their answers, and none of its solutions.
//!
//! The format is a promise. A later one gets a new number, and this one is still read.

use std::collections::HashMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::examples::{Example, Examples};
use super::exercise::Custom;
use super::fault::Fault;
use super::inputs::Inputs;
use super::mistakes::WrongProgram;
use super::program::{Program, Starter};
use super::settings::Settings;
use crate::check::{self, DEFAULT_CASES, Request};
use crate::description::Description;
use crate::exercise::{BoxError, Exercise, Message, Mistake, Outcome, SourceFile, TestCase};

pub const FILE: &str = "handout.json";
const FORMAT: u32 = 1;
/// So many answers are worked out a second time before they are handed out.
const CONFIRMED_TESTS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Handout {
    format: u32,
    name: String,
    settings: Settings,
    pub statement: Option<String>,
    description: Option<String>,
    scope: Option<String>,
    pub checker: Option<SourceFile>,
    /// Smallest first.
    pub tests: Vec<Test>,
    pub mistakes: Vec<KnownMistake>,
    /// Of the tests. A zip has a checksum of its own, but a folder or a link does not.
    checksum: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Test {
    input: String,
    /// Without one, the test only looks for a crash or a hang.
    output: Option<String>,
    /// All right outputs, if there is a half that may be rounded either way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roundings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownMistake {
    id: String,
    summary: String,
    hint: String,
    /// One for each test. A program that keeps hanging was not run on all.
    outcomes: Vec<Option<Outcome>>,
}

impl Handout {
    pub fn of(exercise: &Custom, seed: u64) -> Result<Self, BoxError> {
        let cases = cases(exercise, seed)?;
        exercise.confirm(&check::spread(&cases, CONFIRMED_TESTS))?;
        let mut tests = Vec::new();
        for (case, expected) in cases.iter().zip(exercise.expected(&cases)?) {
            let has_answer = exercise.has_answer(case);
            let output = expected.filter(|_| has_answer).map(|lines| Message::lines(&lines));
            tests.push(Test {
                input: case.input().into(),
                output,
                roundings: exercise.roundings(case)?,
            });
        }
        let mut mistakes = Vec::new();
        for wrong in &exercise.mistakes {
            let outcomes = wrong.outcomes(exercise, &cases)?;
            let Mistake { id, summary, hint } = wrong.mistake.clone();
            if outcomes.iter().flatten().any(|outcome| *outcome != Outcome::Passes) {
                mistakes.push(KnownMistake {
                    id: id.into(),
                    summary: summary.into(),
                    hint: hint.into(),
                    outcomes,
                });
            }
        }
        Ok(Self {
            format: FORMAT,
            name: exercise.name.clone(),
            settings: exercise.settings.clone(),
            statement: exercise.statement.clone(),
            description: exercise.description.as_ref().map(|(text, _)| text.clone()),
            scope: exercise.scope.clone(),
            checker: exercise.checker.as_ref().map(|checker| checker.file.clone()),
            checksum: Some(checksum(&tests)),
            tests,
            mistakes,
        })
    }

    pub fn parse(json: &str) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = serde_json::from_str(json).map_err(damaged)?;
        if format != FORMAT {
            let message = format!("this handout has format {format}, which needs a newer Turnwise");
            return Err(Fault::Other(message));
        }
        let handout: Self = serde_json::from_str(json).map_err(damaged)?;
        if handout.checksum.is_some_and(|recorded| recorded != checksum(&handout.tests)) {
            return Err(damaged("its tests are not those that were handed out"));
        }
        Ok(handout)
    }

    pub fn open(self, start: Starter) -> Result<Custom, Fault> {
        self.settings.check()?;
        if self.mistakes.iter().any(|known| known.outcomes.len() != self.tests.len()) {
            return Err(damaged("its tests and its mistakes do not go together"));
        }
        let wrong = |KnownMistake { id, summary, hint, outcomes }| {
            let inputs = self.tests.iter().map(|test| test.input.clone());
            let known = inputs.zip(outcomes).filter_map(|(input, outcome)| Some((input, outcome?)));
            let mistake = Mistake { id: id.into(), summary: summary.into(), hint: hint.into() };
            WrongProgram::recorded(mistake, known.collect::<HashMap<_, _>>())
        };
        let mistakes = self.mistakes.into_iter().map(wrong).collect();
        let example = |(number, Test { input, output, roundings })| Example {
            name: format!("test {number}"),
            case: TestCase::new(input),
            output,
            roundings,
        };
        let examples =
            Examples::new((1..).zip(self.tests).map(example).collect(), |one, other| one == other)?;
        let parse =
            |text: String| Description::parse(&text).map(|parsed| (text, parsed)).map_err(damaged);
        let limits = self.settings.teachers_limits();
        Ok(Custom {
            name: self.name,
            settings: self.settings,
            statement: self.statement,
            description: self.description.map(parse).transpose()?,
            examples,
            inputs: Inputs::Given,
            reference: None,
            checker: self.checker.map(|file| Program::new(file, limits, start)),
            generator: None,
            mistakes,
            scope: self.scope,
            is_reference_tried: OnceLock::new(),
            fault: OnceLock::new(),
            boundaries: OnceLock::new(),
        })
    }
}

fn checksum(tests: &[Test]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for Test { input, output, roundings } in tests {
        for text in [input].into_iter().chain(output).chain(roundings) {
            hasher.update(text.as_bytes());
            hasher.update(&[0]);
        }
    }
    hasher.finalize()
}

fn damaged(why: impl std::fmt::Display) -> Fault {
    Fault::Other(format!("{FILE} is damaged, so get the handout again: {why}"))
}

/// Those of a check, and the smallest that each wrong program fails, since a student's check has
/// no reference to shrink with.
fn cases(exercise: &Custom, seed: u64) -> Result<Vec<TestCase>, BoxError> {
    let count = DEFAULT_CASES.max(exercise.examples.all().len());
    let mut cases = check::accepted_suite(exercise, seed, count, &[])?;
    let request = Request { seed, cases: count, ..Request::new(Vec::new()) };
    for program in exercise.mistakes.iter().filter_map(|wrong| wrong.program.as_ref()) {
        let report = check::check_running(&request, exercise, &*program.runner)?;
        cases.extend(report.failures.into_iter().map(|failure| failure.case));
    }
    cases.sort_by_cached_key(|case| (exercise.size(case), case.input().to_owned()));
    cases.dedup();
    Ok(cases)
}
