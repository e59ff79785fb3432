//! An exercise for students: its tests and their answers, and none of its solutions.
//!
//! The format is a promise. A later one gets a new number, and this one is still read.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::examples::{Example, Examples};
use super::exercise::TeacherExercise;
use super::fault::ExerciseFault;
use super::inputs::InputSource;
use super::mistakes::WrongProgram;
use super::mutants;
use super::program::{Launcher, TeacherProgram};
use super::settings::Settings;
use crate::check::{self, DEFAULT_CASES, Request};
use crate::exercise::{AnswerKey, BoxError, Exercise, Inputs, Message, Mistake, Outcome, TestCase};
use crate::input_format::Description;
use crate::interface::Interface;
use crate::language::SourceFile;
use crate::locate::reference_mutants::ReferenceMutants;

pub const FILE: &str = "handout.json";
/// Format 2 adds the interface and `ignore_case`.
const FORMATS: [u32; 2] = [1, 2];
/// This many answers are worked out a second time before they are handed out.
const CONFIRMED_TESTS: usize = 16;

#[derive(Serialize, Deserialize)]
pub struct Handout {
    format: u32,
    name: String,
    settings: Settings,
    #[serde(default, skip_serializing_if = "Interface::is_plain")]
    interface: Interface,
    pub statement: Option<String>,
    description: Option<String>,
    scope: Option<String>,
    pub checker: Option<SourceFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starters: Vec<SourceFile>,
    /// Earlier releases refuse a key in `settings` that they do not know.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    points: Option<f64>,
    /// Smallest first.
    pub tests: Vec<HandoutTest>,
    pub mistakes: Vec<KnownMistake>,
    /// Of the tests. A zip has a checksum of its own, but a folder or a link does not.
    checksum: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct HandoutTest {
    input: String,
    /// Without one, the test only looks for a crash or a hang.
    output: Option<String>,
    /// All right outputs, if there is a half that may be rounded either way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roundings: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownMistake {
    #[serde(flatten)]
    mistake: Mistake,
    /// One for each test. A program that keeps hanging was not run on all.
    outcomes: Vec<Option<Outcome>>,
}

impl Handout {
    pub fn of(
        exercise: &TeacherExercise,
        mutants: Option<&ReferenceMutants>,
        seed: u64,
    ) -> Result<Self, BoxError> {
        let cases = cases(exercise, mutants, seed)?;
        exercise.confirm(&check::spread(&cases, CONFIRMED_TESTS))?;
        let mut tests = Vec::new();
        for (case, expected) in cases.iter().zip(exercise.expected(&cases)?) {
            let has_answer = exercise.has_answer(case);
            let output = expected.filter(|_| has_answer).map(|lines| Message::lines(&lines));
            let roundings = exercise.roundings(case)?;
            tests.push(HandoutTest { input: case.input().into(), output, roundings });
        }
        let mut mistakes = Vec::new();
        for wrong in &exercise.mistakes {
            let outcomes = wrong.outcomes(exercise, &cases)?;
            if outcomes.iter().flatten().any(|outcome| *outcome != Outcome::Passes) {
                mistakes.push(KnownMistake { mistake: wrong.mistake.clone(), outcomes });
            }
        }
        // Students with an earlier release can open format 1.
        let fits_format_1 = exercise.interface.is_plain() && !exercise.settings.ignore_case;
        Ok(Self {
            format: if fits_format_1 { 1 } else { 2 },
            name: exercise.name.clone(),
            settings: exercise.settings.clone(),
            interface: exercise.interface.clone(),
            statement: exercise.statement.clone(),
            description: exercise.description.as_ref().map(|it| it.text().into()),
            scope: exercise.scope.clone(),
            checker: exercise.checker.as_ref().map(|checker| checker.file.clone()),
            starters: exercise.starters.clone(),
            points: exercise.settings.points,
            checksum: Some(checksum(&tests)),
            tests,
            mistakes,
        })
    }

