//! One row of a class's results: a program, or the reason why there is none.

use super::mark::{self, Mark};
use super::students::Student;
use crate::check::{Failure, Report};
use crate::exercise::{Mistake, Nouns};

pub struct Submission {
    pub origin: Origin,
    pub outcome: Outcome,
    /// Whether it is the student's best program for its exercise.
    pub counts: bool,
    pub(super) fingerprint: Option<u64>,
}

/// Where a submission comes from. Names and paths are as the students chose them, so whoever shows
/// them must escape them.
#[derive(Clone)]
pub struct Origin {
    pub student: Student,
    /// From the class's folder, with `/` between its parts on every system.
    pub path: String,
    /// The path as the student knows it.
    pub file: String,
    /// Whether the platform says that it was handed in late.
    pub is_late: bool,
}

pub enum Outcome {
    Judged(Box<Report>, Mark),
    /// There is no verdict, for this reason.
    NotJudged(String),
    /// Nothing that the student handed in is a program, for this reason.
    NoProgram(String),
}

impl Submission {
    pub(super) fn new(origin: Origin, outcome: Outcome) -> Self {
        Self { origin, outcome, counts: false, fingerprint: None }
    }

    /// What tells its student from all others.
    pub fn student(&self) -> &str {
        &self.origin.student.key
    }

    pub fn report(&self) -> Option<&Report> {
        match &self.outcome {
            Outcome::Judged(report, _) => Some(report),
            Outcome::NotJudged(_) | Outcome::NoProgram(_) => None,
        }
    }

    pub fn mark(&self) -> Option<&Mark> {
        match &self.outcome {
            Outcome::Judged(_, mark) => Some(mark),
            Outcome::NotJudged(_) | Outcome::NoProgram(_) => None,
        }
    }

    /// Why it has no verdict.
    pub fn why_unscored(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Judged(..) => None,
            Outcome::NotJudged(reason) | Outcome::NoProgram(reason) => Some(reason),
        }
    }

    /// Whether another program of the student's counts in its place.
    pub fn is_outdone(&self) -> bool {
        self.report().is_some() && !self.counts
    }

    pub fn exercise(&self) -> Option<&str> {
        self.report()?.exercise.as_deref()
    }

    /// Without a verdict there is no score, which is not the same as 0.
    pub fn score(&self) -> Option<usize> {
        self.report().map(mark::score)
    }

    pub fn mistakes(&self) -> Vec<&Mistake> {
        self.report().map(Report::mistakes).unwrap_or_default()
    }

    /// Its smallest failure, if that is all there is to group it by. The games have a catalogue.
    pub fn unnamed_failure(&self) -> Option<&Failure> {
        let report = self.report().filter(|report| report.nouns != Nouns::GAME)?;
        report.failures.first().filter(|_| self.mistakes().is_empty())
    }
}
