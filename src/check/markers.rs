//! Words that a program keeps for itself, such as an `X` for a card that has been found.

use super::judge::Judge;
use super::report::Warning;
use crate::exercise::{BoxError, TestCase};
use crate::text::on_one_line;

/// A word that the program keeps for itself.
pub struct Marker {
    pub word: String,
    pub warning: Warning,
}

/// Those `words` with which the program fails a case that it passes with a like word instead.
pub fn find(judge: &Judge, words: &[String]) -> Result<Vec<Marker>, BoxError> {
    let mut markers = Vec::new();
    for word in words {
        for case in judge.exercise.cases_with(word) {
            let renamed = judge.exercise.without_marker(&case, word);
            if renamed == case {
                break;
            }
            let Some(failed) = judge.probe(&case)? else { continue };
            if judge.probe(&renamed)?.is_none() {
                markers.push(Marker { word: word.clone(), warning: warning(word, &case) });
                break;
            }
            if failed.is_slow() {
                return Ok(markers);
            }
        }
    }
    Ok(markers)
}

fn warning(word: &str, case: &TestCase) -> Warning {
    let message = format!(
        "The program differs when an element is `{word}`, which its source also has in quotes \
         ({}). If that is your mark for a found card, take one that no card can be, such as an \
         empty text.",
        on_one_line(case.input()),
    );
    Warning::new("own-marker", message)
}
