//! Students who go wrong in the same way, although nobody has named it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::class::Class;
use crate::check::{Failure, Report};
use crate::description::size;
use crate::exercise::{Nouns, Outcome, TestCase};

/// The students with no named mistake whose smallest failing input is the same.
pub struct SameInput<'a> {
    /// The first student's.
    pub failure: &'a Failure,
    /// Each student once, with the index of their first submission that fails it.
    pub students: BTreeMap<&'a str, usize>,
}

/// At least half the class does the same wrong thing on one input, so the exercise may be at fault.
pub struct SharedDifference<'a> {
    pub case: &'a TestCase,
    pub outcome: &'a Outcome,
    pub students: usize,
    /// Those with a program that could be run.
    pub out_of: usize,
}

impl Class {
    /// The largest group comes first.
    pub fn same_inputs(&self) -> Vec<SameInput<'_>> {
        let mut by_input = HashMap::new();
        for (index, submission) in self.submissions.iter().enumerate() {
            let Some(failure) = submission.unnamed_failure() else { continue };
            let new = || SameInput { failure, students: BTreeMap::new() };
            let group = by_input.entry(failure.case.input()).or_insert_with(new);
            group.students.entry(submission.student.as_str()).or_insert(index);
        }
        let mut groups: Vec<_> = by_input.into_iter().collect();
        groups.sort_by_cached_key(|(input, group)| {
            (Reverse(group.students.len()), size(input), *input)
        });
        groups.into_iter().map(|(_, group)| group).collect()
    }

    /// The one that most students share, and of those the smallest.
    pub fn shared_difference(&self) -> Option<SharedDifference<'_>> {
        let mut judged = BTreeSet::new();
        let mut by_difference: HashMap<_, (&TestCase, BTreeSet<&str>)> = HashMap::new();
        for submission in &self.submissions {
            let has_run = |report: &&Report| report.nouns != Nouns::GAME && report.cases.run > 0;
            let Some(report) = submission.report().filter(has_run) else { continue };
            judged.insert(&submission.student);
            for (case, outcome) in &report.failed_cases {
                let (_, students) =
                    by_difference.entry((case.input(), outcome)).or_insert((case, BTreeSet::new()));
                students.insert(&submission.student);
            }
        }
        let least = judged.len().div_ceil(2).max(2);
        let shared = by_difference.into_iter().filter(|(_, (_, students))| students.len() >= least);
        let ((_, outcome), (case, students)) =
            shared.min_by_key(|&((input, outcome), (_, ref students))| {
                (Reverse(students.len()), size(input), input, outcome)
            })?;
        Some(SharedDifference { case, outcome, students: students.len(), out_of: judged.len() })
    }
}
