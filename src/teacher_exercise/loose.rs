//! An exercise of which a student has only a statement's examples, and perhaps some right programs.

use super::dialogues::is_dialogue;
use super::examples::ExampleText;
use super::exercise::TeacherExercise;
use super::fault::{ExerciseFault, Objection};
use super::parts::Parts;
use super::settings::{Prompts, Settings};
use crate::exercise::BoxError;
use crate::guess::pasted::Example;
use crate::language::SourceFile;

type Assemble<'a> = &'a dyn Fn(Parts) -> Result<TeacherExercise, BoxError>;

#[derive(Default)]
pub struct LooseExercise {
    pub examples: Vec<Example>,
    pub right: Vec<SourceFile>,
    /// The program that is being checked.
    pub own: Option<SourceFile>,
    pub settings: Settings,
}

impl LooseExercise {
    /// With guessed inputs. Only the caller knows how to run programs, and so to `assemble` it.
    pub fn open(&self, assemble: Assemble) -> Result<TeacherExercise, BoxError> {
        let mut exercise = assemble(self.parts(Prompts::Compare))?;
        // If an accepted program asks in words that no example has, its judge ignores prompts.
        let ignores_prompts = match exercise.validated_reference(&[]) {
            Ok(_) if self.right.is_empty() => self.own_program_fits_dialogues(assemble),
            Ok(_) => {
                self.examples.iter().all(|it| it.output.is_none())
                    && exercise.prompt_that_counts()?.is_some()
            }
            Err(error) => match error.downcast_ref() {
                Some(ExerciseFault::ReferenceFailsExample { why: Objection::Prompts, .. }) => true,
                _ => return Err(error),
            },
        };
        if ignores_prompts {
            exercise = assemble(self.parts(Prompts::Ignore))?;
        }
        exercise.guess_inputs()?;
        Ok(exercise)
    }

    /// `Name: Ann` may be a prompt and its reply, or a line of output. With no right program, only
    /// the student's own can tell which.
    fn own_program_fits_dialogues(&self, assemble: Assemble) -> bool {
        let shows_replies =
            |it: &Example| it.output.as_ref().is_some_and(|output| is_dialogue(&it.input, output));
        let asks = || {
            let parts = Parts { reference: self.own.clone(), ..self.parts(Prompts::Compare) };
            assemble(parts)?.prompt_that_counts()
        };
        self.examples.iter().any(shows_replies) && matches!(asks(), Ok(Some(_)))
    }

    fn parts(&self, prompts: Prompts) -> Parts {
        let mut right = self.right.iter().cloned();
        let mut parts = Parts {
            name: "guessed inputs".into(),
            settings: Settings { prompts, ..self.settings.clone() },
            reference: right.next(),
            other_references: right.collect(),
            ..Parts::default()
        };
        for Example { name, input, output } in self.examples.iter().cloned() {
            match output {
                Some(output) => parts.examples.push(ExampleText { name, input, output }),
                None => parts.unanswered.push(SourceFile { name, text: input }),
            }
        }
        parts
    }
}
