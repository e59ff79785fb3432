//! A teacher's exercise, as the checker and the exporter see it.

use std::slice;
use std::sync::OnceLock;

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::boundaries;
use super::examples::{Examples, normalise_input};
use super::fault::ExerciseFault;
use super::guess_filter::GuessFilter;
use super::inputs::{self, InputSource};
use super::mistakes::WrongProgram;
use super::program::{Reply, TeacherProgram};
use super::reference::Reference;
use super::settings::Settings;
use crate::check::{Comparison, Start};
use crate::exercise::random::{self, Rng};
use crate::exercise::{
    AnswerKey, BoxError, Exercise, Expected, Inputs, Message, Mistake, NamedValues, Oracle,
    Outcome, Package, Reach, Size, TestCase, Tolerances, WrongPrograms,
};
use crate::guess::Guess;
use crate::input_format::{self, Description};
use crate::interface::Interface;
use crate::language::SourceFile;

/// Random inputs among which the search for boundaries finds those to start from.
const ORIGINS_TO_CHOOSE_FROM: usize = 100;

pub struct TeacherExercise {
    pub name: String,
    pub settings: Settings,
    pub interface: Interface,
    pub statement: Option<String>,
    pub description: Option<Description>,
    pub examples: Examples,
    pub inputs: InputSource,
    /// Set if its description is only a guess.
    pub guess: Option<Guess>,
    /// Set if the reference may be asked about inputs that are not allowed.
    pub(super) filter: Option<GuessFilter>,
    pub reference: Option<Reference>,
    /// Further right programs, which have to agree with it on a guessed input.
    pub other_references: Vec<TeacherProgram>,
    pub checker: Option<TeacherProgram>,
    pub generator: Option<TeacherProgram>,
    pub mistakes: Vec<WrongProgram>,
    /// The code that students start from, at most one for each language.
    pub starters: Vec<SourceFile>,
    pub scope: Option<String>,
    /// Set once the reference has passed the examples.
    pub(super) is_reference_validated: OnceLock<()>,
    /// The first fault that the reference has shown.
    pub(super) fault: OnceLock<ExerciseFault>,
    pub(super) aimed: OnceLock<AimedInputs>,
}

/// The inputs that are found by running the reference, once for each version of an exercise.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AimedInputs {
    /// Where it changes its rule.
    pub boundaries: Vec<String>,
    /// Where its mutants go wrong.
    pub for_mutants: Vec<String>,
}

impl TeacherExercise {
    /// Reads a user's input, which `name` stands for in errors.
    pub fn read_input(&self, name: &str, input: &str) -> Result<TestCase, BoxError> {
        // An example of calls is allowed even if it does not fit the description.
        let case = match normalise_input(None, name, input)? {
            example if self.examples.of(&example).is_some() => example,
            own if self.guess.is_some() => own,
            _ => normalise_input(self.description.as_ref(), name, input)?,
        };
        let Some(reference) = self.validated_reference(&[])? else { return Ok(case) };
        let replies = match self.description {
            Some(_) => self.answers(reference, slice::from_ref(&case))?,
            // Nothing says that the input is allowed, so a crash on it is no fault of the exercise.
            None => reference.replies(slice::from_ref(&case))?,
        };
        let Some(Err(error)) = replies.first() else { return Ok(case) };
        let reference = reference.name();
        if self.filter.is_some() {
            return Err(format!("{reference} has no answer for {name}: {error}").into());
        }
        Err(format!("the exercise does not allow {name}, because {reference} refuses it: {error}")
            .into())
    }

    /// The inputs at which the reference changes its rule. That takes some hundred runs.
    pub fn find_boundaries(&self) -> Result<Vec<String>, BoxError> {
        let parts = (&self.inputs, &self.description, &self.reference);
        let (InputSource::Described(_), Some(description), Some(reference)) = parts else {
            return Ok(Vec::new());
        };
        let origins = [self.examples.cases(), self.draw(0, ORIGINS_TO_CHOOSE_FROM)?].concat();
        boundaries::find(description, &reference.program, &origins)
    }

    /// Puts `inputs` into every check.
    pub fn add_inputs(&self, inputs: AimedInputs) {
        self.aimed.get_or_init(|| inputs);
    }

    /// False for an input that only fits the description of an exercise with a generator. It may
    /// break a rule that the description does not have.
    pub(super) fn is_surely_allowed(&self, case: &TestCase) -> bool {
        let is_shrunk = self.generator.is_some() && self.description.is_some();
        !is_shrunk || self.inputs.small().contains(case) || self.examples.of(case).is_some()
    }

