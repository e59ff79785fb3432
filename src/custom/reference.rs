//! The right solution. It gives the answers, and refuses an input by an assertion.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::nudge;
use super::program::{Program, Reply};
use crate::check::{self, Start};
use crate::exercise::{BoxError, TestCase};

pub struct Reference {
    pub program: Program,
    /// Copies that round every half up, or down. There are none if it rounds nothing.
    nudged: Vec<Program>,
    /// Both by input, and locked while a program runs, so that checks side by side ask for each
    /// answer once.
    known: Mutex<HashMap<String, Reply>>,
    nudged_answers: Mutex<HashMap<String, Vec<String>>>,
}

impl Reference {
    pub fn new(program: Program, nudged: Vec<Program>) -> Self {
        Self { program, nudged, known: Mutex::default(), nudged_answers: Mutex::default() }
    }

    pub fn name(&self) -> &str {
        &self.program.file.name
    }

    /// One for each case, or for the first few if the last of those has met a limit.
    pub fn replies(&self, cases: &[TestCase]) -> Result<Vec<Reply>, BoxError> {
        let mut known = lock(&self.known);
        let mut seen = HashSet::new();
        let inputs = cases.iter().map(TestCase::input);
        let new: Vec<&str> =
            inputs.filter(|&input| !known.contains_key(input) && seen.insert(input)).collect();
        let replies = self.program.replies(new.iter().copied(), Start::Warm)?;
        known.extend(new.into_iter().map(str::to_owned).zip(replies));
        Ok(cases.iter().map_while(|case| known.get(case.input()).cloned()).collect())
    }

    /// Whether its nudged copies build, if it needs any.
    pub fn can_be_nudged(&self) -> bool {
        self.nudged.iter().all(|copy| copy.build().is_ok())
    }

    /// What the nudged copies print for a case that has been answered, where that is different.
    pub fn nudged_answers(&self, case: &TestCase) -> Vec<String> {
        if self.nudged.is_empty() {
            return Vec::new();
        }
        let mut answers = lock(&self.nudged_answers);
        if !answers.contains_key(case.input()) {
            // All that are due at once, since a large batch is kept in the cache.
            let mut due: Vec<(String, String)> = lock(&self.known)
                .iter()
                .filter(|(input, _)| !answers.contains_key(*input))
                .filter_map(|(input, reply)| Some((input.clone(), reply.clone().ok()?)))
                .collect();
            due.sort();
            answers.extend(due.iter().map(|(input, _)| (input.clone(), Vec::new())));
            for copy in &self.nudged {
                // A copy that cannot be built or run gives no other answer.
                let replies = copy.replies(due.iter().map(|(input, _)| &**input), Start::Warm);
                for ((input, answer), reply) in due.iter().zip(replies.unwrap_or_default()) {
                    let other = reply.map(|it| check::without_nudges(answer, &it, nudge::explains));
                    let others = answers.entry(input.clone()).or_default();
                    others.extend(other.ok().filter(|other| other != answer));
                }
            }
        }
        answers.get(case.input()).cloned().unwrap_or_default()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
