//! Mistakes in how a program reads and waits. They are proved by experiment, not by a model.

use crate::check::judge::Judge;
use crate::check::report::Verdict;
use crate::check::run::{Ending, Start, Wake};
use crate::check::test_result::TestResult;
use crate::exercise::{BoxError, Mistake, TestCase};
use crate::text::elide;

static INPUT_LAYOUT: Mistake = Mistake::new(
    "input-layout",
    "the program expects its input in another layout than the exercise gives",
    "Set the game above beside your reads, line by line. What does each of them get?",
);

static NO_FLUSH: Mistake = Mistake::new(
    "no-flush",
    "the prompt is printed but not flushed, so it never reaches the typist",
    "What you print is held back until you flush it. Do you flush before you read?",
);

static READS_ALL_INPUT: Mistake = Mistake::new(
    "reads-all-input",
    "the program waits for the end of its input before it answers",
    "This is a dialogue: the next line is sent only after yours. Read a line at a time.",
);

static LINE_NOT_ENDED: Mistake = Mistake::new(
    "line-not-ended",
    "the prompt does not end its line",
    "The other side waits for a whole line before it answers.",
);

/// Cases that must all pass in another layout.
const PROOF_CASES: usize = 60;

/// Describes the layout in which a program passes, if it fails most cases in the exercise's own.
pub fn expected_layout(judge: &Judge) -> Result<Option<&'static str>, BoxError> {
    let quick_failures = judge.failed().filter(|result| result.verdict != Verdict::TimeLimit);
    if quick_failures.count() * 2 <= judge.results().len() {
        return Ok(None);
    }
    let (exercise, tester) = (judge.exercise, &judge.tester);
    let failed = judge.failed().map(|result| result.case.clone());
    let mut cases: Vec<TestCase> = failed.chain(exercise.examples()).collect();
    cases.reverse();
    cases.truncate(PROOF_CASES);
    let jobs = tester.jobs(&cases, Start::Warm)?;
    for (index, layout) in exercise.other_layouts(&cases[0]).iter().enumerate() {
        let mut jobs = jobs.clone();
        for job in &mut jobs {
            job.other_input = Some(exercise.other_layouts(&job.case).swap_remove(index).input);
        }
        let results = tester.run_while(&jobs, |result| !result.failed())?;
        if results.len() == jobs.len() && !results.iter().any(TestResult::failed) {
            return Ok(Some(layout.description));
        }
    }
    Ok(None)
}

/// A mistake if one is proved, and a sentence on what was seen.
type Proof = (Option<&'static Mistake>, String);

pub fn wrong_layout(layout: &str) -> Proof {
    (Some(&INPUT_LAYOUT), format!("The program passes when {layout}."))
}

/// For a `result` in which the program waited for input while it owed a line.
pub fn stall(judge: &Judge, result: &TestResult) -> Proof {
    let unnamed = |note: &str| (None, note.to_owned());
    if result.verdict != Verdict::Idle {
        return unnamed("Before that, it waited for input while it still owed this line.");
    }
    let unended = result.output.rsplit('\n').next().unwrap_or_default().trim_ascii();
    if !unended.is_empty() {
        let is_owed = strsim::normalized_levenshtein(unended, &owed_line(result)) >= 0.5;
        let note = "The program printed part of a line and then waited for input.";
        return (is_owed.then_some(&LINE_NOT_ENDED), note.to_owned());
    }
    let idle = || judge.results().iter().filter(|other| other.verdict == Verdict::Idle);
    if idle().all(|other| other.lines.is_empty() && late_lines(other).len() <= 1) {
        let only = elide(result.late_output.trim_ascii(), 60);
        let note =
            format!("It never prints a prompt. Given all its input, it printed only `{only}`.");
        return (None, note);
    }
    // Only a long dialogue tells waiting for one reply from waiting for all of them.
    let owed_lines = |other: &TestResult| other.expected.len().saturating_sub(other.lines.len());
    let longest = idle().max_by_key(|other| owed_lines(other)).map_or(result, |longest| longest);
    if !did_arrive(result) {
        let next = elide(late_lines(result).first().unwrap_or(&""), 60);
        return (None, format!("It was then given more input, and its next line was `{next}`."));
    }
    match longest.ending {
        Ending::Idle { woken_by: Wake::AllReplies, .. } if did_arrive(longest) => (
            Some(&NO_FLUSH),
            "The line did arrive once the program was given the rest of its input.".into(),
        ),
        Ending::Idle { woken_by: Wake::EndOfInput, .. } if did_arrive(longest) => {
            (Some(&READS_ALL_INPUT), "The line arrived only once the input was closed.".into())
        }
        _ => unnamed(
            "The line arrived once the program was given more input. Does it read before it \
             prints, or flush too late?",
        ),
    }
}

fn owed_line(result: &TestResult) -> String {
    let line = result.output.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let heard = line.filter(|line| !line.trim_ascii().is_empty()).count();
    result.expected.get(heard).map(ToString::to_string).unwrap_or_default()
}

fn late_lines(result: &TestResult) -> Vec<&str> {
    result.late_output.lines().map(str::trim_ascii).filter(|line| !line.is_empty()).collect()
}

fn did_arrive(result: &TestResult) -> bool {
    late_lines(result).first() == Some(&owed_line(result).as_str())
}
