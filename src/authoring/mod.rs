//! A teacher's exercise on disk: reading its folder or its handout, starting one and testing one.

mod calls;
mod dialogues;
mod examples;
mod files;
mod handout;
mod layout;
mod loose;
mod new;
mod open;
mod programs;
mod remark;
mod validation;
mod verify;

pub use layout::includes;
pub use loose::LooseExamples;
pub use new::{Shape, create, files_of_guess};
pub use open::{open, open_unvalidated};
pub use programs::try_starter;
pub use remark::{Remark, Severity};
pub use validation::reference_mutants;
pub use verify::verify;
