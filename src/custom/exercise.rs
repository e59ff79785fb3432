//! A teacher's exercise, as the checker and the exporter see it.

use std::slice;
use std::sync::OnceLock;

use rand::seq::SliceRandom;

use super::boundaries;
use super::examples::{Examples, tidy};
use super::inputs::{self, Inputs};
use super::mistakes::WrongProgram;
use super::program::Program;
use super::reference::Reference;
use super::settings::Settings;
use crate::check::{Comparison, Start};
use crate::description::{self, Description};
use crate::exercise::random::{self, Rng};
use crate::exercise::{
    BoxError, Exercise, Expected, Leeway, Message, Mistake, Outcome, Package, Size, SourceFile,
    Standard, TestCase, WrongPrograms,
};

/// Random inputs among which the search for boundaries finds those to start from.
const ORIGINS_TO_CHOOSE_FROM: usize = 100;

pub struct Custom {
    pub name: String,
    pub settings: Settings,
    pub statement: Option<String>,
    /// With its text.
    pub description: Option<(String, Description)>,
    pub examples: Examples,
    pub inputs: Inputs,
    pub reference: Option<Reference>,
    pub checker: Option<Program>,
    pub generator: Option<Program>,
    pub mistakes: Vec<WrongProgram>,
    pub scope: Option<String>,
    /// Set once the reference has passed the examples.
    pub(super) is_reference_tried: OnceLock<()>,
    /// The first fault that the reference has shown.
    pub(super) fault: OnceLock<String>,
    pub(super) boundaries: OnceLock<Vec<TestCase>>,
}

impl Custom {
    /// Reads a user's input, which `name` stands for in errors.
    pub fn read_input(&self, name: &str, input: &str) -> Result<TestCase, BoxError> {
        let case = tidy(self.description.as_ref().map(|(_, parsed)| parsed), name, input)?;
        let Some(reference) = self.tried_reference(&[])? else { return Ok(case) };
        let replies = match self.description {
            Some(_) => self.answers(reference, slice::from_ref(&case))?,
            // Nothing says that the input is allowed, so a crash on it is no fault of the exercise.
            None => reference.replies(slice::from_ref(&case))?,
        };
        let Some(Err(failing)) = replies.first() else { return Ok(case) };
        let reference = reference.name();
        Err(format!("the exercise does not allow {name}, as {reference} refuses it: {failing}")
            .into())
    }

    /// The inputs at which the reference changes its rule. That takes some hundred runs.
    pub fn find_boundaries(&self) -> Result<Vec<String>, BoxError> {
        let (Inputs::Described(_), Some((_, description)), Some(reference)) =
            (&self.inputs, &self.description, &self.reference)
        else {
            return Ok(Vec::new());
        };
        let origins = [self.examples.cases(), self.draw(0, ORIGINS_TO_CHOOSE_FROM)?].concat();
        boundaries::find(
            description,
            &reference.program,
            origins.iter().map(|it| it.input().into()),
        )
    }

    /// Puts `boundaries` into every check.
    pub fn aim_at(&self, boundaries: Vec<String>) {
        self.boundaries.get_or_init(|| boundaries.into_iter().map(TestCase::new).collect());
    }

    /// Whether all its tests are fixed, as those of a handout are.
    pub fn has_fixed_tests(&self) -> bool {
        matches!(self.inputs, Inputs::Given)
    }

    pub fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(&self.name)
    }

    /// With a title, and something to say of the input.
    fn whole_statement(&self) -> String {
        let mut statement = self.statement.as_deref().unwrap_or_default().trim_ascii().to_owned();
        if statement.is_empty() {
            statement =
                "Read standard input and write standard output, as the samples show.".into();
        }
        match statement.split_once('\n').filter(|_| statement.starts_with("# ")) {
            Some(_) if self.settings.title.is_none() => statement + "\n",
            Some((_, rest)) => format!("# {}\n{rest}\n", self.title().replace('\n', " ")),
            None => format!("# {}\n\n{statement}\n", self.title().replace('\n', " ")),
        }
    }
}

impl Exercise for Custom {
    fn name(&self) -> &str {
        &self.name
    }

    fn parse(&self, input: &str) -> Result<TestCase, BoxError> {
        self.read_input("the input", input)
    }

    fn expected(&self, cases: &[TestCase]) -> Result<Vec<Option<Expected>>, BoxError> {
        let given = |case| self.examples.of(case)?.output.as_deref();
        let Some(reference) = self.tried_reference(cases)? else {
            return Ok(cases
                .iter()
                .map(|case| Some(Message::plain_lines(given(case).unwrap_or_default())))
                .collect());
        };
        let replies = cases.iter().zip(self.answers(reference, cases)?);
        Ok(replies
            .map(|(case, reply)| given(case).or(reply.as_deref().ok()).map(Message::plain_lines))
            .collect())
    }

    fn examples(&self) -> Vec<TestCase> {
        self.examples.cases()
    }

    fn scope(&self) -> Option<&str> {
        self.scope.as_deref()
    }

    /// The answers came from a warm worker or from the cache. A fresh process has to agree.
    fn confirm(&self, cases: &[TestCase]) -> Result<(), BoxError> {
        let Some(reference) = &self.reference else { return Ok(()) };
        self.compare_with_reference(&reference.program, cases, Start::Fresh)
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

    fn standard(&self, case: &TestCase) -> Standard<'_> {
        let is_given = || self.examples.of(case).is_some_and(|example| example.output.is_some());
        match &self.checker {
            _ if self.reference.is_none() && !is_given() => Standard::NormalEnd,
            Some(checker) => Standard::Checker(checker),
            None => Standard::ExpectedOutput,
        }
    }

    fn leeway(&self) -> Leeway {
        self.settings.leeway()
    }

    fn smallest(&self) -> Option<TestCase> {
        self.inputs.small().first().cloned()
    }

    fn aimed(&self) -> Vec<TestCase> {
        [self.inputs.aimed(), self.boundaries.get().cloned().unwrap_or_default()].concat()
    }

    fn small(&self) -> Vec<TestCase> {
        self.inputs.small().to_vec()
    }

    fn random(&self, rng: &mut Rng) -> Option<TestCase> {
        self.inputs.random(rng)
    }

    fn draw(&self, seed: u64, count: usize) -> Result<Vec<TestCase>, BoxError> {
        let Some(generator) = &self.generator else {
            return Ok(random::draw(seed, count, |rng| self.random(rng)));
        };
        let description = self.description.as_ref().map(|(_, parsed)| parsed);
        let mut cases = inputs::generate(generator, seed, count, description)?;
        // They come from small to large.
        cases.shuffle(&mut random::seeded(seed));
        Ok(cases)
    }

    fn secret(&self) -> Option<&str> {
        self.reference.as_ref().map(|reference| reference.program.file.text.as_str())
    }

    fn size(&self, case: &TestCase) -> Size {
        description::size(case.input())
    }

    fn simpler(&self, case: &TestCase) -> Vec<TestCase> {
        self.inputs.simpler(case)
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

    fn measures(&self, case: &TestCase) -> Vec<usize> {
        vec![case.input().len()]
    }
}

impl WrongPrograms for Custom {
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
