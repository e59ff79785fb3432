//! An exercise's files as plain text, and how they are put together.

use std::sync::OnceLock;

use super::examples::{Example, Examples, tidy};
use super::exercise::Custom;
use super::fault::Fault;
use super::inputs::Inputs;
use super::mistakes::WrongProgram;
use super::program::{Program, Starter};
use super::reference::Reference;
use super::settings::Settings;
use crate::check::Comparison;
use crate::description::Description;
use crate::exercise::{BoxError, SourceFile};
use crate::text::count;

#[derive(Default)]
pub struct Parts {
    pub name: String,
    pub settings: Settings,
    pub statement: Option<String>,
    pub description: Option<String>,
    pub examples: Vec<ExampleText>,
    pub reference: Option<SourceFile>,
    pub checker: Option<SourceFile>,
    pub generator: Option<SourceFile>,
    pub mistakes: Vec<SourceFile>,
}

pub struct ExampleText {
    pub name: String,
    pub input: String,
    pub output: String,
}

/// Which inputs to ask a generator for, if the exercise has one.
#[derive(Clone, Copy)]
pub struct Sample {
    pub seed: u64,
    pub count: usize,
}

impl Parts {
    pub fn assemble(self, sample: Sample, start: Starter) -> Result<Custom, BoxError> {
        let parse = |text: String| match Description::parse(&text) {
            Ok(parsed) => Ok((text, parsed)),
            Err(invalid) => Err(Fault::in_file("input.txt", invalid)),
        };
        let description = self.description.map(parse).transpose()?;
        let parsed = description.as_ref().map(|(_, parsed)| parsed);
        let tidy = |name: &str, input: &str| tidy(parsed, name, input);

        let mut given = Vec::new();
        for ExampleText { name, input, output } in self.examples {
            given.push(Example { case: tidy(&name, &input)?, name, output: Some(output) });
        }
        let comparison = Comparison::Chosen(self.settings.leeway());
        let agree =
            |one: &str, other: &str| self.checker.is_some() || comparison.are_same(one, other);
        let examples = Examples::new(given, agree)?;

        let teachers = |file| Program::new(file, self.settings.teachers_limits(), start);
        let generator = self.generator.map(teachers);
        let inputs = match (&generator, parsed) {
            (Some(generator), _) => Inputs::generated(generator, sample.seed, sample.count, tidy)?,
            (None, Some(parsed)) => {
                let reference = self.reference.iter().map(|file| file.text.as_str());
                let given = examples.all().iter().map(|example| example.case.input());
                Inputs::described(parsed.clone(), reference.chain(given))
            }
            (None, None) => Inputs::Given,
        };
        let wrong = |file| WrongProgram::new(Program::new(file, self.settings.limits(), start));
        Ok(Custom {
            scope: scope(examples.all().len(), &inputs, self.reference.is_some()),
            name: self.name,
            statement: self.statement,
            description,
            examples,
            inputs,
            reference: self.reference.map(teachers).map(Reference::new),
            checker: self.checker.map(teachers),
            generator,
            mistakes: self.mistakes.into_iter().map(wrong).collect(),
            settings: self.settings,
            is_reference_tried: OnceLock::new(),
        })
    }
}

fn scope(examples: usize, inputs: &Inputs, has_reference: bool) -> Option<String> {
    let (examples, were) = (count(examples, "example"), if examples == 1 { "was" } else { "were" });
    match inputs {
        Inputs::Given => Some(format!(
            "Only the exercise's {examples} {were} tried, as it has no input.txt to make other inputs from."
        )),
        _ if has_reference => None,
        _ => Some(format!(
            "Only the output for the exercise's {examples} was checked, as it has no reference \
             solution. The other tests look for crashes and hangs."
        )),
    }
}
