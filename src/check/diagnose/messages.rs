//! The fixed messages in an exercise's expected outputs, and one that a program never prints.

use std::rc::Rc;

use itertools::Itertools;

use super::scan::{is_number, tokens};
use crate::check::findings::Note;
use crate::check::report::OracleKind;
use crate::check::test_result::TestResult;
use crate::exercise::Exercise;
use crate::interface::transcript;

/// Stands for one number, or for several in a row.
const GAP: &str = "…";
/// With more kinds of line than this, some are made from the input.
const MOST_MESSAGES: usize = 12;
/// A line that so many tests expect is a message even then.
const LEAST_TESTS: usize = 5;
const LONGEST_MESSAGE: usize = 80;
/// A printed line that is this much like a message is that message with a typo.
const TYPO_LIKENESS: f64 = 0.7;

/// Whether a right program prints just the lines that are expected.
pub fn has_one_answer(exercise: &dyn Exercise, result: &TestResult) -> bool {
    let has_checker = result.oracle == OracleKind::Checker;
    exercise.has_answer(&result.case) && !has_checker && !exercise.interface().has_files
}

/// The expected lines, without a transcript's echo of each call.
pub fn answer_lines(exercise: &dyn Exercise, result: &TestResult) -> Vec<String> {
    let mut lines = result.expected.iter().map(ToString::to_string).collect_vec();
    if exercise.interface().calls.is_some() {
        let shown = exercise.interface().shown(&lines.join("\n"));
        lines = shown.lines().filter(|it| !it.starts_with(transcript::CALL)).map_into().collect();
    }
    while lines.pop_if(|line| line.trim().is_empty()).is_some() {}
    lines
}

/// A short line with words in it, with a gap for its numbers.
pub fn template(line: &str) -> Option<String> {
    let line = line.trim();
    if line.len() > LONGEST_MESSAGE || !line.contains(char::is_alphabetic) || line.contains('`') {
        return None;
    }
    let (mut template, mut end) = (String::new(), 0);
    for number in tokens(line).filter(|it| is_number(&line[it.clone()])) {
        let between = &line[end..number.start];
        if end == 0 || !between.trim_matches([' ', ',']).is_empty() {
            template.extend([between, GAP]);
        }
        end = number.end;
    }
    Some(template + &line[end..])
}

/// The templates that are the exercise's own words, and not a part of some test.
pub fn of_exercise(exercise: &dyn Exercise, results: &[Rc<TestResult>]) -> Vec<String> {
    if !results.iter().all(|it| has_one_answer(exercise, it)) {
        return Vec::new();
    }
    let has_calls = exercise.interface().calls.is_some();
    let templates = |result: &Rc<TestResult>| {
        let input = result.case.input().to_lowercase();
        let is_own = |it: &str| match has_calls {
            true => !it.contains(['"', '\'', '[', '(', '{']),
            false => {
                it.to_lowercase().contains(|it: char| it.is_alphabetic() && !input.contains(it))
            }
        };
        let lines = answer_lines(exercise, result);
        let templates = lines.iter().filter_map(|it| template(it)).unique();
        templates.map(|it| (is_own(&it), it)).collect_vec()
    };
    let found = results.iter().flat_map(templates).collect_vec();
    let tests = found.iter().map(|(_, template)| template).counts();
    // A handful of tests has few kinds of line, whatever they are made from.
    let is_rare = |it: &String| tests[&it] == 1 && results.len() <= 2 * MOST_MESSAGES;
    let is_common =
        |it: &&String| tests.len() <= MOST_MESSAGES && !is_rare(it) || tests[it] >= LEAST_TESTS;
    let own = found.iter().filter(|(is_own, _)| *is_own).map(|(_, template)| template);
    own.unique().filter(is_common).take(2 * MOST_MESSAGES).cloned().collect()
}

/// One of `messages` that `shown` expects, and that is in the output of none of `results`.
pub fn never_printed(
    exercise: &dyn Exercise,
    messages: &[String],
    shown: &TestResult,
    results: &[Rc<TestResult>],
) -> Option<Note> {
    // It may have been taken for a prompt, or be in a part of an output that was not kept.
    if exercise.interface().ignores_prompts || results.iter().any(|it| it.is_output_cut) {
        return None;
    }
    let templates = |lines: &[String]| lines.iter().filter_map(|it| template(it)).collect_vec();
    let expects = |result: &TestResult, message: &String| {
        templates(&answer_lines(exercise, result)).contains(message)
    };
    let printed = templates(&shown.lines);
    let is_missing = |message: &&String| {
        let words = message.split(GAP).map(|it| it.trim().to_lowercase()).collect_vec();
        let has_words = |it: &Rc<TestResult>| {
            let output = it.output.to_lowercase();
            words.iter().all(|words| output.contains(words))
        };
        let is_typo = |it: &String| strsim::normalized_levenshtein(it, message) >= TYPO_LIKENESS;
        expects(shown, message)
            && !printed.iter().any(is_typo)
            && !results.iter().any(has_words)
            // A tolerance may let something else pass for it.
            && results.iter().all(|it| it.failed() || !expects(it, message))
    };
    let missing = messages.iter().find(is_missing)?;
    let is_of_call = exercise.interface().calls.is_some();
    Some(Note::NeverPrints { message: missing.clone(), is_of_call })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_has_one_gap_for_numbers_in_a_row() {
        assert_eq!(template("3 of 4: -1.5, 2 7 left").unwrap(), "… of …: … left");
        assert_eq!(template("1 2 3"), None);
    }
}
