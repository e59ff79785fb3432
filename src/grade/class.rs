//! What grading found. Every kind of class report is made from this alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::{Outcome, Submission};
use crate::check::{Report, Verdict};
use crate::exercise::Nouns;

/// Names and paths are as the students chose them: whoever shows them must escape them.
pub struct Class {
    /// The name of its folder or zip file.
    pub name: String,
    /// By student, and then by path.
    pub submissions: Vec<Submission>,
    /// By reason, and then by path.
    pub passed_over: Vec<PassedOver>,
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
    UnsafeName,
    Link,
    Helper,
    OtherGame,
    UnknownLanguage,
    OnlineText,
    EmptyZip,
    Unpacked,
    SpecialFile,
    BuildOutput,
    Hidden,
}

impl Reason {
    pub fn description(self) -> &'static str {
        match self {
            Self::Archive => "Archives other than zip files, which must be unpacked to be judged",
            Self::UnsafeName => "Names that lead out of their zip file, or are too long",
            Self::Link => "Links, which are never followed",
            Self::Helper => "Code that is no solution, beside a program that is",
            Self::OtherGame => "Programs for another game",
            Self::UnknownLanguage => "Not source code in a known language",
            Self::OnlineText => "Online text that shows no program",
            Self::EmptyZip => "Empty zip files",
            Self::Unpacked => "Zip files whose files already lie beside them",
            Self::SpecialFile => "Not regular files",
            Self::BuildOutput => "Build output and libraries",
            Self::Hidden => "Hidden and system files",
        }
    }
}

impl Class {
    pub(super) fn new(
        name: String,
        mut submissions: Vec<Submission>,
        mut passed_over: Vec<PassedOver>,
    ) -> Self {
        submissions.sort_by_cached_key(|each| {
            (each.student().to_lowercase(), each.student().to_owned(), each.origin.path.clone())
        });
        let students = submissions.chunk_by_mut(|one, next| one.student() == next.student());
        students.for_each(choose_best);
        passed_over.sort();
        Self { name, submissions, passed_over }
    }

    /// The submissions of each student. Those with no program have one too.
    pub fn students(&self) -> impl Iterator<Item = &[Submission]> {
        self.submissions.chunk_by(|one, next| one.student() == next.student())
    }

    /// Each student's best program for each exercise, with its index.
    pub fn best(&self) -> impl Iterator<Item = (usize, &Submission)> {
        self.submissions.iter().enumerate().filter(|(_, submission)| submission.counts)
    }

    pub fn reports(&self) -> impl Iterator<Item = &Report> {
        self.submissions.iter().filter_map(Submission::report)
    }

    pub fn not_judged(&self) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(|each| matches!(each.outcome, Outcome::NotJudged(_)))
    }

    pub fn without_program(&self) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(|each| matches!(each.outcome, Outcome::NoProgram(_)))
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

    /// Groups of programs, from more than one student, that are the same apart from names, comments
    /// and spacing.
    pub fn same_programs(&self) -> Vec<Vec<&Submission>> {
        let mut groups: HashMap<_, Vec<&Submission>> = HashMap::new();
        for submission in &self.submissions {
            if let Some((fingerprint, report)) = submission.fingerprint.zip(submission.report()) {
                // Programs that behave differently are not the same, whatever they look like.
                groups
                    .entry((fingerprint, report.verdict, submission.score()))
                    .or_default()
                    .push(submission);
            }
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.retain(|group| group.iter().any(|each| each.student() != group[0].student()));
        groups.sort_by_key(|group| &group[0].origin.path);
        groups
    }
}

/// Of one student's programs for an exercise, the one with the highest mark counts.
fn choose_best(submissions: &mut [Submission]) {
    let mut best = BTreeMap::new();
    for (index, submission) in submissions.iter().enumerate() {
        if let Some(mark) = submission.mark() {
            let rank = (mark.points, submission.score(), Reverse(index));
            let known = best.entry(submission.exercise().map(String::from)).or_insert(rank);
            *known = rank.max(*known);
        }
    }
    for (_, _, Reverse(index)) in best.into_values() {
        submissions[index].counts = true;
    }
}
