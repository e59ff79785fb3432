//! A teacher's own exercise, made from the texts of its files or from a handout. It knows its
//! programs only as [`Runner`](crate::check::Runner)s.

mod answers;
mod boundaries;
mod checker;
mod dialogues;
pub mod doctests;
mod examples;
mod exercise;
mod fault;
mod guess_filter;
mod guessing;
pub mod handout;
mod inputs;
mod loose;
mod mistakes;
pub mod mutants;
pub mod nudge;
mod parts;
mod program;
mod reference;
pub mod refusal;
pub mod settings;

pub use examples::ExampleText;
pub use exercise::{AimedInputs, TeacherExercise};
pub use fault::{ExerciseFault, brief, the_input};
pub use inputs::generator_requests;
pub use loose::LooseExercise;
pub use mistakes::WrongProgram;
pub use parts::{Draws, Parts};
pub use program::{RunError, TeacherProgram};
pub use reference::Reference;