    pub fn parse(json: &str) -> Result<Self, ExerciseFault> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = serde_json::from_str(json).map_err(damaged)?;
        if !FORMATS.contains(&format) {
            return Err(ExerciseFault::NewerHandout(format));
        }
        let handout: Self = serde_json::from_str(json).map_err(damaged)?;
        if handout.checksum.is_some_and(|recorded| recorded != checksum(&handout.tests)) {
            return Err(damaged("its tests are not those that were handed out"));
        }
        Ok(handout)
    }

    pub fn open(mut self, launch: Launcher) -> Result<TeacherExercise, ExerciseFault> {
        self.settings.points = self.points;
        self.settings.check()?;
        if self.mistakes.iter().any(|known| known.outcomes.len() != self.tests.len()) {
            return Err(damaged("its tests and its mistakes do not go together"));
        }
        let wrong = |KnownMistake { mistake, outcomes }| {
            let inputs = self.tests.iter().map(|test| test.input.clone());
            let known = inputs.zip(outcomes).filter_map(|(input, outcome)| Some((input, outcome?)));
            WrongProgram::recorded(mistake, known.collect())
        };
        let mistakes = self.mistakes.into_iter().map(wrong).collect();
        let example = |(number, HandoutTest { input, output, roundings })| Example {
            name: format!("test {number}"),
            case: TestCase::new(input),
            output,
            roundings,
        };
        let examples =
            Examples::new((1..).zip(self.tests).map(example).collect(), |one, other| one == other)?;
        let description = self.description.as_deref().map(Description::parse).transpose();
        let limits = self.settings.teachers_limits();
        Ok(TeacherExercise {
            name: self.name,
            settings: self.settings,
            interface: self.interface,
            statement: self.statement,
            description: description.map_err(damaged)?,
            examples,
            inputs: InputSource::Given,
            guess: None,
            filter: None,
            reference: None,
            other_references: Vec::new(),
            checker: self
                .checker
                .map(|file| TeacherProgram::new(file, limits, &Interface::PLAIN, launch)),
            generator: None,
            mistakes,
            starters: self.starters,
            scope: self.scope,
            is_reference_validated: OnceLock::new(),
            fault: OnceLock::new(),
            aimed: OnceLock::new(),
        })
    }
}

fn checksum(tests: &[HandoutTest]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for HandoutTest { input, output, roundings } in tests {
        for text in [input].into_iter().chain(output).chain(roundings) {
            hasher.update(text.as_bytes());
            hasher.update(&[0]);
        }
    }
    hasher.finalize()
}

fn damaged(why: impl std::fmt::Display) -> ExerciseFault {
    ExerciseFault::DamagedHandout(why.to_string())
}

/// Those of a check, and the smallest that each mutant and each wrong program fails, since a
/// student's check has no reference to shrink with.
fn cases(
    exercise: &TeacherExercise,
    mutants: Option<&ReferenceMutants>,
    seed: u64,
) -> Result<Vec<TestCase>, BoxError> {
    let count = DEFAULT_CASES.max(exercise.examples.all().len());
    let mut cases = check::accepted_suite(exercise, seed, count, &[])?;
    if let Some(mutants) = mutants {
        cases.extend(mutants::smallest_inputs(exercise, mutants, &cases)?);
    }
    let request = Request { seed, cases: count, ..Request::new(Vec::new()) };
    for program in exercise.mistakes.iter().filter_map(|wrong| wrong.program.as_ref()) {
        let report = check::check_running(&request, exercise, &*program.runner)?;
        let smallest = report.failures.into_iter().map(|failure| failure.case);
        cases.extend(smallest.filter(|case| exercise.is_surely_allowed(case)));
    }
    cases.sort_by_cached_key(|case| (exercise.size(case), case.input().to_owned()));
    cases.dedup();
    Ok(cases)
}
