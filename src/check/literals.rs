//! The words that a program's source holds in quotes. They make good cards and words to try.

use itertools::Itertools;

use crate::exercise::{Exercise, TestCase};
use crate::text::regex;

/// More than a solution has. It bounds the runs on a file that is full of data.
const MOST_WORDS: usize = 24;

/// Each once, in the order of the source.
pub fn words(source: &str) -> Vec<String> {
    let quoted = regex!(r#"["'`]([[:alnum:]]{1,15})["'`]"#);
    let words = quoted.captures_iter(source).map(|found| found[1].to_owned());
    words.unique().take(MOST_WORDS).collect()
}

/// The cases with those `words` that a program must get right like any other.
pub fn fair_cases(exercise: &dyn Exercise, words: &[String]) -> Vec<TestCase> {
    let Some(game) = exercise.game() else { return Vec::new() };
    let mut cases = Vec::new();
    for word in words {
        let may_judge = |case: &TestCase| game.without_sentinel(case, word) == *case;
        cases.extend(game.cases_with(word).into_iter().filter(may_judge));
    }
    cases
}
