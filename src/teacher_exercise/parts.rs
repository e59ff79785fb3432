//! An exercise's files as plain text, and how they are put together.

use std::sync::OnceLock;

use super::examples::{Example, Examples, normalise_input};
use super::exercise::TeacherExercise;
use super::fault::ExerciseFault;
use super::inputs::{self, InputSource};
use super::mistakes::WrongProgram;
use super::program::{Starter, TeacherProgram};
use super::reference::Reference;
use super::settings::{Prompts, Settings};
use crate::check::Comparison;
use crate::exercise::BoxError;
use crate::input_format::Description;
use crate::interface::Interface;
use crate::language::SourceFile;
use crate::text::count;

#[derive(Default)]
pub struct Parts {
    pub name: String,
    pub settings: Settings,
    pub statement: Option<String>,
    pub description: Option<String>,
    pub examples: Vec<ExampleText>,
    /// Whether an example has arguments or files.
    pub has_files: bool,
    pub reference: Option<SourceFile>,
    /// Copies of the reference that round every half up, or down.
    pub nudged: Vec<SourceFile>,
    pub driver: Option<SourceFile>,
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
        let mut texts = vec![format!("{settings:?} {description:?} {:?}", self.interface())];
        texts.extend(examples.iter().flat_map(|it| [it.input.clone(), it.output.clone()]));
        let programs = reference.iter().chain(checker).chain(generator).chain(mistakes);
        texts.extend(programs.flat_map(|file| [file.name.clone(), file.text.clone()]));
        texts
    }

    fn interface(&self) -> Interface {
        Interface {
            driver: self.driver.clone(),
            ignores_prompts: self.settings.prompts == Prompts::Ignore,
            has_files: self.has_files,
        }
    }

    pub fn assemble(self, sample: Sample, start: Starter) -> Result<TeacherExercise, BoxError> {
        let Sample { seed, count } = sample;
        let interface = self.interface();
        let description = self.description.as_deref().map(Description::parse).transpose();
        let description = description.map_err(|it| ExerciseFault::in_file("input.txt", it))?;
        let parsed = description.as_ref();

        let mut given = Vec::new();
        for ExampleText { name, input, output } in self.examples {
            let case = normalise_input(parsed, &name, &input)?;
            given.push(Example { case, name, output: Some(output), roundings: Vec::new() });
        }
        let comparison = Comparison::Chosen(self.settings.tolerances());
        let agree =
            |one: &str, other: &str| self.checker.is_some() || comparison.are_same(one, other);
        let examples = Examples::new(given, agree)?;

        let limits = self.settings.teachers_limits();
        let tool = |file| TeacherProgram::new(file, limits, &Interface::PLAIN, start);
        let solution = |file| TeacherProgram::new(file, limits, &interface, start);
        let generator = self.generator.map(tool);
        let inputs = match (&generator, parsed) {
            (Some(generator), _) => {
                InputSource::generated(inputs::generate(generator, seed, count, parsed)?)
            }
            (None, Some(parsed)) => {
                let reference = self.reference.iter().map(|file| file.text.as_str());
                let given = examples.all().iter().map(|example| example.case.input());
                InputSource::described(parsed.clone(), reference.chain(given))
            }
            (None, None) => InputSource::Given,
        };
        let wrong = |file| {
            WrongProgram::new(TeacherProgram::new(file, self.settings.limits(), &interface, start))
        };
        let nudged = self.nudged.into_iter().map(solution).collect();
        Ok(TeacherExercise {
            scope: scope(examples.all().len(), &inputs, self.reference.is_some()),
            name: self.name,
            statement: self.statement,
            description,
            examples,
            inputs,
            reference: self.reference.map(solution).map(|program| Reference::new(program, nudged)),
            checker: self.checker.map(tool),
            generator,
            mistakes: self.mistakes.into_iter().map(wrong).collect(),
            settings: self.settings,
            interface,
            is_reference_validated: OnceLock::new(),
            fault: OnceLock::new(),
            aimed: OnceLock::new(),
        })
    }
}

fn scope(examples: usize, inputs: &InputSource, has_reference: bool) -> Option<String> {
    let (examples, were) = (count(examples, "example"), if examples == 1 { "was" } else { "were" });
    match inputs {
        InputSource::Given => Some(format!(
            "Only the exercise's {examples} {were} tested, because the exercise has no input.txt to describe other inputs."
        )),
        _ if has_reference => None,
        _ => Some(format!(
            "The exercise has no reference solution, so only its {examples} can show a wrong \
             answer. The other tests look for crashes and endless loops."
        )),
    }
}
