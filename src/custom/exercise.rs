//! A teacher's exercise, as the checker and the exporter see it.

use std::slice;
use std::sync::OnceLock;

use super::examples::{Example, Examples, tidy};
use super::fault::{Fault, brief, briefs, the_input};
use super::inputs::Inputs;
use super::mistakes::WrongProgram;
use super::program::Program;
use super::reference::Reference;
use super::settings::Settings;
use crate::check::{Comparison, Start};
use crate::description::{self, Description};
use crate::exercise::random::Rng;
use crate::exercise::{
    BoxError, Checker, Exercise, Expected, Leeway, Mistake, Outcome, Package, Size, SourceFile,
    Standard, Template, TestCase, WrongPrograms,
};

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
}

impl Custom {
    /// Reads a user's input, which `name` stands for in errors.
    pub fn read_input(&self, name: &str, input: &str) -> Result<TestCase, BoxError> {
        let case = tidy(self.description.as_ref().map(|(_, parsed)| parsed), name, input)?;
        let Some(reference) = self.tried_reference(&[])? else { return Ok(case) };
        match reference.replies(slice::from_ref(&case))?.pop() {
            Some(Err(failing)) => {
                let reference = reference.name();
                Err(format!(
                    "the exercise does not allow {name}, as {reference} refuses it: {failing}"
                )
                .into())
            }
            _ => Ok(case),
        }
    }

    /// The reference, once it has passed the examples. It answers `cases` in the same batch.
    pub fn tried_reference(&self, cases: &[TestCase]) -> Result<Option<&Reference>, BoxError> {
        let Some(reference) = &self.reference else { return Ok(None) };
        if self.is_reference_tried.get().is_some() {
            return Ok(Some(reference));
        }
        let replies = reference.replies(&[&self.examples.cases(), cases].concat())?;
        for (Example { name, case, output }, reply) in self.examples.all().iter().zip(replies) {
            let fault = |what| {
                Fault::Other(format!("{} fails the example {name}: {what}", reference.name()))
            };
            let printed = reply.map_err(|failing| fault(failing.to_string()))?;
            if let Some(why) =
                self.objection(case, output.as_deref().unwrap_or_default(), &printed)?
            {
                return Err(fault(why).into());
            }
        }
        self.is_reference_tried.get_or_init(|| ());
        Ok(Some(reference))
    }

    /// What is wrong with an output, if anything is.
    fn objection(
        &self,
        case: &TestCase,
        expected: &str,
        output: &str,
    ) -> Result<Option<String>, BoxError> {
        let comparison = Comparison::of(self);
        let Some(difference) =
            comparison.difference(&comparison.lines(expected), &comparison.lines(output))
        else {
            return Ok(None);
        };
        if let Some(checker) = &self.checker {
            return checker.objection(case, expected, output);
        }
        let lines = [difference.expected, difference.actual].map(Option::unwrap_or_default);
        let [due, found] = briefs(&lines[0], &lines[1]);
        Ok(Some(format!("it prints {found} where {due} is due")))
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

fn as_lines(output: &str) -> Expected {
    output.lines().map(|line| Template::ANY.fill([line.to_owned()])).collect()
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
                .map(|case| Some(as_lines(given(case).unwrap_or_default())))
                .collect());
        };
        let replies = cases.iter().zip(reference.replies(cases)?);
        Ok(replies
            .map(|(case, reply)| given(case).or(reply.as_deref().ok()).map(as_lines))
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
        let again = reference.program.replies(cases.iter().map(TestCase::input), Start::Fresh)?;
        for ((case, first), second) in cases.iter().zip(reference.replies(cases)?).zip(again) {
            let is_steady = match (&first, &second) {
                (Ok(first), Ok(second)) => self.objection(case, first, second)?.is_none(),
                _ => false,
            };
            if !is_steady {
                let [first, second] = [first, second].map(|reply| {
                    reply.map_or_else(|failing| failing.to_string(), |text| brief(&text))
                });
                let (name, input) = (reference.name(), the_input(case));
                let message = format!(
                    "{name} is not steady: for {input}, one run gives {first} and another {second}"
                );
                return Err(Fault::Other(message).into());
            }
        }
        Ok(())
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
        self.inputs.aimed()
    }

    fn small(&self) -> Vec<TestCase> {
        self.inputs.small().to_vec()
    }

    fn random(&self, rng: &mut Rng) -> Option<TestCase> {
        self.inputs.random(rng)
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
