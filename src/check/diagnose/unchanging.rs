//! Programs whose output does not depend on the case.

use crate::check::judge::Judge;
use crate::check::run::Ending;
use crate::exercise::Nouns;

/// A few examples can all get the same answer from a program that does read them.
const ENOUGH_RESULTS: usize = 20;

/// A sentence for a program that prints nothing, or always the same.
pub fn note(judge: &Judge) -> Option<&'static str> {
    let results = judge.results();
    let longest = results.iter().map(|result| &result.lines).max_by_key(|lines| lines.len())?;
    let is_same = results.iter().all(|result| match result.ending {
        Ending::Exited => result.lines == *longest,
        // A dialogue is cut short once it has gone wrong.
        Ending::Stopped => longest.starts_with(&result.lines),
        _ => false,
    });
    let should_differ = results.iter().any(|result| result.expected != results[0].expected);
    let is_shown = longest.is_empty() || results.len() >= ENOUGH_RESULTS;
    if !is_same || !should_differ || !is_shown {
        return None;
    }
    Some(match longest.is_empty() {
        true if judge.exercise.nouns() == Nouns::GAME => {
            "It prints nothing in any game. Is the code that prints ever called?"
        }
        true => "It prints nothing in any test. Is the code that prints ever called?",
        false => {
            "It prints the same whatever the input. Does it read standard input, or is a sample \
             written into the file?"
        }
    })
}
