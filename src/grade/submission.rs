//! One row of a class's results: a program, or the reason why there is none.

use super::mark::{self, Mark};
use super::students::Student;
use crate::check::{Failure, Report};
use crate::exercise::Mistake;
use crate::language::Source;

const UNPLACED: &str = "neither its name nor what it does shows which exercise it is for. \
    With the name of an exercise, it would be graded as that";

pub struct Submission {
    pub origin: Origin,
    pub status: Status,
    /// Whether it is the student's best program for its exercise.
    pub counts: bool,
    /// In a homework, the exercise of one that has no report.
    pub(super) exercise_name: Option<String>,
    pub(super) fingerprint: Option<u64>,
}

/// Where a submission comes from. Names and paths are as the students chose them, so whoever shows
/// them must escape them.
#[derive(Clone, serde::Serialize)]
pub struct Origin {
    /// From the class's folder, with `/` between its parts. A zip file counts as a folder.
    pub path: String,
    #[serde(flatten)]
    pub student: Student,
    /// The path as the student knows it.
    #[serde(skip)]
    pub file: String,
    /// Whether the platform says that it was handed in late.
    #[serde(skip)]
    pub is_late: bool,
    /// How a file's name has to start, for the platform to give it to this student.
    #[serde(skip)]
    pub upload_prefix: Option<String>,
}

impl Origin {
    /// Another file of the same student.
    pub(super) fn at(&self, path: &str, file: &str) -> Self {
        Self { path: path.into(), file: file.into(), ..self.clone() }
    }

    pub(super) fn not_judged(&self, reason: String) -> Submission {
        Submission::new(self.clone(), Status::NotJudged(reason))
    }
}

pub enum Status {
    Judged(Box<Report>, Mark),
    /// There is no verdict, for this reason.
    NotJudged(String),
    /// It fits no exercise of the homework, and the student lacks one.
    Unplaced(Box<Source>),
    /// Nothing that the student handed in is a program, or one for this exercise, for this reason.
    NoProgram(String),
}

impl Submission {
    pub(super) fn new(origin: Origin, status: Status) -> Self {
        Self { origin, status, counts: false, exercise_name: None, fingerprint: None }
    }

    /// What tells its student from all others.
    pub fn student(&self) -> &str {
        &self.origin.student.key
    }

    pub fn report(&self) -> Option<&Report> {
        if let Status::Judged(report, _) = &self.status { Some(report) } else { None }
    }

    pub fn mark(&self) -> Option<&Mark> {
        if let Status::Judged(_, mark) = &self.status { Some(mark) } else { None }
    }

    /// Why it has no verdict.
    pub fn why_unscored(&self) -> Option<&str> {
        match &self.status {
            Status::Judged(..) => None,
            Status::Unplaced(_) => Some(UNPLACED),
            Status::NotJudged(reason) | Status::NoProgram(reason) => Some(reason),
        }
    }

    /// Whether another program of the student's counts in its place.
    pub fn is_outdone(&self) -> bool {
        self.report().is_some() && !self.counts
    }

    pub fn exercise(&self) -> Option<&str> {
        self.report().map_or(&self.exercise_name, |report| &report.exercise).as_deref()
    }

    /// Whether it stands for one exercise of a homework, for which the student has no program.
    pub fn is_skipped(&self) -> bool {
        matches!(self.status, Status::NoProgram(_)) && self.exercise_name.is_some()
    }

    /// Whether the teacher should look at it before the marks go out.
    pub fn needs_review(&self) -> bool {
        matches!(self.status, Status::Unplaced(_))
            || self.counts && self.mark().is_some_and(|it| it.needs_review)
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
        let report = self.report().filter(|report| !report.is_game)?;
        report.failures.first().filter(|_| self.mistakes().is_empty())
    }
}
