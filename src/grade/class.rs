//! What grading found. Every kind of class report is made from this alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::check::{Counts, Failure, Report, Verdict};
use crate::exercise::{Mistake, Nouns};
use crate::games::GameId;

/// Names and paths are as the students chose them: whoever shows them must escape them.
pub struct Class {
    /// The name of its folder.
    pub name: String,
    /// By student, and then by path.
    pub submissions: Vec<Submission>,
    /// By reason, and then by path.
    pub passed_over: Vec<PassedOver>,
}

pub struct Submission {
    pub student: String,
    /// From the class's folder, with `/` between its parts on every system.
    pub path: String,
    pub outcome: Outcome,
}

pub enum Outcome {
    Judged(Box<Report>),
    /// There is no verdict, for this reason.
    NotJudged(String),
    /// Nothing that the student handed in is a program.
    NoProgram,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PassedOver {
    pub reason: Reason,
    pub path: String,
}

/// Why a file or folder is no submission. Those most likely to hide a student's work come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Archive,
    Link,
    Helper,
    OtherGame,
    UnknownLanguage,
    SpecialFile,
    BuildOutput,
    Hidden,
}

impl Reason {
    pub fn description(self) -> &'static str {
        match self {
            Self::Archive => "Archives, which must be unpacked to be judged",
            Self::Link => "Links, which are never followed",
            Self::Helper => "Code that is no solution, beside a program that is",
            Self::OtherGame => "Programs for another game",
            Self::UnknownLanguage => "Not source code in a known language",
            Self::SpecialFile => "Not regular files",
            Self::BuildOutput => "Build output and libraries",
            Self::Hidden => "Hidden and system files",
        }
    }
}

/// A named mistake, and who made it.
pub struct CommonMistake<'a> {
    pub mistake: &'a Mistake,
    /// The names of those in which it was made.
    pub exercises: Vec<&'a str>,
    /// Each student once, with the index of their first submission that shows it.
    pub students: BTreeMap<&'a str, usize>,
}

impl Class {
    /// Everyone, also those with no program.
    pub fn student_count(&self) -> usize {
        self.submissions.chunk_by(|one, next| one.student == next.student).count()
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.submissions.iter().filter_map(Submission::report)
    }

    /// The submissions that have no verdict, each with the reason.
    pub fn not_judged(&self) -> impl Iterator<Item = (&Submission, &str)> {
        self.submissions.iter().filter_map(|submission| match &submission.outcome {
            Outcome::NotJudged(reason) => Some((submission, reason.as_str())),
            Outcome::Judged(_) | Outcome::NoProgram => None,
        })
    }

    pub fn without_program(&self) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(|each| matches!(each.outcome, Outcome::NoProgram))
    }

    /// All submissions are for games, or all for one other exercise.
    pub fn nouns(&self) -> Nouns {
        let mut known = self.reports().filter(|report| report.exercise.is_some());
        known.next().map_or(Nouns::GAME, |report| report.nouns)
    }

    pub fn accepted_count(&self) -> usize {
        self.reports().filter(|report| report.verdict == Verdict::Accepted).count()
    }

    pub fn failed_count(&self) -> usize {
        self.reports().count() - self.accepted_count()
    }

    /// The mistake that most students made comes first.
    pub fn mistakes(&self) -> Vec<CommonMistake<'_>> {
        let mut by_id = BTreeMap::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            for mistake in submission.mistakes() {
                let common = by_id.entry(&mistake.id).or_insert_with(|| CommonMistake {
                    mistake,
                    exercises: Vec::new(),
                    students: BTreeMap::new(),
                });
                common.exercises.extend(submission.exercise());
                common.exercises.sort_by_key(|&name| (GameId::named(name), name));
                common.exercises.dedup();
                common.students.entry(submission.student.as_str()).or_insert(index);
            }
        }
        let mut mistakes: Vec<_> = by_id.into_values().collect();
        mistakes.sort_by_key(|common| Reverse(common.students.len()));
        mistakes
    }

    /// How many failed submissions both [`Self::mistakes`] and [`Self::same_inputs`] omit.
    pub fn unexplained_count(&self) -> usize {
        let explained = self
            .submissions
            .iter()
            .filter(|each| !each.mistakes().is_empty() || each.unnamed_failure().is_some());
        self.failed_count() - explained.count()
    }
}

impl Submission {
    pub fn report(&self) -> Option<&Report> {
        match &self.outcome {
            Outcome::Judged(report) => Some(report),
            Outcome::NotJudged(_) | Outcome::NoProgram => None,
        }
    }

    pub fn exercise(&self) -> Option<&str> {
        self.report()?.exercise.as_deref()
    }

    /// Without a verdict there is no score, which is not the same as 0.
    pub fn score(&self) -> Option<usize> {
        self.report().map(|report| score(report.cases, report.unchecked))
    }

    /// Each named mistake once, that of the smallest game first.
    pub fn mistakes(&self) -> Vec<&Mistake> {
        let failures = self.report().into_iter().flat_map(|report| &report.failures);
        let mut seen = BTreeSet::new();
        let named = failures.flat_map(|failure| &failure.mistakes);
        named.filter(|mistake| seen.insert(&mistake.id)).collect()
    }

    /// Its smallest failure, if that is all there is to group it by. The games have a catalogue.
    pub fn unnamed_failure(&self) -> Option<&Failure> {
        let report = self.report().filter(|report| report.nouns != Nouns::GAME)?;
        report.failures.first().filter(|_| self.mistakes().is_empty())
    }

    /// The path without the student's own folder.
    pub fn file(&self) -> &str {
        self.path.split_once('/').map_or(&self.path, |(_, file)| file)
    }
}

/// The percentage of cases passed, rounded down so that 100 means all of them. An empty program
/// passes those whose output is not checked, so they can only lower it.
fn score(all: Counts, unchecked: Counts) -> usize {
    let passed = |run: usize, failed: usize| (100 * (run - failed)).checked_div(run).unwrap_or(0);
    let checked = passed(all.run - unchecked.run, all.failed - unchecked.failed);
    checked.min(passed(all.run, all.failed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_that_passes_every_game_scores_100() {
        let of = |run, failed| score(Counts { run, failed, planned: run }, Counts::default());
        assert_eq!([of(640, 0), of(640, 1), of(3, 1), of(640, 639), of(0, 0)], [100, 99, 66, 0, 0]);
    }
}
