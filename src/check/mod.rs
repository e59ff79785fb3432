//! Judges a program: runs test cases on it, shrinks what fails and names the mistake.
//!
//! It knows an exercise only as an [`Exercise`](crate::exercise::Exercise), and a program only as a
//! [`Builder`] and a [`Runner`]. What it finds is a [`Report`] of typed values, which `report` puts
//! into words.

mod baseline;
mod checking;
mod compare;
pub mod condition;
mod conversation;
mod coverage;
mod detect;
mod diagnose;
mod executor;
mod findings;
mod harness;
mod judging;
mod literals;
mod localisation;
mod report;
mod request;
mod rounding;
mod run;
mod runner;
mod sample;
mod sanitizers;
mod secret;
mod shrink;
mod slow;
mod suite;
mod suite_run;
mod syntax_slip;
mod test_result;
#[cfg(test)]
pub mod tests;
mod tolerances;
pub mod trace;
mod undefined;
mod values;
mod verdict;
mod warnings;
mod wrong_call;
mod wrong_file;

pub use baseline::{Baseline, MutantResults, Passed, Proof};
pub use checking::{check, check_running, exercise_of};
pub use compare::Comparison;
pub use conversation::Conversation;
pub use coverage::covering;
pub use detect::{from_source as exercise_by_text, game_of};
pub use executor::{Job, brief_outcomes, outcomes};
pub use findings::{Note, SanitizerFinding, Scope, Stall, UndefinedBehaviour, Warning};
pub use localisation::{
    Category, Evidence, FaultKind, Localisation, Location, MarkedLine, NotAllowed, Position,
    RepairedFault, SearchNote,
};
pub use report::{Counts, Failure, OracleKind, Report, SecretTests, StepNote, Transcript};
pub use request::{DEFAULT_CASES, Error, Haste, Listener, Progress, Request};
pub use rounding::{nearest as nearest_answer, without_nudges};
#[cfg(any(test, feature = "web-check"))]
pub use run::Dialogue;
#[cfg(test)]
pub use run::Wake;
pub use run::{Ending, Limits, Run, RunInput, Start};
pub use runner::{Builder, Built, OnRun, Probe, Runner, Variable};
pub use sample::Sample;
pub use shrink::Shrinker;
pub use suite::{accepted_suite, spread, suite};
pub use syntax_slip::{SlipKind, SyntaxSlip};
pub use undefined::undefined_behaviour;
pub use verdict::Verdict;
pub use wrong_file::WrongFile;
