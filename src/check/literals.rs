//! The words that a program's source holds in quotes. They make good cards and words to try.

use std::collections::HashSet;

use super::judge::Judge;
use super::report::Warning;
use crate::exercise::{BoxError, Exercise, TestCase};
use crate::text::{on_one_line, regex};

/// More than a solution has. It bounds the runs on a file that is full of data.
const MOST_WORDS: usize = 24;

/// Each once, in the order of the source.
pub fn words(source: &str) -> Vec<String> {
    let quoted = regex!(r#"["'`]([[:alnum:]]{1,15})["'`]"#);
    let mut seen = HashSet::new();
    let words = quoted.captures_iter(source).map(|found| found[1].to_owned());
    words.filter(|word| seen.insert(word.clone())).take(MOST_WORDS).collect()
}

/// The cases with those `words` that a program must get right like any other.
pub fn fair_cases(exercise: &dyn Exercise, words: &[String]) -> Vec<TestCase> {
    let mut cases = Vec::new();
    for word in words {
        let is_fair = |case: &TestCase| exercise.without_marker(case, word) == *case;
        cases.extend(exercise.cases_with(word).into_iter().filter(is_fair));
    }
    cases
}

/// A word that the program keeps for itself.
pub struct Marker {
    pub word: String,
    pub warning: Warning,
}

/// Those `words` with which the program fails a case that it passes with a like word instead.
pub fn markers(judge: &Judge, words: &[String]) -> Result<Vec<Marker>, BoxError> {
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