    /// Of several guesses, the narrowest that fits.
    fn description_of(&self, case: &TestCase) -> Option<&Description> {
        match &self.guess {
            Some(guess) => guess.narrowest(case.input()).map(|it| it.1),
            None => self.description.as_ref(),
        }
    }

    /// Whether all its tests are fixed, as those of a handout are.
    pub fn has_fixed_tests(&self) -> bool {
        matches!(self.inputs, InputSource::Given)
    }

    pub fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(&self.name)
    }

    /// With a title, and something to say of the input.
    fn whole_statement(&self) -> String {
        let mut statement = self.statement.as_deref().unwrap_or_default().trim_ascii().to_owned();
        if statement.is_empty() {
            statement = match self.interface.calls {
                Some(_) => "Write the functions or classes that the samples use.".into(),
                None => {
                    "Read standard input and write standard output, as the samples show.".into()
                }
            };
        }
        match statement.split_once('\n').filter(|_| statement.starts_with("# ")) {
            Some(_) if self.settings.title.is_none() => statement + "\n",
            Some((_, rest)) => format!("# {}\n{rest}\n", self.title().replace('\n', " ")),
            None => format!("# {}\n\n{statement}\n", self.title().replace('\n', " ")),
        }
    }
}

impl Exercise for TeacherExercise {
    fn name(&self) -> &str {
        &self.name
    }

    fn parse(&self, input: &str) -> Result<TestCase, BoxError> {
        self.read_input("the input", input)
    }

    fn expected(&self, cases: &[TestCase]) -> Result<Vec<Option<Expected>>, BoxError> {
        let given = |case| self.examples.of(case)?.output.as_deref();
        let Some(reference) = self.validated_reference(cases)? else {
            let answer = |case| Some(Message::plain_lines(given(case).unwrap_or_default()));
            return Ok(cases.iter().map(answer).collect());
        };
        // An example of calls does not say which of its lines were printed, and by which call.
        let given = |case| given(case).filter(|_| self.interface.calls.is_none());
        let replies = cases.iter().zip(self.answers(reference, cases)?);
        let answer = |(case, reply): (_, Reply)| match given(case) {
            Some(output) => Some(self.completed(output, reply.as_deref().unwrap_or_default())),
            None => reply.ok(),
        };
        Ok(replies.map(answer).map(|it| it.as_deref().map(Message::plain_lines)).collect())
    }

    fn interface(&self) -> &Interface {
        &self.interface
    }

    fn wrong_programs(&self) -> Option<&dyn WrongPrograms> {
        Some(self)
    }

    fn package(&self) -> Option<Package<'_>> {
        Some(Package {
            statement: self.whole_statement(),
            source: None,
            rights_owner: self.settings.author.as_deref(),
            licence: None,
            time_limit: self.settings.time_limit,
            memory_limit: self.settings.memory_limit,
            input_validator: None,
            solutions: self.reference.iter().map(|each| each.program.file.clone()).collect(),
            wrong_solutions: Vec::new(),
            checker: self.checker.as_ref().map(|checker| &checker.file),
        })
    }

    fn inputs(&self) -> &dyn Inputs {
        self
    }

    fn answer_key(&self) -> &dyn AnswerKey {
        self
    }
}

impl Inputs for TeacherExercise {
    fn examples(&self) -> Vec<TestCase> {
        self.examples.cases()
    }

    fn smallest(&self) -> Option<TestCase> {
        self.inputs.small().first().cloned()
    }

    fn edge_cases(&self) -> Vec<TestCase> {
        let boundaries = self.aimed.get().into_iter().flat_map(|it| &it.boundaries);
        let boundaries = boundaries.cloned().map(TestCase::new).collect();
        [self.inputs.edge_cases(), boundaries, self.key_cases()].concat()
    }

    fn key_cases(&self) -> Vec<TestCase> {
        let inputs = self.aimed.get().into_iter().flat_map(|it| &it.for_mutants);
        inputs.cloned().map(TestCase::new).collect()
    }

    fn small(&self) -> Vec<TestCase> {
        self.inputs.small().to_vec()
    }

    fn random(&self, rng: &mut Rng) -> Option<TestCase> {
        self.inputs.random(rng)
    }

    fn are_all_known(&self) -> bool {
        matches!(self.inputs, InputSource::Described(_)) && self.guess.is_none()
    }

