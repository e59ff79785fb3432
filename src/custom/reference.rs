//! The right solution. It gives the answers, and refuses an input by failing on it.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use super::fault::{Fault, the_input};
use super::program::{Failing, MOST_LIMITS_MET, Program, Reply};
use crate::check::Start;
use crate::exercise::{BoxError, TestCase};

pub struct Reference {
    pub program: Program,
    /// Locked while the program runs, so that checks side by side ask for each answer once.
    known: Mutex<HashMap<String, Reply>>,
}

impl Reference {
    pub fn new(program: Program) -> Self {
        Self { program, known: Mutex::default() }
    }

    pub fn name(&self) -> &str {
        &self.program.file.name
    }

    /// One for each case.
    pub fn replies(&self, cases: &[TestCase]) -> Result<Vec<Reply>, BoxError> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let mut seen = HashSet::new();
        let inputs = cases.iter().map(TestCase::input);
        let new: Vec<&str> =
            inputs.filter(|&input| !known.contains_key(input) && seen.insert(input)).collect();
        let replies = self.program.replies(new.iter().copied(), Start::Warm)?;
        known.extend(new.into_iter().map(str::to_owned).zip(replies));

        // A few such inputs are dropped like any other. Waiting for hundreds would never end.
        let over_limit = |case: &'_ TestCase| match known.get(case.input()) {
            Some(Err(Failing::Limit(limit))) => Some((case.clone(), *limit)),
            _ => None,
        };
        let over: Vec<(TestCase, &str)> = cases.iter().filter_map(over_limit).collect();
        let replies: Option<Vec<Reply>> =
            cases.iter().map(|case| known.get(case.input()).cloned()).collect();
        match (replies, over.iter().min_by_key(|(case, _)| case.input().len())) {
            (Some(replies), _) if over.len() < MOST_LIMITS_MET => Ok(replies),
            (_, Some((case, limit))) => {
                let message =
                    format!("{} fails on {} and on others: {limit}", self.name(), the_input(case));
                Err(Fault::Other(message).into())
            }
            (_, None) => Err("a run of the reference was never made".into()),
        }
    }
}
