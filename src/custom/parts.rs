//! An exercise's files as plain text, and how they are put together.

use std::sync::OnceLock;

use super::examples::{Example, Examples, tidy};
use super::exercise::Custom;
use super::fault::Fault;
use super::inputs::{self, Inputs};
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
    /// Copies of the reference that round every half up, or down.
    pub nudged: Vec<SourceFile>,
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
    /// All that tells one version of an exercise from another.
    pub fn texts(&self) -> Vec<String> {
        let Self {
            settings, description, examples, reference, checker, generator, mistakes, ..
        } = self;
        let mut texts = vec![format!("{settings:?} {description:?}")];
        texts.extend(examples.iter().flat_map(|it| [it.input.clone(), it.output.clone()]));
        let programs = reference.iter().chain(checker).chain(generator).chain(mistakes);
        texts.extend(programs.flat_map(|file| [file.name.clone(), file.text.clone()]));
        texts
    }

    pub fn assemble(self, sample: Sample, start: Starter) -> Result<Custom, BoxError> {
        let parse = |text: String| match Description::parse(&text) {
            Ok(parsed) => Ok((text, parsed)),
            Err(invalid) => Err(Fault::in_file("input.txt", invalid)),
        };
        let description = self.description.map(parse).transpose()?;
        let parsed = description.as_ref().map(|(_, parsed)| parsed);

        let mut given = Vec::new();
        for ExampleText { name, input, output } in self.examples {
            let case = tidy(parsed, &name, &input)?;
            given.push(Example { case, name, output: Some(output), roundings: Vec::new() });
        }
        let comparison = Comparison::Chosen(self.settings.leeway());
        let agree =
            |one: &str, other: &str| self.checker.is_some() || comparison.are_same(one, other);
        let examples = Examples::new(given, agree)?;

        let teachers = |file| Program::new(file, self.settings.teachers_limits(), start);
        let generator = self.generator.map(teachers);
        let inputs = match (&generator, parsed) {
            (Some(generator), _) => {
                Inputs::generated(inputs::generate(generator, sample.seed, sample.count, parsed)?)
            }
            (None, Some(parsed)) => {
                let reference = self.reference.iter().map(|file| file.text.as_str());
                let given = examples.all().iter().map(|example| example.case.input());
                Inputs::described(parsed.clone(), reference.chain(given))
            }
            (None, None) => Inputs::Given,
        };
        let wrong = |file| WrongProgram::new(Program::new(file, self.settings.limits(), start));
        let nudged = self.nudged.into_iter().map(teachers).collect();
        Ok(Custom {
            scope: scope(examples.all().len(), &inputs, self.reference.is_some()),
            name: self.name,
            statement: self.statement,
            description,
            examples,
            inputs,
            reference: self.reference.map(teachers).map(|program| Reference::new(program, nudged)),
            checker: self.checker.map(teachers),
            generator,
            mistakes: self.mistakes.into_iter().map(wrong).collect(),
            settings: self.settings,
            is_reference_tried: OnceLock::new(),
            fault: OnceLock::new(),
            boundaries: OnceLock::new(),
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
            "The exercise has no reference solution, so only its {examples} can show a wrong \
             answer. The other tests look for crashes and endless loops."
        )),
    }
}