    fn draw(&self, seed: u64, count: usize) -> Result<Vec<TestCase>, BoxError> {
        let Some(generator) = &self.generator else {
            return Ok(random::draw(seed, count, |rng| self.random(rng)));
        };
        let mut cases = inputs::generate(generator, seed, count, self.description.as_ref())?;
        // They come from small to large.
        cases.shuffle(&mut random::seeded(seed));
        Ok(cases)
    }

    fn reach(&self, case: &TestCase) -> Option<Reach> {
        let guess = self.guess.as_ref()?;
        Some(match self.examples.of(case) {
            Some(_) => Reach::Example,
            None => guess.narrowest(case.input()).map_or(Reach::Unknown, |it| it.0),
        })
    }

    fn beyond(&self, seed: u64) -> Result<Vec<TestCase>, BoxError> {
        self.cases_beyond(seed)
    }

    fn size(&self, case: &TestCase) -> Size {
        input_format::size(case.input())
    }

    fn shrink_candidates(&self, case: &TestCase) -> Vec<TestCase> {
        // Beside a generator, only a reference can refuse an input that breaks an unwritten rule.
        let can_tell = self.generator.is_none() || self.reference.is_some();
        let description = self.description_of(case).filter(|_| can_tell && !self.has_fixed_tests());
        description.map(|it| it.shrink_candidates(case.input())).unwrap_or_default()
    }

    fn variations(&self, case: &TestCase) -> Vec<TestCase> {
        let description =
            self.description_of(case).filter(|_| matches!(self.inputs, InputSource::Described(_)));
        description.map(|it| it.variations(case.input())).unwrap_or_default()
    }

    fn named_values(&self, case: &TestCase) -> Vec<NamedValues> {
        // The names in a guess are ours, and would mean nothing to a student.
        self.description
            .iter()
            .filter(|_| self.guess.is_none())
            .flat_map(|it| it.named_values(case.input()))
            .collect()
    }
}

impl AnswerKey for TeacherExercise {
    fn oracle(&self, case: &TestCase) -> Oracle<'_> {
        let is_given = || self.examples.of(case).is_some_and(|example| example.output.is_some());
        match &self.checker {
            _ if self.reference.is_none() && !is_given() => Oracle::NormalEnd,
            Some(checker) => Oracle::Checker(checker),
            None => Oracle::ExpectedOutput,
        }
    }

    fn tolerances(&self) -> Tolerances {
        self.settings.tolerances(&self.interface)
    }

    fn roundings(&self, case: &TestCase) -> Result<Vec<String>, BoxError> {
        let Some(reference) = &self.reference else {
            return Ok(self.examples.of(case).map(|it| it.roundings.clone()).unwrap_or_default());
        };
        let mut answers = reference.nudged_answers(case)?;
        if answers.is_empty() {
            return Ok(answers);
        }
        answers.splice(..0, reference.replies(slice::from_ref(case))?.into_iter().flatten());
        let differs = |other: &String| !Comparison::of(self).are_same(&answers[0], other);
        Ok(if answers.iter().any(differs) { answers } else { Vec::new() })
    }

    /// The answers came from a warm worker or from the cache. A fresh process has to agree.
    fn confirm(&self, cases: &[TestCase]) -> Result<(), BoxError> {
        let Some(reference) = &self.reference else { return Ok(()) };
        self.compare_with_reference(&reference.program, cases, Start::Fresh)
    }

    fn scope(&self) -> Option<&str> {
        self.scope.as_deref()
    }

    fn right_program(&self) -> Option<&str> {
        self.guess.as_ref().and(self.reference.as_ref()).map(Reference::name)
    }

    fn kind_of_line(&self, line: &str) -> Option<String> {
        self.message_in(line)
    }

    fn secret(&self) -> Option<&str> {
        self.reference.as_ref().map(|reference| reference.program.file.text.as_str())
    }
}

impl WrongPrograms for TeacherExercise {
    fn mistakes(&self) -> Vec<&Mistake> {
        self.mistakes.iter().map(|wrong| &wrong.mistake).collect()
    }

    fn outcomes(
        &self,
        number: usize,
        cases: &[TestCase],
    ) -> Result<Vec<Option<Outcome>>, BoxError> {
        self.mistakes[number].outcomes(self, cases)
    }

    fn source(&self, number: usize) -> Option<&SourceFile> {
        self.mistakes[number].program.as_ref().map(|program| &program.file)
    }
}
