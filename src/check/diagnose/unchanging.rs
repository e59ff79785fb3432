//! Programs whose output does not depend on the game.

use crate::check::judge::Judge;
use crate::games::Checkable;
use crate::program::Ending;

/// A sentence for a program that prints nothing, or always the same.
pub fn note<G: Checkable>(judge: &Judge<'_, G>) -> Option<&'static str> {
    let trials = judge.trials();
    let longest = trials.iter().map(|trial| &trial.lines).max_by_key(|lines| lines.len())?;
    let is_same = trials.iter().all(|trial| match trial.ending {
        Ending::Exited => trial.lines == *longest,
        // A dialogue is cut short once it has gone wrong.
        Ending::Stopped => longest.starts_with(&trial.lines),
        _ => false,
    });
    let should_differ = trials.iter().any(|trial| trial.expected != trials[0].expected);
    if !is_same || !should_differ {
        return None;
    }
    Some(match longest.is_empty() {
        true => "It prints nothing in any game. Is the code that prints ever called?",
        false => {
            "It prints the same whatever the input. Does it read standard input, or is a sample \
             written into the file?"
        }
    })
}
