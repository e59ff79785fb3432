//! Mistakes in how a program reads and waits. They are proved by experiment, not by a model.

use itertools::Itertools;

use crate::check::findings::{Note, Stall};
use crate::check::harness::Harness;
use crate::check::run::{Ending, Start, Wake};
use crate::check::test_result::TestResult;
use crate::check::verdict::Verdict;
use crate::exercise::general_mistakes::{LINE_NOT_ENDED, NO_FLUSH, READS_ALL_INPUT};
use crate::exercise::{BoxError, Mistake, TestCase};
use crate::text::elide;

/// Cases that must all pass in another layout.
const PROOF_CASES: usize = 60;
/// A few examples can all get the same answer from a program that does read them.
const ENOUGH_RESULTS: usize = 20;

/// For a program that prints nothing, or always the same.
pub fn ignored(harness: &Harness) -> Option<Note> {
    let results = harness.results();
    let longest = results.iter().map(|result| &result.lines).max_by_key(|lines| lines.len())?;
    let is_same = results.iter().all(|result| match result.ending {
        Ending::Exited => result.lines == *longest,
        // A dialogue is cut short once it has gone wrong.
        Ending::Stopped => longest.starts_with(&result.lines),
        _ => false,
    });
    let should_differ = results.iter().any(|result| result.expected != results[0].expected);
    let is_shown = longest.is_empty() || results.len() >= ENOUGH_RESULTS;
    let note = if longest.is_empty() { Note::PrintsNothing } else { Note::PrintsTheSame };
    (is_same && should_differ && is_shown).then_some(note)
}

/// Describes the layout in which a program passes, if it fails most cases in the exercise's own.
pub fn expected_layout(harness: &Harness) -> Result<Option<&'static str>, BoxError> {
    let Some(game) = harness.exercise.game() else { return Ok(None) };
    let quick_failures = harness.failed().filter(|result| result.verdict != Verdict::TimeLimit);
    if quick_failures.count() * 2 <= harness.results().len() {
        return Ok(None);
    }
    let (exercise, executor) = (harness.exercise, &harness.executor);
    let failed = harness.failed().map(|result| result.case.clone());
    let cases = failed.chain(exercise.inputs().examples()).collect_vec();
    let cases: Vec<TestCase> = cases.into_iter().rev().take(PROOF_CASES).collect();
    let jobs = executor.jobs(&cases, Start::Warm)?;
    for (index, (description, _)) in game.other_layouts(&cases[0]).iter().enumerate() {
        let mut jobs = jobs.clone();
        for job in &mut jobs {
            job.other_input = Some(game.other_layouts(&job.case).swap_remove(index).1);
        }
        let results = executor.run_while(&jobs, |result| !result.failed())?;
        if results.len() == jobs.len() && !results.iter().any(TestResult::failed) {
            return Ok(Some(description));
        }
    }
    Ok(None)
}

/// For a run that waited for input when it should have printed a line: what happened, and the
/// mistake if that proves one.
pub fn stall(harness: &Harness, result: &TestResult) -> (Option<&'static Mistake>, Stall) {
    if result.verdict != Verdict::Idle {
        return (None, Stall::BeforeFailing);
    }
    let unended = result.output.rsplit('\n').next().unwrap_or_default().trim_ascii();
    if !unended.is_empty() {
        let is_that_line = strsim::normalized_levenshtein(unended, &missing_line(result)) >= 0.5;
        return (is_that_line.then_some(&LINE_NOT_ENDED), Stall::UnfinishedLine);
    }
    let idle = || harness.results().iter().filter(|other| other.verdict == Verdict::Idle);
    if idle().all(|other| other.lines.is_empty() && late_lines(other).len() <= 1) {
        return (None, Stall::NoPrompt(elide(result.late_output.trim_ascii(), 60)));
    }
    if !did_arrive(result) {
        return (None, Stall::OtherLine(elide(late_lines(result).first().unwrap_or(&""), 60)));
    }
    // It takes a long dialogue to tell waiting for one reply from waiting for all of them.
    let missing_lines = |other: &TestResult| other.expected.len().saturating_sub(other.lines.len());
    let longest = idle().max_by_key(|other| missing_lines(other)).map_or(result, |longest| longest);
    match longest.ending {
        Ending::Idle { woken_by: Wake::AllReplies, .. } if did_arrive(longest) => {
            (Some(&NO_FLUSH), Stall::LineCameAfterAllInput)
        }
        Ending::Idle { woken_by: Wake::EndOfInput, .. } if did_arrive(longest) => {
            (Some(&READS_ALL_INPUT), Stall::LineCameAfterEndOfInput)
        }
        _ => (None, Stall::LineCameAfterMoreInput),
    }
}

fn missing_line(result: &TestResult) -> String {
    let line = result.output.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let heard = line.filter(|line| !line.trim_ascii().is_empty()).count();
    result.expected.get(heard).map(ToString::to_string).unwrap_or_default()
}

fn late_lines(result: &TestResult) -> Vec<&str> {
    result.late_output.lines().map(str::trim_ascii).filter(|line| !line.is_empty()).collect()
}

fn did_arrive(result: &TestResult) -> bool {
    late_lines(result).first() == Some(&missing_line(result).as_str())
}
