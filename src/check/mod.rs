//! Judges a program: runs test cases on it, shrinks what fails and names the mistake.
//!
//! It knows an exercise only as an [`Exercise`](crate::exercise::Exercise), and a program only as a
//! [`Builder`] and a [`Runner`].

mod checking;
mod compare;
mod conversation;
mod coverage;
mod detect;
mod diagnose;
mod finding;
mod judge;
mod language;
mod leeway;
mod literals;
mod markers;
mod report;
mod request;
mod rounding;
mod run;
mod runner;
mod sanitize;
mod secret;
mod shrink;
mod source;
mod suite;
mod test_result;
mod tested;
mod tester;
#[cfg(test)]
pub mod tests;
mod undefined;
mod warnings;

pub use checking::{Checked, check, check_running, exercise_of};
pub use compare::Comparison;
pub use conversation::Conversation;
pub use coverage::covering;
pub use detect::from_source as exercise_by_text;
pub use finding::{Evidence, Fault, FaultKind, Finding, Location, MarkedLine};
pub use language::Language;
pub use report::{
    Basis, Counts, Failure, Report, SecretTests, StepNote, Transcript, Verdict, Warning,
};
pub use request::{DEFAULT_CASES, Error, Listener, Progress, Request};
pub use rounding::{nearest as nearest_answer, without_nudges};
pub use run::{Crash, Ending, Limits, Place, Run, RunInput, Start};
#[cfg(test)]
pub use run::{Dialogue, Wake};
pub use runner::{Builder, Built, OnRun, Probe, Runner, Variable};
pub use shrink::Shrinker;
pub use source::{FILE_BREAK, Source};
pub use suite::{accepted_suite, spread, suite};
pub use tested::{Passed, Proof, Retested, Tested};
pub use tester::{Job, outcomes};
pub use undefined::undefined_behaviour;
