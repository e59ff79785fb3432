//! Tells a student's programs from the code that merely lies beside them.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::find::{Found, Source};
use super::{PassedOver, Reason, isolated, request_for};
use crate::check::{self, Request, map_in_parallel};

/// What a source file turns out to be.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Solution,
    /// No solution to what is graded.
    Other(Reason),
    /// The check will tell.
    Unknown,
}

/// Passes over the other files of each student who has a solution. For a student who has none,
/// every file is kept, since any of them may be the attempt.
pub fn set_aside(found: &mut Found, pattern: &Request) {
    let mut file_counts = HashMap::new();
    for source in &found.sources {
        *file_counts.entry(&source.student).or_insert(0) += 1;
    }
    let roles = map_in_parallel(&found.sources, pattern.jobs, |source| {
        if file_counts[&source.student] > 1 { role(source, pattern) } else { Role::Unknown }
    });
    let sources = Vec::from_iter(mem::take(&mut found.sources).into_iter().zip(roles));
    let solutions = sources.iter().filter(|(_, role)| *role == Role::Solution);
    let solvers: HashSet<String> = solutions.map(|(source, _)| source.student.clone()).collect();
    for (source, role) in sources {
        match role {
            Role::Other(reason) if solvers.contains(&source.student) => {
                found.passed_over.push(PassedOver { reason, path: source.path });
            }
            _ => found.sources.push(source),
        }
    }
}

fn role(source: &Source, pattern: &Request) -> Role {
    let request = Request { game: None, ..request_for(source, pattern) };
    match isolated(|| check::game_of(&request)) {
        Some(Ok(game)) if pattern.game.is_none_or(|graded| graded == game) => Role::Solution,
        Some(Ok(_)) => Role::Other(Reason::OtherGame),
        Some(Err(check::Error::UnclearGame)) => Role::Other(Reason::Helper),
        Some(Err(_)) | None => Role::Unknown,
    }
}
