//! An exercise's files as plain text, and how they are put together.

use std::sync::OnceLock;

use super::dialogues::{MarkedReference, take_out_prompts};
use super::doctests;
use super::examples::{Example, ExampleText, Examples, normalise_input};
use super::exercise::TeacherExercise;
use super::fault::ExerciseFault;
use super::inputs::{self, InputSource};
use super::mistakes::WrongProgram;
use super::program::{Launcher, TeacherProgram};
use super::reference::Reference;
use super::settings::{Prompts, Settings};
use crate::check::Comparison;
use crate::exercise::BoxError;
use crate::input_format::Description;
use crate::interface::{Calls, Interface};
use crate::language::SourceFile;
use crate::text::count;

#[derive(Default)]
pub struct Parts {
    pub name: String,
    pub settings: Settings,
    pub statement: Option<String>,
    pub description: Option<String>,
    pub examples: Vec<ExampleText>,
    /// Examples whose output is not given.
    pub unanswered: Vec<SourceFile>,
    /// Examples that are pasted from a terminal, with the typed lines still among the output.
    pub dialogues: Vec<SourceFile>,
    /// Whether a test may have arguments or files.
    pub has_files: bool,
    pub reference: Option<SourceFile>,
    pub other_references: Vec<SourceFile>,
    /// Copies of the reference that round every half up, or down.
    pub nudged: Vec<SourceFile>,
    pub driver: Option<SourceFile>,
    /// Set if the tests are calls.
    pub calls: Option<Calls>,
    pub checker: Option<SourceFile>,
    pub generator: Option<SourceFile>,
    pub mistakes: Vec<SourceFile>,
    pub starters: Vec<SourceFile>,
}

/// Which inputs to ask a generator for, if the exercise has one.
#[derive(Clone, Copy, Default)]
pub struct Draws {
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
        let programs = programs.chain(&self.dialogues);
        texts.extend(programs.flat_map(|file| [file.name.clone(), file.text.clone()]));
        texts
    }

    fn interface(&self) -> Interface {
        Interface {
            calls: self.calls.clone(),
            driver: self.driver.clone(),
            ignores_prompts: self.settings.prompts == Prompts::Ignore,
            has_files: self.has_files,
            ..Interface::PLAIN
        }
    }

    /// Without a reference to try it with, students would be blamed for a driver's errors.
    fn validate_driver(&self) -> Result<(), ExerciseFault> {
        let Some(driver) = &self.driver else { return Ok(()) };
        let name = driver.name.clone();
        if driver.language().is_none_or(|it| it.spec().drivers.is_none()) {
            return Err(ExerciseFault::NeedlessDriver(name));
        }
        let Some(reference) = &self.reference else {
            return Err(ExerciseFault::DriverWithoutReference(name));
        };
        let mut programs = self.mistakes.iter().chain([reference]);
        match programs.rfind(|it| it.language() != driver.language()) {
            Some(other) => Err(ExerciseFault::NotInDriversLanguage(other.name.clone(), name)),
            None => Ok(()),
        }
    }

    pub fn assemble(
        mut self,
        Draws { seed, count }: Draws,
        launch: Launcher,
    ) -> Result<TeacherExercise, BoxError> {
        self.validate_driver()?;
        let mut interface = self.interface();
        let marked =
            |file| MarkedReference::new(file, self.settings.teachers_limits(), &interface, launch);
        let marked = self.reference.as_ref().map(marked);
        if interface.ignores_prompts {
            let known = take_out_prompts(&mut self.examples, self.dialogues, marked.as_ref())?;
            interface.known_answers = Some(known);
        }
        let description = self.description.as_deref().map(Description::parse).transpose();
        let description = description.map_err(|it| ExerciseFault::in_file("input.txt", it))?;
        let parsed = description.as_ref();

        let mut given = Vec::new();
        for ExampleText { name, input, output } in self.examples {
            let (case, output) = match normalise_input(parsed, &name, &input) {
                // A doctest may be any code at all. If it does not fit, it only cannot be shrunk.
                case if self.calls.is_some() => (
                    case.or_else(|_| normalise_input(None, &name, &input))?,
                    doctests::as_in_a_transcript(&output),
                ),
                case => (case?, output),
            };
            given.push(Example { case, name, output: Some(output), roundings: Vec::new() });
        }
        for SourceFile { name, text } in self.unanswered {
            let case = normalise_input(parsed, &name, &text)?;
            given.push(Example { case, name, output: None, roundings: Vec::new() });
        }
        let comparison = Comparison::Chosen(self.settings.tolerances(&interface));
        let agree =
            |one: &str, other: &str| self.checker.is_some() || comparison.are_same(one, other);
        let examples = Examples::new(given, agree)?;

        let limits = self.settings.teachers_limits();
        let tool = |file| TeacherProgram::new(file, limits, &Interface::PLAIN, launch);
        let solution = |file| TeacherProgram::new(file, limits, &interface, launch);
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
            WrongProgram::new(TeacherProgram::new(file, self.settings.limits(), &interface, launch))
        };
        let nudged = self.nudged.into_iter().map(solution).collect();
        Ok(TeacherExercise {
            guess: None,
            filter: None,
            other_references: self.other_references.into_iter().map(solution).collect(),
            scope: scope(examples.all().len(), &inputs, self.reference.is_some()),
            name: self.name,
            statement: self.statement,
            description,
            examples,
            inputs,
            reference: self
                .reference
                .map(solution)
                .zip(marked)
                .map(|(program, marked)| Reference::new(program, nudged, marked)),
            checker: self.checker.map(tool),
            generator,
            mistakes: self.mistakes.into_iter().map(wrong).collect(),
            starters: self.starters,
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
